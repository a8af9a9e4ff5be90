package dev.tandem.repograph.language.go;

import dev.tandem.repograph.language.BundledLanguage;
import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.syntax.Node;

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
