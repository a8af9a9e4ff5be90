package dev.tandem.repograph.language.java;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.language.jvm.JvmResolver;
import dev.tandem.repograph.syntax.Grammar;
import dev.tandem.repograph.syntax.Node;
import java.util.List;

/** Java. */
public final class JavaLanguage implements Language {
    @Override
    public String id() {
        return "java";
    }

    @Override
    public List<String> extensions() {
        return List.of("java");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("java");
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
        return GrammarGaps.blank(utf8);
    }

    @Override
    public boolean mendsLines() {
        return true;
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
