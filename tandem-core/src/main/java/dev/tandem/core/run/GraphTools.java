package dev.tandem.core.run;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.plan.Planner;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * The repo graph's tools, which core knows by name alone, and the means by which the graph follows agents' edits. It
 * is brought up to date before it is next asked, and at the end of a run, so ten edits in a row cost one update.
 */
final class GraphTools {
    static final String UPDATE = "repo.update_changed_files";

    private final Map<String, Tool> tools = new HashMap<>();
    private final AtomicBoolean stale = new AtomicBoolean();
    private final Set<String> changedFiles = ConcurrentHashMap.newKeySet();
    private final ReentrantLock updating = new ReentrantLock();
    private final Optional<Workspace> workspace;

    GraphTools(List<Tool> hostTools, Optional<Workspace> workspace) {
        this.workspace = workspace;
        hostTools.stream()
                .filter(tool -> isGraphTool(tool.spec().name()))
                .forEach(tool -> tools.put(tool.spec().name(), tool));
    }

    static boolean isGraphTool(String name) {
        return name.startsWith("repo.");
    }

    Optional<Tool> find(String name) {
        return Optional.ofNullable(tools.get(name));
    }

    /** Runs any tool, for a session's agent or for the host. */
    ToolResult execute(CheckedCall call, Optional<String> sessionId, Consumer<String> warn)
            throws InterruptedException {
        if (isGraphTool(call.name())) {
            catchUp(warn);
            return ask(call, sessionId);
        }
        try {
            return call.tool().execute(request(call.arguments(), sessionId));
        } finally {
            if (!call.tool().spec().isReadOnly() && tools.containsKey(UPDATE)) {
                noteChange(call);
            }
        }
    }

    private ToolResult ask(CheckedCall call, Optional<String> sessionId) throws InterruptedException {
        ObjectNode arguments = call.arguments();
        boolean isQuery = !call.name().equals(UPDATE) && !call.name().equals(Planner.INDEX);
        if (isQuery && workspace.isPresent() && call.authority().limitsReading()) {
            try {
                arguments = ReadablePaths.narrow(arguments, workspace.get(), call.authority()::mayRead);
            } catch (IllegalArgumentException e) {
                return ToolResult.error(String.valueOf(e.getMessage()));
            }
        }
        return call.tool().execute(request(arguments, sessionId));
    }

    private static ToolRequest request(ObjectNode arguments, Optional<String> sessionId) {
        ToolRequest request = ToolRequest.of(arguments.toString());
        return sessionId.map(request::inSession).orElse(request);
    }

    /** What a command changed is not known. The graph finds that by itself. */
    private void noteChange(CheckedCall call) {
        if (call.name().equals("write") || call.name().equals("edit")) {
            workspace.ifPresent(root -> changedFiles.add(root.relative(root.confine(call.subject()))));
        }
        stale.set(true);
    }

    void catchUpWithin(Executor threads, Duration limit, Consumer<String> warn) throws InterruptedException {
        if (stale.get()) {
            Job.start(threads, UPDATE, limit, () -> {
                        catchUp(warn);
                        return ToolResult.of("");
                    })
                    .await();
        }
    }

    private void catchUp(Consumer<String> warn) throws InterruptedException {
        updating.lockInterruptibly();
        try {
            if (stale.getAndSet(false)) {
                update(warn);
            }
        } finally {
            updating.unlock();
        }
    }

    private void update(Consumer<String> warn) throws InterruptedException {
        List<String> files = changedFiles.stream().sorted().toList();
        files.forEach(changedFiles::remove);
        ObjectNode arguments = JsonNodeFactory.instance.objectNode();
        files.forEach(arguments.putArray("changed_files")::add);
        ToolResult result = ToolResult.error("interrupted");
        try {
            result = find(UPDATE).orElseThrow().execute(ToolRequest.of(arguments.toString()));
        } catch (RuntimeException e) {
            result = ToolResult.error(e.toString());
        } finally {
            if (result.isError()) {
                changedFiles.addAll(files);
                stale.set(true);
            }
        }
        if (result.isError()) {
            warn.accept("The repo graph could not take in the latest edits: " + result.output());
        }
    }
}
