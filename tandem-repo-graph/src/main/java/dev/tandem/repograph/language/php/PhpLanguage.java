package dev.tandem.repograph.language.php;

import dev.tandem.repograph.language.BundledLanguage;
import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.syntax.Node;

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
