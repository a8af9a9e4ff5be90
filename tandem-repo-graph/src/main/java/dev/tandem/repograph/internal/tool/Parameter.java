package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.result.WireNames;
import java.util.Locale;

/** The tools' arguments. */
enum Parameter {
    TASK("string", "The task, with its title on the first line."),
    QUERY("string", "What to look for."),
    NODE_OR_PATH("string", "A path, a name, or Type.member."),
    SYMBOL("string", "A name, Type.member, path:name or path:line."),
    PATH("string", "A file or folder; the whole repository by default."),
    FROM("string", "Where the chain starts: a name, Type.member, path:name or a file."),
    TO("string", "Where it ends, written in the same ways."),
    CHANGED_FILES("array", "Paths that changed. They may have been deleted."),
    REQUIRED_FILES("array", "Paths to put first."),
    SEEN("array", "Lines already read, as path or path:10-24,52. Others are quoted in their place."),
    SINCE("string", "A git commit, branch or tag, such as HEAD or main: all that has changed here since."),
    BUDGET_CHARS("integer", "The most characters to return; 6000 by default, but 16000 for a bundle over MCP."),
    LIMIT("integer", "The most items in each list."),
    DEPTH("integer", "How many edges to follow, from 1 (the default) to 4."),
    KIND("string", "One of " + String.join(", ", WireNames.choices(SymbolKind.class)) + "."),
    RELATION("string", "One of " + String.join(", ", WireNames.choices(Relation.class)) + "."),
    DIRECTION("string", "One of " + String.join(", ", WireNames.choices(Direction.class)) + "."),
    PATH_SCOPE("string", "A folder or file to keep the answer to."),
    REPO_PATH("string", "The repository's folder in the workspace; \".\" by default."),

    // Hosts pass these, so no schema lists them.
    READABLE_PATHS("array", ""),
    ALLOWED_TOOLS("array", ""),
    WORKSPACE_ROOT("string", ""),
    EFFECTIVE_CWD("string", "");

    private final String type;
    private final String description;

    Parameter(String type, String description) {
        this.type = type;
        this.description = description;
    }

    String key() {
        return (this == WORKSPACE_ROOT || this == EFFECTIVE_CWD ? "__" : "") + name().toLowerCase(Locale.ROOT);
    }

    ObjectNode schema() {
        ObjectNode schema =
                JsonNodeFactory.instance.objectNode().put("type", type).put("description", description);
        if (type.equals("array")) {
            schema.putObject("items").put("type", "string");
        }
        return schema;
    }
}
