package dev.tandem.repograph.internal.language.framework.link;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.data.DataFormats;
import dev.tandem.repograph.internal.language.facts.ConfigKey;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.framework.FrameworkRules;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The config keys, messages and templates that code can name, in the files where the rules say that they lie. */
final class Resources {
    private final Sources sources;
    private final FrameworkRules rules;
    private final Lazy<Map<String, List<Target>>> settings = Lazy.racing(() -> keys(Reference.Kind.SETTING));
    private final Lazy<Map<String, List<Target>>> messages = Lazy.racing(() -> keys(Reference.Kind.MESSAGE));
    private final Lazy<NavigableMap<String, List<Target>>> sections = Lazy.racing(() -> new TreeMap<>(settings.get()));
    private final Lazy<Map<String, List<Target>>> templates = Lazy.racing(this::findTemplates);

    Resources(Sources sources, FrameworkRules rules) {
        this.sources = sources;
        this.rules = rules;
    }

    /** The keys of a config file, or the one symbol that a template is. Neither file has definitions. */
    List<Definition> symbols(int file) {
        if (isTemplate(file)) {
            String name = viewName(file);
            return List.of(new Definition(name, SymbolKind.TEMPLATE, Definition.TOP_LEVEL, "", name, 1, 1, 1));
        }
        return sources.facts(file).configKeys().stream()
                .map(key -> new Definition(
                        key.key(),
                        SymbolKind.KEY,
                        Definition.TOP_LEVEL,
                        "",
                        key.key(),
                        key.line(),
                        key.line(),
                        key.line()))
                .toList();
    }

    boolean isTemplate(int file) {
        return sources.language(file).equals(DataFormats.TEMPLATE);
    }

    private String viewName(int file) {
        return rules.afterPlace(Reference.Kind.VIEW, sources.path(file)).orElse(RepoPaths.name(sources.path(file)));
    }

    List<Target> named(Reference.Kind kind, String name) {
        String key = kind.canonical(name);
        return switch (kind) {
            case SETTING -> settings.get().getOrDefault(key, List.of());
            case MESSAGE -> messages.get().getOrDefault(key, List.of());
            case SECTION ->
                Stream.concat(
                                Stream.of(named(Reference.Kind.SETTING, name)),
                                sections.get().subMap(key + ".", key + "/").values().stream())
                        .flatMap(List::stream)
                        .toList();
            default -> views(name);
        };
    }

    /** A view's name is its path in a folder of templates, with or without the extension. Other folders come second. */
    private List<Target> views(String written) {
        String name = written.replaceFirst("^(\\.{0,2}/)+", "");
        Predicate<String> isNamed = path -> path.equals(name)
                || (path.startsWith(name + ".")
                        && !path.substring(name.length()).contains("/"));
        List<Target> all = Stream.of(RepoPaths.name(name), RepoPaths.stem(name))
                .distinct()
                .flatMap(stem -> templates.get().getOrDefault(stem, List.of()).stream())
                .toList();
        List<Target> exact = all.stream()
                .filter(target -> isNamed.test(viewName(target.file())))
                .toList();
        return exact.isEmpty()
                ? all.stream()
                        .filter(target -> name.contains("/")
                                && sources.path(target.file()).contains("/" + name))
                        .toList()
                : exact;
    }

    private Map<String, List<Target>> findTemplates() {
        return IntStream.range(0, sources.size())
                .filter(this::isTemplate)
                .mapToObj(file -> new Target(file, 0))
                .collect(Collectors.groupingBy(target -> RepoPaths.stem(sources.path(target.file()))));
    }

    private Map<String, List<Target>> keys(Reference.Kind kind) {
        Map<String, List<Target>> found = new HashMap<>();
        for (int file = 0; file < sources.size(); file++) {
            if (DataFormats.hasKeys(sources.language(file))
                    && rules.afterPlace(kind, sources.path(file)).isPresent()) {
                List<ConfigKey> keys = sources.facts(file).configKeys();
                for (int index = 0; index < keys.size(); index++) {
                    found.computeIfAbsent(
                                    kind.canonical(lookedUpAs(keys.get(index).key())), any -> new ArrayList<>())
                            .add(new Target(file, index));
                }
            }
        }
        return found;
    }

    /** A container's variables lie below its {@code environment}, and a program knows them by their last name. */
    static String lookedUpAs(String key) {
        return key.matches(".*\\.environment\\.[A-Z\\d_]+") ? DottedNames.lastPart(key) : key;
    }
}
