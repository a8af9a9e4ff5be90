package dev.tandem.repograph.internal.language.framework;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.data.DataFormats;
import dev.tandem.repograph.internal.language.facts.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads one file of rules. */
final class RuleFile {
    private static final Set<String> OPTIONS =
            NameSet.of("name prefix match methods default target imports in receiver with after on arguments");

    /** One rule, for one shape and name, in one language. */
    record Entry(String language, Shape shape, String name, Rule rule) {}

    /** The files in which names of a kind are looked up. */
    record Place(Reference.Kind kind, Pattern path) {}

    final List<Entry> entries = new ArrayList<>();
    final List<Place> places = new ArrayList<>();
    private final Predicate<String> isLanguage;
    private List<String> languages = List.of();

    /** @throws IllegalStateException if a line is wrong, with its number and the cause */
    RuleFile(String name, String text, Predicate<String> isLanguage) {
        this.isLanguage = isLanguage;
        List<String> lines = text.lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            try {
                if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
                    read(List.of(lines.get(i).split("\\s+", -1)));
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalStateException("%s, line %s: %s".formatted(name, i + 1, e.getMessage()), e);
            }
        }
    }

    private void read(List<String> words) {
        require(words.size() > 1, "expected more after " + words.get(0));
        if (words.get(0).equalsIgnoreCase("languages")) {
            languages = words.stream().skip(1).map(RuleFile::lowerCase).toList();
            languages.forEach(id -> require(isLanguage.test(id), "there is no language " + id));
        } else if (words.get(0).equalsIgnoreCase("files")) {
            Reference.Kind kind =
                    oneOf(List.of(Reference.Kind.SETTING, Reference.Kind.MESSAGE, Reference.Kind.VIEW), words.get(1));
            require(words.size() == 3, "expected one regular expression after " + words.get(1));
            places.add(new Place(kind, Pattern.compile(words.get(2), Pattern.CASE_INSENSITIVE)));
        } else {
            require(!languages.isEmpty(), "a rule must come after a line that starts with \"languages\"");
            Rule rule = rule(oneOf(List.of(Rule.Meaning.values()), words.get(1)), options(words));
            split(words.get(0)).forEach(pattern -> add(pattern, rule));
        }
    }

    private void add(String pattern, Rule rule) {
        Shape shape = Arrays.stream(Shape.values())
                .filter(each -> each.nameIn(pattern).isPresent())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        pattern + " is none of @Name, name(), name=, name[], return and text"));
        require(shape != Shape.TEXT || rule.match().isPresent(), "a rule for text needs match=");
        for (String language : languages) {
            require(
                    (shape == Shape.TEXT) == language.equals(DataFormats.TEMPLATE),
                    pattern + " never matches in " + language);
            entries.add(new Entry(language, shape, shape.nameIn(pattern).orElseThrow(), rule));
        }
    }

    private static Map<String, String> options(List<String> words) {
        Map<String, String> options = new HashMap<>();
        for (String word : words.subList(2, words.size())) {
            String[] parts = word.split("=", 2);
            require(
                    parts.length == 2 && !parts[1].isEmpty() && OPTIONS.contains(lowerCase(parts[0])),
                    word + " is no option; expected NAME=VALUE, with one of " + new TreeSet<>(OPTIONS));
            require(options.put(lowerCase(parts[0]), parts[1]) == null, parts[0] + " is given twice");
        }
        return options;
    }

    private static Rule rule(Rule.Meaning meaning, Map<String, String> options) {
        Function<String, Optional<String>> option = name -> Optional.ofNullable(options.get(name));
        Optional<Pattern> match = option.apply("match").map(Pattern::compile);
        require(match.stream().allMatch(each -> each.matcher("").groupCount() > 0), "match= needs a group");
        require(options.getOrDefault("on", "type").equalsIgnoreCase("type"), "on= takes only type");
        require(options.getOrDefault("arguments", "0").matches("\\d{1,2}"), "arguments= takes a number");
        return new Rule(
                meaning,
                split(options.getOrDefault("name", "0,value")),
                option.apply("prefix").map(RuleFile::split).orElse(List.of()),
                match,
                option.apply("methods").map(RuleFile::split).orElse(List.of()),
                option.apply("default").map(method -> method.toUpperCase(Locale.ROOT)),
                split(options.getOrDefault("target", Site.LAST)),
                new Rule.Conditions(
                        option.apply("imports"),
                        option.apply("in").map(RuleFile::split).orElse(List.of()),
                        option.apply("receiver").map(Pattern::compile),
                        option.apply("with"),
                        option.apply("after"),
                        options.containsKey("on"),
                        Integer.parseInt(options.getOrDefault("arguments", "0"))));
    }

    private static <E extends Enum<E>> E oneOf(List<E> choices, String word) {
        return choices.stream()
                .filter(choice -> choice.name().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(word + " is none of " + lowerCase(choices.toString())));
    }

    private static List<String> split(String list) {
        return List.of(list.split(",", -1));
    }

    private static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
