package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.resolve.GuessPolicy;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.language.systems.MethodGuesses;
import java.util.List;

/** Resolves Rust's imports and uses. */
public final class RustResolver implements Resolver {
    private final Project project;
    private final ModuleTree modules;
    private final Crates crates;
    private final MethodGuesses guesses;

    public RustResolver(Project project) {
        this.project = project;
        modules = new ModuleTree(project);
        crates = new Crates(project);
        guesses = new MethodGuesses(project, GuessPolicy.of("rust"));
    }

    @Override
    public void imports(int file, LinkCollector links) {
        evaluator(file, links).linkImports();
    }

    @Override
    public void uses(int file, LinkCollector links) {
        evaluator(file, links).linkUses();
    }

    @Override
    public List<String> problems() {
        return crates.problems();
    }

    private RustEvaluator evaluator(int file, LinkCollector links) {
        return new RustEvaluator(project, file, links, guesses, modules, crates);
    }
}
