package dev.tandem.repograph.internal.language.ruby;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.language.resolve.NameIn;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.FullNames;
import dev.tandem.repograph.internal.language.script.ScriptValue;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.script.ScriptValues;
import dev.tandem.repograph.internal.language.script.UseTarget;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The repository's classes, modules and constants by full name. A class or module may be opened in many files. */
final class Constants {
    /** A type with more parts is searched through the names of its members, and not part by part. */
    private static final int FEW_PARTS = 16;

    private final Sources sources;
    private final FullNames names;
    private final Map<Scope, List<Scope>> nearParts = new ConcurrentHashMap<>();
    private final Map<NameIn, Optional<Scope>> homes = new ConcurrentHashMap<>();

    Constants(Project project) {
        sources = project.sources();
        names = new FullNames(
                project,
                scope -> scope.has(Flags.UNBOUND)
                        ? Optional.empty()
                        : Optional.of(scope.definition().owner()));
    }

    static boolean isType(Scope scope) {
        return scope.kind() == ScopeKind.TYPE || scope.kind() == ScopeKind.NAMESPACE;
    }

    /** A constant, or a method at the top level; or unknown. */
    ScriptValue find(String owner, String name, int user) {
        List<Scope> definitions = names.find(owner, name);
        ScriptValue nearest = names.choose(definitions, user);
        if (nearest instanceof Symbol method && method.scope().kind() == ScopeKind.FUNCTION) {
            // It may be defined inside a block, such as a test's, and invisible outside it.
            return method.scope().file() == user ? method : ScriptValues.atMost(Confidence.INFERRED, method);
        }
        if (definitions.size() < 2 || !isType(definitions.get(0))) {
            return nearest;
        }
        // Every part of a module is the same module. Classes of one name may be unrelated, and never loaded together.
        boolean isModule = definitions.get(0).kind() == ScopeKind.NAMESPACE;
        return homes.computeIfAbsent(new NameIn(owner, name), unused -> home(definitions))
                .<ScriptValue>map(Symbol::new)
                .orElse(
                        isModule
                                ? new Symbol(UseTarget.nearest(sources, user, definitions)
                                        .definitions()
                                        .get(0))
                                : nearest);
    }

    /** The part whose file is named after the type: {@code http_client.rb} for {@code HTTPClient}. */
    private Optional<Scope> home(List<Scope> parts) {
        String wanted = parts.get(0).name() + ".rb";
        return parts.stream()
                .filter(part -> RepoPaths.name(sources.path(part.file()))
                        .replace("_", "")
                        .equalsIgnoreCase(wanted))
                .min(Comparator.comparingInt(part -> sources.path(part.file()).length()));
    }

    /** This part of a type, then the others that lie nearest to it. */
    List<Scope> parts(Scope type) {
        return nearParts.computeIfAbsent(type, this::findParts);
    }

    private List<Scope> findParts(Scope type) {
        List<Scope> all = allParts(type);

        Set<Scope> parts = new LinkedHashSet<>(List.of(type));
        parts.addAll(Nearness.around(all, Scope::file, type.file(), FEW_PARTS));
        return List.copyOf(parts);
    }

    /** The methods and attributes of a name in every part of a type, in the order of their files. */
    List<Scope> members(Scope type, String name) {
        List<Scope> parts = allParts(type);
        if (parts.size() <= FEW_PARTS) {
            List<Scope> members = new ArrayList<>(0);
            parts.forEach(part -> members.addAll(last(part.definitions(name))));
            return members;
        }
        List<Scope> all = names.find(type.definition().qualifiedName(), name);

        return Nearness.around(all, Scope::file, type.file(), FEW_PARTS);
    }

    private static List<Scope> last(List<Scope> definitions) {
        return definitions.subList(Math.max(0, definitions.size() - FEW_PARTS), definitions.size());
    }

    ScriptValue choose(List<Scope> definitions, int user) {
        return names.choose(definitions, user);
    }

    private List<Scope> allParts(Scope type) {
        return type.isDefinition() ? names.find(type.definition().owner(), type.name()) : List.of();
    }
}
