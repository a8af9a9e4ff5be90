package dev.tandem.repograph.internal.language.go;

import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the interfaces that a Go type might satisfy, from the names of its methods. Safe for many threads. */
final class GoInterfaces {
    private static final int MAX_FILES = 300;
    private static final int MAX_INTERFACES = 30;

    private final Project project;
    private final Map<String, List<Scope>> byMethod = new ConcurrentHashMap<>();

    GoInterfaces(Project project) {
        this.project = project;
    }

    /** The interfaces that declare a method of this name; none if the name is too common to mean much. */
    List<Scope> declaring(String method) {
        return byMethod.computeIfAbsent(method, name -> {
            if (project.isCommon(name, MAX_FILES)) {
                return List.of();
            }
            List<Scope> found = project.definitionsNamed(name).stream()
                    .filter(each -> each.has(Flags.ABSTRACT))
                    .map(each -> Objects.requireNonNull(each.parent()))
                    .toList();
            return found.size() > MAX_INTERFACES ? List.of() : found;
        });
    }

    /** Whether two methods have parameters and results of the same type names. */
    static boolean agree(Scope one, Scope other) {
        return shape(one).equals(shape(other));
    }

    private static List<String> shape(Scope method) {
        List<String> shape = new ArrayList<>();
        for (Entry entry : method.entries()) {
            if (entry.kind() == EntryKind.PARAMETER || entry.kind() == EntryKind.RESULT) {
                String type = entry.term().lastName();
                shape.add(type.equals("any") ? "" : type);
            }
        }
        return shape;
    }
}
