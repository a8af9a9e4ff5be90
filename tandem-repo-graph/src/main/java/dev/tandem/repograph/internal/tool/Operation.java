package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.tool.ToolSpec;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The tools, as a model is told of them. */
enum Operation {
    CONTEXT_BUNDLE(
            "Start here for any coding task. Ranks the files to read first, quotes the lines most likely to change,"
                    + " and lists tests. Give the whole task or bug report, with any stack trace. For more, ask again with seen.",
            List.of(Parameter.TASK),
            List.of(
                    Parameter.BUDGET_CHARS,
                    Parameter.LIMIT,
                    Parameter.REQUIRED_FILES,
                    Parameter.CHANGED_FILES,
                    Parameter.SEEN,
                    Parameter.PATH_SCOPE)),
    SEARCH(
            "Finds a name or a few words in paths, symbols, config keys, headings and text, and shows the matching lines,"
                    + " exact matches first. Use it before grep.",
            List.of(Parameter.QUERY),
            List.of(Parameter.LIMIT, Parameter.BUDGET_CHARS, Parameter.PATH_SCOPE)),
    SYMBOL(
            "Finds where a class, function, field, table or column is defined, by its name, part of it, or Type.member."
                    + " \"GET /owners/7\" finds that route and its handler, and \"@Name\" what carries that annotation."
                    + " A kind without a query lists them all, such as the routes.",
            List.of(),
            List.of(Parameter.QUERY, Parameter.KIND, Parameter.LIMIT, Parameter.BUDGET_CHARS, Parameter.PATH_SCOPE)),
    SOURCE(
            "Shows the code of one function, method or type with line numbers, overloads included. Use it instead of"
                    + " reading a whole file.",
            List.of(Parameter.SYMBOL),
            List.of(Parameter.LIMIT, Parameter.BUDGET_CHARS, Parameter.PATH_SCOPE)),
    OUTLINE(
            "Lists a file's signatures with their line ranges. For a folder, or with no path for the whole repository,"
                    + " maps its modules, entry points and most used types.",
            List.of(),
            List.of(Parameter.PATH, Parameter.LIMIT, Parameter.BUDGET_CHARS, Parameter.PATH_SCOPE)),
    PATH(
            "Finds the shortest chains of calls from one symbol to another, each step with its line. Give relation to"
                    + " follow other edges, such as imports.",
            List.of(Parameter.FROM, Parameter.TO),
            List.of(Parameter.RELATION, Parameter.LIMIT, Parameter.BUDGET_CHARS, Parameter.PATH_SCOPE)),
    NEIGHBORS(
            "Follows the edges of a file, symbol, route, config key, table or column. For callers, give relation \"calls\" and direction \"in\";"
                    + " calls through an interface or base class are included. For subtypes, give relation \"extends\".",
            List.of(Parameter.NODE_OR_PATH),
            List.of(
                    Parameter.RELATION,
                    Parameter.DIRECTION,
                    Parameter.DEPTH,
                    Parameter.LIMIT,
                    Parameter.BUDGET_CHARS,
                    Parameter.PATH_SCOPE)),
    IMPACT(
            "Says what a change may break: users, importers, config, docs and tests, each with the chain that explains"
                    + " it. Give changed_files or since.",
            List.of(),
            List.of(
                    Parameter.CHANGED_FILES,
                    Parameter.SINCE,
                    Parameter.LIMIT,
                    Parameter.BUDGET_CHARS,
                    Parameter.PATH_SCOPE)),
    TEST_TARGETS(
            "Ranks the tests to run after a change, and gives the command that runs just those. Give changed_files or since.",
            List.of(),
            List.of(
                    Parameter.CHANGED_FILES,
                    Parameter.SINCE,
                    Parameter.LIMIT,
                    Parameter.BUDGET_CHARS,
                    Parameter.PATH_SCOPE)),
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

    /** Whether the original engine has the tool too, so that its output and its other name for the limit are kept. */
    boolean isOriginal() {
        return this != SOURCE && this != OUTLINE && this != PATH;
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
