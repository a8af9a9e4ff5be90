package dev.tandem.repograph.internal.language.go;

import dev.tandem.repograph.internal.language.base.BundledLanguage;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.syntax.Node;

/** Go. */
public final class GoLanguage extends BundledLanguage {
    private static final int REVISION = 4;

    public GoLanguage() {
        super("go", REVISION, "go");
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new GoWalker(facts).visitChildren(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new GoResolver(project);
    }
}
