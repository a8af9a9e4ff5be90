package dev.tandem.repograph.internal.language.go;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.language.systems.MethodGuesses;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Resolves Go's imports and uses. */
final class GoResolver implements Resolver {
    private static final int MAX_FILES_PER_IMPORT = 50;
    private static final String STANDARD_METHODS =
            "Close Error String Read Write WriteString Len Lock Unlock Unwrap Get Set Add Done Wait ServeHTTP";

    private final Project project;
    private final GoModules modules;
    private final GoPackages packages;
    private final GoInterfaces interfaces;
    private final MethodGuesses guesses;

    GoResolver(Project project) {
        this.project = project;
        modules = new GoModules(project);
        packages = new GoPackages(project, modules);
        interfaces = new GoInterfaces(project);
        guesses = new MethodGuesses(project, STANDARD_METHODS);
    }

    @Override
    public List<Link> imports(int file) {
        Map<String, Integer> lines = new HashMap<>();
        project.sources().facts(file).imports().forEach(each -> lines.putIfAbsent(each.target(), each.line()));
        List<Link> links = new ArrayList<>();
        for (List<GoPackages.Imported> imports : packages.imports(file).values()) {
            for (GoPackages.Imported each : imports) {
                for (int target : usedFiles(file, each)) {
                    links.add(new Link(
                            Relation.IMPORTS,
                            Link.WHOLE_FILE,
                            lines.getOrDefault(each.path(), 1),
                            each.path(),
                            target,
                            Link.WHOLE_FILE,
                            each.confidence()));
                }
            }
        }
        return links;
    }

    /** The package's files that declare what the file takes from it; all of them if it names nothing there. */
    private List<Integer> usedFiles(int file, GoPackages.Imported imported) {
        List<Integer> used = project.uses(file).fileScope().entries(imported.localName()).stream()
                .filter(entry -> entry.role() == EntryKind.SPECIAL)
                .flatMap(entry -> imported.target().definitions(entry.term().name()).stream()
                        .limit(MAX_FILES_PER_IMPORT))
                .map(Scope::file)
                .distinct()
                .sorted()
                .toList();
        return (used.isEmpty() ? imported.target().files() : used)
                .stream()
                        .filter(target -> !packages.isTest(target))
                        .limit(MAX_FILES_PER_IMPORT)
                        .toList();
    }

    @Override
    public List<Link> uses(int file) {
        return new GoEvaluator(project, file, guesses, packages, interfaces).links();
    }

    @Override
    public List<String> problems() {
        return modules.problems();
    }
}
