package dev.tandem.repograph.internal.language.java;

import dev.tandem.repograph.internal.language.base.BundledLanguage;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.jvm.JvmResolver;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.syntax.Node;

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
