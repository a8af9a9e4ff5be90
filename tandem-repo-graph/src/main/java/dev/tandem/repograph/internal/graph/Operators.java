package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.text.Terms;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The definitions whose callers a search for the name cannot find. A walker that links a new operator adds its method here. */
final class Operators {
    /** How C++ and C# declare one. */
    private static final Pattern DECLARATION = Pattern.compile("\\boperator\\b|\\bthis\\[");

    /** By language, the methods that its operators call, whether or not they are declared as operators. */
    private static final Map<String, Pattern> METHODS = Map.of(
            "python",
            Pattern.compile("__([ir]?(add|sub|mul|truediv|floordiv|mod|pow|matmul|and|or|xor|[lr]shift)"
                    + "|eq|ne|[lg][te]|contains|neg|pos|invert|(get|set|del)item|call)__"),
            "rust",
            Pattern.compile(
                    "(add|sub|mul|div|rem|bit(and|or|xor)|sh[lr])(_assign)?|eq|partial_cmp|neg|not|index(_mut)?"),
            "kotlin",
            Pattern.compile("(plus|minus|times|div|rem)(Assign)?|rangeTo|compareTo|equals|contains|unary(Plus|Minus)"
                    + "|not|inc|dec|[gs]et(Value)?|iterator|component\\d+|invoke"),
            "scala",
            Pattern.compile("apply"),
            "groovy",
            Pattern.compile("call"));

    private static final Set<String> JVM = Set.of("java", "kotlin", "scala", "groovy");

    private Operators() {}

    /** The languages in which any file may call the definition. {@code language} is its own. */
    static Set<String> callingLanguages(String language, Definition definition) {
        boolean isDeclared = (language.equals("cpp") || language.equals("csharp"))
                && DECLARATION.matcher(definition.signature()).find();
        if (isDeclared || Terms.words(definition.name()).length == 0) {
            return Set.of(language);
        }
        return (JVM.contains(language) ? JVM : Set.of(language))
                .stream()
                        .filter(caller -> METHODS.containsKey(caller)
                                && METHODS.get(caller)
                                        .matcher(definition.name())
                                        .matches())
                        .collect(Collectors.toSet());
    }
}
