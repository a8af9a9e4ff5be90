package dev.tandem.core.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.run.internal.policy.Authority;
import dev.tandem.core.run.internal.policy.Verdict;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.core.tool.internal.ArgumentSchema;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A call whose arguments fit its tool's schema, with the policy's decision on it. */
record CheckedCall(Tool tool, ObjectNode arguments, JsonNode mainArgument, Authority authority, Verdict verdict) {
    static CheckedCall of(Tool tool, ArgumentSchema schema, String argumentsJson, Authority authority) {
        ToolSpec spec = tool.spec();
        ObjectNode arguments = schema.check(argumentsJson);
        if (spec.isGraphTool()) {
            // Such as __workspace_root, by which a caller on the wire chooses the repository. A model may not.
            arguments.properties().removeIf(property -> property.getKey().startsWith("__"));
        }
        JsonNode main = arguments.path(schema.mainArgument());
        Permission unruled = spec.isReadOnly() || spec.name().equals(TaskTool.NAME) ? Permission.ALLOW : Permission.ASK;
        return new CheckedCall(tool, arguments, main, authority, authority.judge(spec.name(), main, unruled));
    }

    /** Runs the tool for a run. The repo graph is kept to the run's own workspace, since it may hold other tenants' too. */
    ToolResult execute(Member member) throws InterruptedException {
        Optional<Workspace> own =
                member.team.request.workspace.filter(any -> tool.spec().isGraphTool());
        CheckedCall call = own.map(
                        folder -> arguments.deepCopy().put("__workspace_root", FileNames.text(folder.root())))
                .map(rooted -> new CheckedCall(tool, rooted, mainArgument, authority, verdict))
                .orElse(this);
        Run run = member.run;
        return call.execute(
                member.workspace(),
                request -> request.inSession(run.sessionId()).inRun(run.id()).withAttributes(run.attributes()));
    }

    /** Runs the tool. A query of the repo graph is kept to the files that the policy lets the caller read. */
    ToolResult execute(Optional<Workspace> workspace, UnaryOperator<ToolRequest> caller) throws InterruptedException {
        ObjectNode allowed = arguments;
        if (tool.spec().isGraphTool()
                && tool.spec().isReadOnly()
                && workspace.isPresent()
                && authority.limitsReading()) {
            try {
                allowed = ReadablePaths.narrow(arguments, workspace.get(), authority::mayRead);
            } catch (IllegalArgumentException e) {
                return ToolResult.error(String.valueOf(e.getMessage()));
            }
        }
        ToolRequest request = caller.apply(ToolRequest.of(allowed.toString()));
        return tool.execute(
                workspace.map(Workspace::root).map(request::inWorkspace).orElse(request));
    }

    ToolCallPart asPart(String callId) {
        return ToolCallPart.of(callId, name(), argumentsJson());
    }

    CheckedCall withTool(Tool other) {
        return new CheckedCall(other, arguments, mainArgument, authority, verdict);
    }

    String name() {
        return tool.spec().name();
    }

    String subject() {
        return mainArgument.isContainerNode() ? mainArgument.toString() : mainArgument.asText();
    }

    /** Serialised again, so that the tool and the policy read the same values even if a key was given twice. */
    String argumentsJson() {
        return arguments.toString();
    }
}
