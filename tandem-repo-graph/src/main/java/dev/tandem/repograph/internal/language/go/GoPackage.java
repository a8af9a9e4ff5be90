package dev.tandem.repograph.internal.language.go;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The files of one folder that have the same package clause. Safe for many threads. */
final class GoPackage {
    private final Project project;
    private final String name;
    private final List<Integer> files;
    private final Lazy<Map<String, List<Scope>>> byName = new Lazy<>(this::readNames);

    GoPackage(Project project, String name, List<Integer> files) {
        this.project = project;
        this.name = name;
        this.files = files;
    }

    String name() {
        return name;
    }

    List<Integer> files() {
        return files;
    }

    /** What it declares under a name, or under {@code Type.method}. */
    List<Scope> definitions(String qualifiedName) {
        return byName.get().getOrDefault(qualifiedName, List.of());
    }

    /** The methods that are declared on the type of this name. */
    List<Scope> methods(String type) {
        return definitions(type + ".");
    }

    private Map<String, List<Scope>> readNames() {
        Map<String, List<Scope>> known = new HashMap<>();
        for (int file : files) {
            for (Scope scope : project.uses(file).fileScope().children()) {
                if (scope.isDefinition()) {
                    add(known, scope.definition().qualifiedName(), scope);
                }
                if (scope.is(SymbolKind.METHOD)) {
                    add(known, scope.definition().owner() + ".", scope);
                }
            }
        }

        return known;
    }

    private static void add(Map<String, List<Scope>> table, String key, Scope scope) {
        table.computeIfAbsent(key, any -> new ArrayList<>(1)).add(scope);
    }
}
