package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.text.Terms;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells which methods of a file the language or a library may call where no line names them, and so with no edge. */
public final class ImplicitCalls {
    private static final Pattern PYTHON_SPECIAL = Pattern.compile("__(?!init__)\\w+__");
    private static final Pattern PHP_MAGIC = Pattern.compile("__(?!construct$)\\w+");
    private static final Pattern OPERATOR = Pattern.compile("^[^(]*\\b(operator\\b|this\\[)");

    /** Before the parameters, or after them as in C++. */
    private static final Pattern OVERRIDE = Pattern.compile("^[^(]*\\boverride\\s|\\)[\\w\\s]*\\boverride\\b");

    private final Graph graph;
    private final int file;
    private final String language;
    private final List<Definition> definitions;
    private final Set<Integer> annotatedOverrides;

    public ImplicitCalls(Graph graph, int file) {
        this.graph = graph;
        this.file = file;
        language = graph.snapshot().language(file);
        definitions = graph.snapshot().symbols(file);
        annotatedOverrides = graph.snapshot()
                .facts(file)
                .framework()
                .references(Reference.Kind.ANNOTATION)
                .filter(annotation -> annotation.name().equals("Override"))
                .map(Reference::holder)
                .collect(Collectors.toSet());
    }

    /** Whether the definition is an operator, a special method, or an override of nothing in the repository. */
    public boolean mayReach(int index) {
        return isSpecial(definitions.get(index))
                || (overrides(index)
                        && new Overrides(graph).above(new Node(file, index)).isEmpty());
    }

    private boolean isSpecial(Definition definition) {
        boolean isMember = !definition.owner().isEmpty();
        return switch (language) {
            case "python" ->
                isMember && PYTHON_SPECIAL.matcher(definition.name()).matches();
            case "php" -> isMember && PHP_MAGIC.matcher(definition.name()).matches();
            case "ruby", "scala" -> isMember && Terms.words(definition.name()).length == 0;
            case "cpp", "csharp", "kotlin" ->
                !definition.name().equals("operator")
                        && OPERATOR.matcher(definition.signature()).find();
            default -> false;
        };
    }

    private boolean overrides(int index) {
        Definition method = definitions.get(index);
        if (method.kind() != SymbolKind.METHOD || method.parent() == Definition.TOP_LEVEL) {
            return false;
        }
        return language.equals("rust")
                ? definitions.get(method.parent()).signature().contains(" for ")
                : annotatedOverrides.contains(index)
                        || OVERRIDE.matcher(method.signature()).find();
    }
}
