package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.language.systems.MethodGuesses;
import java.util.List;

/** Resolves Rust's imports and uses. */
final class RustResolver implements Resolver {
    private final Project project;
    private final ModuleTree modules;
    private final Crates crates;
    private final Namesakes namesakes;
    private final MethodGuesses guesses;

    RustResolver(Project project) {
        this.project = project;
        modules = new ModuleTree(project);
        crates = new Crates(project);
        namesakes = new Namesakes(project);
        guesses = new MethodGuesses(project, RustLibrary.COMMON_METHODS);
    }

    @Override
    public List<Link> imports(int file) {
        return evaluator(file).imports();
    }

    @Override
    public List<Link> uses(int file) {
        return evaluator(file).links();
    }

    @Override
    public List<String> problems() {
        return crates.problems();
    }

    private RustEvaluator evaluator(int file) {
        return new RustEvaluator(project, file, guesses, modules, crates, namesakes);
    }
}
