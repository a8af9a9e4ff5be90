package dev.tandem.core.run;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.run.internal.policy.Verdict;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * {@code write} or {@code edit}, with what the repo graph says of the change added to its result. The graph is asked as
 * the model would ask it, through {@code repo.impact} and under the policy, with the two texts in {@code __edit}.
 */
final class CheckedEditTool implements Tool {
    private static final Set<String> WRITERS = Set.of("write", "edit");
    private static final String IMPACT = "repo.impact";
    private static final int MAX_BYTES = 1 << 20;
    private static final Duration TIME = Duration.ofSeconds(30);

    private final Tool writer;
    private final Tool graph;
    private final Workspace workspace;
    private final Member member;

    private CheckedEditTool(Tool writer, Tool graph, Workspace workspace, Member member) {
        this.writer = writer;
        this.graph = graph;
        this.workspace = workspace;
        this.member = member;
    }

    /** The tool itself, unless it is a writer and the run has a graph. */
    static Tool around(Tool standard, Member member) {
        return member.setup.hostTools.stream()
                .filter(tool -> WRITERS.contains(standard.spec().name()))
                .filter(tool -> tool.spec().isGraphTool() && tool.spec().name().equals(IMPACT))
                .findFirst()
                .<Tool>map(graph ->
                        new CheckedEditTool(standard, graph, member.workspace().orElseThrow(), member))
                .orElse(standard);
    }

    @Override
    public ToolSpec spec() {
        return writer.spec();
    }

    @Override
    public ToolResult execute(ToolRequest request) throws InterruptedException {
        String given = LenientJson.text(LenientJson.parse(request.argumentsJson()), "path");
        String path = workspace.relative(workspace.confine(given));
        ObjectNode arguments = JsonNodeFactory.instance.objectNode();
        Verdict verdict = member.authority.judge(
                IMPACT, arguments.putArray("changed_files").add(path), Permission.ALLOW);
        Optional<String> before = verdict.isAllowed() && member.authority.mayRead(path) ? text(path) : Optional.empty();
        ToolResult result = writer.execute(request);
        Optional<String> after = before.isEmpty() || result.isError() ? Optional.empty() : text(path);
        if (after.isEmpty() || after.equals(before)) {
            return result;
        }
        arguments
                .putObject("__edit")
                .put("path", path)
                .put("before", before.orElseThrow())
                .put("after", after.get());
        String findings =
                ask(new CheckedCall(graph, arguments, arguments.path("changed_files"), member.authority, verdict));
        return findings.isEmpty() ? result : ToolResult.of(result.output() + "\n" + findings);
    }

    /** Empty text if there is no such file, and nothing if it is binary, large or unreadable. */
    private Optional<String> text(String path) {
        try {
            byte[] bytes = workspace.stat(path).isEmpty() ? new byte[0] : workspace.read(path, MAX_BYTES + 1);
            return bytes.length > MAX_BYTES
                    ? Optional.empty()
                    : TextFile.decode(bytes).map(TextFile::text);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** The file has changed by now, so no fault of the check may turn the result into an error. */
    private String ask(CheckedCall call) {
        Duration limit = Collections.min(List.of(TIME, member.team.limits.toolTime.dividedBy(2)));
        try {
            ToolResult answer = ToolJob.start(member.setup.threads, IMPACT, limit, () -> call.execute(member))
                    .awaitRedacted(member::redact);
            if (!answer.isError()) {
                return answer.output();
            }
            member.warn("The repo graph did not check an edit: " + answer.output());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return "";
    }
}
