package dev.tandem.repograph.language.java;

import dev.tandem.repograph.language.BundledLanguage;
import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.language.jvm.JvmResolver;
import dev.tandem.repograph.syntax.Node;

/** Java. */
public final class JavaLanguage extends BundledLanguage {
    private static final int REVISION = 3;

    public JavaLanguage() {
        super("java", REVISION, "java");
    }

    @Override
    public String family() {
        return "jvm";
    }

    @Override
    public byte[] prepare(byte[] utf8) {
        return GrammarGaps.blank(utf8);
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new DeclarationReader(facts).file(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new JvmResolver(project);
    }
}
