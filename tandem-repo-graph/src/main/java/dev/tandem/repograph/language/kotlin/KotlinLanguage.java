package dev.tandem.repograph.language.kotlin;

import dev.tandem.repograph.language.BundledLanguage;
import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.language.jvm.JvmResolver;
import dev.tandem.repograph.syntax.Node;

/** Kotlin. */
public final class KotlinLanguage extends BundledLanguage {
    private static final int REVISION = 3;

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
