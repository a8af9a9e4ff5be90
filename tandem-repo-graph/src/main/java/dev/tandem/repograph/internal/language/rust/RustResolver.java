package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.systems.SystemsResolver;
import java.util.List;

/** Resolves Rust's imports and uses. */
public final class RustResolver extends SystemsResolver {

    final ModuleTree modules;
    final Crates crates;

    public RustResolver(Project project) {
        super(project, "rust", new RustLibrary());
        modules = new ModuleTree(project);
        crates = new Crates(project);
    }

    @Override
    public void imports(int file, LinkCollector links) {
        evaluator(file, links).linkImports();
    }

    @Override
    protected RustEvaluator evaluator(int file, LinkCollector links) {
        return new RustEvaluator(this, file, links);
    }

    @Override
    public List<String> problems() {
        return crates.problems();
    }
}
