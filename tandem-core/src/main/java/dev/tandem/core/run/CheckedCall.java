package dev.tandem.core.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.internal.policy.Authority;
import dev.tandem.core.internal.policy.Verdict;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.core.tool.internal.ArgumentSchema;

/** A call whose arguments fit its tool's schema, with the policy's word on it. */
record CheckedCall(Tool tool, ObjectNode arguments, JsonNode mainArgument, Authority authority, Verdict verdict) {
    static CheckedCall of(Tool tool, ArgumentSchema schema, String argumentsJson, Authority authority) {
        ToolSpec spec = tool.spec();
        ObjectNode arguments = schema.check(argumentsJson);
        if (GraphTools.isGraphTool(spec.name())) {
            // Such as __workspace_root, by which a caller on the wire chooses the repository. A model may not.
            arguments.properties().removeIf(property -> property.getKey().startsWith("__"));
        }
        JsonNode main = arguments.path(schema.mainArgument());
        Permission unruled = spec.isReadOnly() || spec.name().equals(TaskTool.NAME) ? Permission.ALLOW : Permission.ASK;
        return new CheckedCall(tool, arguments, main, authority, authority.judge(spec.name(), main, unruled));
    }

    String name() {
        return tool.spec().name();
    }

    String subject() {
        return mainArgument.isContainerNode() ? mainArgument.toString() : mainArgument.asText();
    }

    /** Written afresh, so that the tool cannot read the text otherwise than the policy did, as with a doubled key. */
    String argumentsJson() {
        return arguments.toString();
    }
}
