package dev.tandem.repograph.internal.language.kotlin;

import dev.tandem.repograph.internal.language.base.BundledLanguage;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.jvm.JvmResolver;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.syntax.Node;

/** Kotlin. */
public final class KotlinLanguage extends BundledLanguage {
    private static final int REVISION = 4;

    public KotlinLanguage() {
        super("kotlin", REVISION, "kt", "kts");
    }

    @Override
    public String family() {
        return "jvm";
    }

    @Override
    public byte[] prepare(byte[] utf8) {
        return GrammarGaps.rewrite(utf8);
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
