package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The definitions of each name, by the dotted path of the namespace or type that holds them. Safe for many threads. */
public final class QualifiedNames {
    /** A name that so many files declare as a namespace is not looked for as anything else. */
    private static final int MIN_FILES_OF_NAMESPACE = 50;

    private final Project project;
    private final Map<String, Map<String, Namesakes>> byName = new ConcurrentHashMap<>();

    /**
     * The definitions of one name in one place.
     *
     * @param shared those that are not {@link Flags#PRIVATE}
     */
    public record Namesakes(Map<Integer, List<Scope>> byFile, List<Scope> shared) {
        static final Namesakes NONE = new Namesakes(Map.of(), List.of());
    }

    public QualifiedNames(Project project) {
        this.project = project;
    }

    public Namesakes in(String path, String name) {
        return named(name).getOrDefault(path, Namesakes.NONE);
    }

    public Map<String, Namesakes> named(String name) {
        return byName.computeIfAbsent(name, this::index);
    }

    private Map<String, Namesakes> index(String name) {
        int[] files = project.sources().filesDefining(name);
        if (files.length >= MIN_FILES_OF_NAMESPACE && isNamespaceIn(files, name)) {
            return Map.of();
        }
        Map<String, Namesakes> byPath = new HashMap<>();
        for (Scope definition : project.definitionsNamed(name)) {
            Scope parent = Objects.requireNonNull(definition.parent());
            if (!definition.is(SymbolKind.MODULE) && isReachable(parent)) {
                add(byPath, container(definition), definition);
                if (parent.has(SystemsFlags.TRANSPARENT) && parent.kind() == ScopeKind.TYPE) {
                    add(byPath, container(parent), definition);
                }
            }
        }
        return byPath;
    }

    private boolean isNamespaceIn(int[] files, String name) {
        return IntStream.of(files[0], files[files.length / 2], files[files.length - 1])
                .mapToObj(file -> project.uses(file).definitionsNamed(name))
                .allMatch(found -> !found.isEmpty() && found.stream().allMatch(each -> each.is(SymbolKind.MODULE)));
    }

    private static void add(Map<String, Namesakes> byPath, String path, Scope definition) {
        Namesakes namesakes = byPath.computeIfAbsent(path, key -> new Namesakes(new TreeMap<>(), new ArrayList<>()));
        namesakes
                .byFile()
                .computeIfAbsent(definition.file(), key -> new ArrayList<>(1))
                .add(definition);
        if (!definition.has(Flags.PRIVATE)) {
            namesakes.shared().add(definition);
        }
    }

    private static boolean isReachable(Scope container) {
        return container.enclosing(ScopeKind.FUNCTION) == null
                && (container.isDefinition() || container.kind() == ScopeKind.FILE);
    }

    /** The path of what holds a definition. */
    public static String container(Scope definition) {
        return DottedNames.join(namespace(definition), definition.definition().owner());
    }

    public static String path(Scope definition) {
        return DottedNames.join(container(definition), definition.name());
    }

    /** The path of the namespace that the scope is, or is in. */
    public static String namespace(Scope scope) {
        String path = "";
        for (Scope at = scope; at != null; at = at.parent()) {
            if (at.kind() == ScopeKind.NAMESPACE && !at.has(SystemsFlags.TRANSPARENT)) {
                path = DottedNames.join(at.name(), path);
            }
        }
        return path;
    }
}
