package dev.tandem.repograph.internal.language.python;

import dev.tandem.repograph.internal.language.resolve.GuessPolicy;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.ImportTarget;
import dev.tandem.repograph.internal.language.script.ScriptEvaluator;
import dev.tandem.repograph.internal.language.script.ScriptResolver;
import java.util.Optional;

/** Links Python files. */
public final class PythonResolver extends ScriptResolver {
    private final ModuleFinder modules;

    public PythonResolver(Project project) {
        super(project, GuessPolicy.of("python"));
        modules = new ModuleFinder(project.sources());
    }

    @Override
    protected Optional<ImportTarget> locate(int file, String target) {
        String parent = PythonImports.parent(target);
        return modules.find(file, target).or(() -> parent.isEmpty() ? Optional.empty() : modules.find(file, parent));
    }

    @Override
    protected ScriptEvaluator newEvaluator(int file) {
        return new PythonEvaluator(project, modules);
    }

    @Override
    protected void linkImplied(int file, LinkCollector links) {
        PytestFixtures.linkAutomatic(project, file, links);
    }
}
