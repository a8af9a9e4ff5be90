package dev.tandem.core.run;

import dev.tandem.core.change.internal.ChangeTracker;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import java.util.Optional;

/**
 * A tool whose changes to the workspace become part of its run's.
 *
 * @param writesOneFile whether it writes only the file that its {@code path} names, so that nothing need be listed
 */
record TrackedTool(Tool tool, boolean writesOneFile, ChangeTracker tracker, Member member) implements Tool {
    /** One of Tandem's own file tools, or its shell. */
    static Tool standard(Tool tool, Member member) {
        return of(tool, !tool.spec().name().equals("bash"), member);
    }

    static Tool ofHost(Tool tool, Member member) {
        return of(tool, false, member);
    }

    private static Tool of(Tool tool, boolean writesOneFile, Member member) {
        if (tool.spec().isReadOnly() || tool.spec().isGraphTool() || member.team.changes.isEmpty()) {
            return tool;
        }
        return new TrackedTool(tool, writesOneFile, member.team.changes.get(), member);
    }

    @Override
    public ToolSpec spec() {
        return tool.spec();
    }

    @Override
    public ToolResult execute(ToolRequest request) throws InterruptedException {
        Optional<String> file = writesOneFile ? Optional.of(path(request)) : Optional.empty();
        tracker.begin(file, member::warn);
        try {
            return tool.execute(request);
        } finally {
            tracker.end(file, member::warn);
        }
    }

    private String path(ToolRequest request) {
        Workspace workspace = tracker.workspace();
        return workspace.relative(workspace.confine(
                LenientJson.parse(request.argumentsJson()).path("path").asText()));
    }
}
