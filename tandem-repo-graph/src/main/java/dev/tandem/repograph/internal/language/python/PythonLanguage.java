package dev.tandem.repograph.internal.language.python;

import dev.tandem.repograph.internal.language.base.BundledLanguage;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.syntax.Node;

/** Python, with its stub files. */
public final class PythonLanguage extends BundledLanguage {
    private static final int REVISION = 2;

    public PythonLanguage() {
        super("python", REVISION, "py", "pyi", "pyw");
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new PythonStatements(facts).readChildren(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new PythonResolver(project);
    }
}
