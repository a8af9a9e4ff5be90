package dev.tandem.repograph.language.kotlin;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.language.jvm.JvmResolver;
import dev.tandem.repograph.syntax.Grammar;
import dev.tandem.repograph.syntax.Node;
import java.util.List;

/** Kotlin. */
public final class KotlinLanguage implements Language {
    @Override
    public String id() {
        return "kotlin";
    }

    @Override
    public List<String> extensions() {
        return List.of("kt", "kts");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("kotlin");
    }

    @Override
    public String family() {
        return "jvm";
    }

    @Override
    public int revision() {
        return 2;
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
