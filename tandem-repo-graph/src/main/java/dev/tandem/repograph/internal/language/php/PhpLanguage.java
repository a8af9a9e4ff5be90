package dev.tandem.repograph.internal.language.php;

import dev.tandem.repograph.internal.language.base.BundledLanguage;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.syntax.Node;

/** PHP, with any HTML around it. */
public final class PhpLanguage extends BundledLanguage {
    private static final int REVISION = 2;

    public PhpLanguage() {
        super("php", REVISION, "php", "phtml");
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new PhpExpressions(facts).readChildren(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new PhpResolver(project);
    }
}
