package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Goes from a {@code mod name;} to its file, and back. A module is the scope of a file or of an inline {@code mod}. The
 * way up is found from the folders above a file, so that no crate is read as a whole. Safe for many threads.
 */
final class ModuleTree {
    private static final Set<String> FOLDER_OWNERS = Set.of("mod.rs", "lib.rs", "main.rs");
    private static final int MAX_DEPTH = 64;

    private final Project project;

    private final Map<String, Map<Integer, Scope>> declarationsByFolder = new ConcurrentHashMap<>();

    ModuleTree(Project project) {
        this.project = project;
    }

    /** The module that holds the scope, or is it. */
    static Scope around(Scope scope) {
        Scope module = scope.enclosing(ScopeKind.NAMESPACE);
        return module != null ? module : scope.uses().fileScope();
    }

    /** The module that a {@code mod} item declares, if its file is there. */
    Optional<Scope> body(Scope declaration) {
        if (!declaration.has(Flags.ABSTRACT)) {
            return Optional.of(declaration);
        }
        int file = fileOf(declaration);
        return file == Sources.NO_FILE
                ? Optional.empty()
                : Optional.of(project.uses(file).fileScope());
    }

    /** Null for the root of a crate. */
    @Nullable
    Scope parent(Scope module) {
        Scope declaration = module.kind() == ScopeKind.FILE ? declarationOf(module.file()) : module;
        return declaration == null ? null : around(Objects.requireNonNull(declaration.parent()));
    }

    /** The module and those around it, ending with the root of its crate. */
    List<Scope> lineage(Scope module) {
        List<Scope> lineage = new ArrayList<>();
        for (Scope at = module; at != null && lineage.size() < MAX_DEPTH; at = parent(at)) {
            lineage.add(at);
        }
        return lineage;
    }

    Scope root(Scope module) {
        List<Scope> lineage = lineage(module);
        return lineage.get(lineage.size() - 1);
    }

    private int fileOf(Scope declaration) {
        String folder = project.folder(declaration.file());
        String fileName = RepoPaths.name(project.sources().path(declaration.file()));
        String inline = "";
        for (Scope outer = declaration.parent(); outer != null; outer = outer.parent()) {
            inline = outer.is(SymbolKind.MODULE) ? pathAttribute(outer).orElse(outer.name()) + "/" + inline : inline;
        }
        Optional<String> path = pathAttribute(declaration);
        List<String> names =
                path.map(List::of).orElse(List.of(declaration.name() + ".rs", declaration.name() + "/mod.rs"));
        // Any file may be the root of a crate, and then it owns its folder as mod.rs does.
        List<String> bases = FOLDER_OWNERS.contains(fileName) || (path.isPresent() && inline.isEmpty())
                ? List.of(folder)
                : List.of(RepoPaths.child(folder, RepoPaths.stem(fileName)), folder);
        for (String base : bases) {
            for (String name : names) {
                int file = project.sources().file(base, inline + name);
                if (file != Sources.NO_FILE && file != declaration.file() && project.contains(file)) {
                    return file;
                }
            }
        }
        return Sources.NO_FILE;
    }

    private static Optional<String> pathAttribute(Scope module) {
        return module.term(RustTerms.PATH).map(Term::name);
    }

    private @Nullable Scope declarationOf(int file) {
        for (String folder = project.folder(file); ; folder = RepoPaths.parent(folder)) {
            Scope declaration = declarationsByFolder
                    .computeIfAbsent(folder, this::declarationsIn)
                    .get(file);
            if (declaration != null
                    || folder.isEmpty()
                    || project.sources().file(folder, "Cargo.toml") != Sources.NO_FILE) {
                return declaration;
            }
        }
    }

    /** Of several files that declare one module, the first counts, which puts {@code lib.rs} before {@code main.rs}. */
    private Map<Integer, Scope> declarationsIn(String folder) {
        Map<Integer, Scope> declarations = new HashMap<>();
        for (int file : project.filesIn(folder)) {
            for (Scope scope : project.uses(file).scopes()) {
                if (scope.kind() == ScopeKind.NAMESPACE && scope.has(Flags.ABSTRACT)) {
                    declarations.putIfAbsent(fileOf(scope), scope);
                }
            }
        }
        return declarations;
    }
}
