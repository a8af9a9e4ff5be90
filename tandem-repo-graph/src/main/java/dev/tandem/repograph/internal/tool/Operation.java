package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.tool.ToolSpec;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The eight tools, as a model is told of them. */
enum Operation {
    CONTEXT_BUNDLE(
            "Start here for any coding task. Ranks the files to read first, quotes the most relevant code, and lists"
                    + " symbols and tests. Give the whole task or bug report, with any stack trace.",
            List.of(Parameter.TASK),
            List.of(
                    Parameter.BUDGET_CHARS,
                    Parameter.LIMIT,
                    Parameter.REQUIRED_FILES,
                    Parameter.CHANGED_FILES,
                    Parameter.PATH_SCOPE)),
    SEARCH(
            "Finds a few words in paths, symbols, imports, config keys, headings and text, best first. Use it before grep.",
            List.of(Parameter.QUERY),
            List.of(Parameter.LIMIT, Parameter.PATH_SCOPE)),
    SYMBOL(
            "Finds where a class, function or field is defined, by its name, part of it, or Type.member.",
            List.of(Parameter.QUERY),
            List.of(Parameter.KIND, Parameter.LIMIT, Parameter.PATH_SCOPE)),
    NEIGHBORS(
            "Follows the edges of a file or symbol. For callers, give relation \"calls\" and direction \"in\".",
            List.of(Parameter.NODE_OR_PATH),
            List.of(Parameter.RELATION, Parameter.DIRECTION, Parameter.DEPTH, Parameter.LIMIT, Parameter.PATH_SCOPE)),
    IMPACT(
            "Says what a change may break: users, importers, config, docs and tests, each with the chain that explains"
                    + " it. Give changed_files or since.",
            List.of(),
            List.of(Parameter.CHANGED_FILES, Parameter.SINCE, Parameter.LIMIT, Parameter.PATH_SCOPE)),
    TEST_TARGETS(
            "Ranks the tests to run after a change. Give changed_files or since.",
            List.of(),
            List.of(Parameter.CHANGED_FILES, Parameter.SINCE, Parameter.LIMIT, Parameter.PATH_SCOPE)),
    INDEX(
            "Stores the index in .tandem, so that later sessions start quickly. No other tool needs it: call it only when asked to.",
            List.of(),
            List.of()),
    UPDATE_CHANGED_FILES(
            "Checks the whole tree for changes. Queries see edits by themselves, so call it only if an answer says that it is stale.",
            List.of(),
            List.of(Parameter.CHANGED_FILES));

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Parameter> required;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Parameter> optional;

    Operation(String description, List<Parameter> required, List<Parameter> optional) {
        this.description = description;
        this.required = required;
        this.optional = optional;
    }

    String toolName() {
        return "repo." + name().toLowerCase(Locale.ROOT);
    }

    boolean isQuery() {
        return this != INDEX && this != UPDATE_CHANGED_FILES;
    }

    List<Parameter> parameters() {
        return Stream.of(required, optional, List.of(Parameter.REPO_PATH))
                .flatMap(List::stream)
                .toList();
    }

    ToolSpec spec() {
        ObjectNode schema = JsonNodeFactory.instance.objectNode().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        parameters().forEach(parameter -> properties.set(parameter.key(), parameter.schema()));
        required.forEach(parameter -> schema.withArrayProperty("required").add(parameter.key()));
        ToolSpec spec = ToolSpec.of(toolName(), description, schema.toString()).asGraphTool();
        return isQuery() ? spec.asReadOnly() : spec;
    }
}
