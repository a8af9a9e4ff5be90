package dev.tandem.repograph.internal.language.go;

import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.systems.StandardLibrary;
import dev.tandem.repograph.internal.language.systems.SystemsEvaluator;
import dev.tandem.repograph.internal.language.systems.SystemsResolver;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Resolves Go's imports and uses. */
public final class GoResolver extends SystemsResolver {
    private static final int MAX_FILES_PER_IMPORT = 50;

    private final GoModules modules;
    final GoPackages packages;
    final GoInterfaces interfaces;

    public GoResolver(Project project) {
        super(project, "go", StandardLibrary.UNKNOWN);
        modules = new GoModules(project);
        packages = new GoPackages(project, modules);
        interfaces = new GoInterfaces(project);
    }

    @Override
    public void imports(int file, LinkCollector links) {
        Map<String, Import> written = new HashMap<>();
        project.sources().facts(file).imports().forEach(each -> written.putIfAbsent(each.target(), each));
        for (List<GoPackages.Imported> imports : packages.imports(file).values()) {
            for (GoPackages.Imported each : imports) {
                for (int target : usedFiles(file, each)) {
                    links.addImport(
                            written.getOrDefault(each.path(), new Import(each.path(), 1)),
                            List.of(target),
                            each.confidence());
                }
            }
        }
    }

    /** The package's files that declare what the file takes from it; all of them if it names nothing there. */
    private List<Integer> usedFiles(int file, GoPackages.Imported imported) {
        List<Integer> used = project.uses(file).fileScope().entries(imported.localName()).stream()
                .filter(entry -> entry.kind() == EntryKind.SPECIAL)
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
    protected SystemsEvaluator evaluator(int file, LinkCollector links) {
        return new GoEvaluator(this, file, links);
    }

    @Override
    public List<String> problems() {
        return modules.problems();
    }
}
