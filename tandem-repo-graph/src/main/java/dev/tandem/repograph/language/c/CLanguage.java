package dev.tandem.repograph.language.c;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.language.systems.Directives;
import dev.tandem.repograph.language.systems.Lexer;
import dev.tandem.repograph.syntax.Grammar;
import dev.tandem.repograph.syntax.Node;
import java.util.List;

/** C. */
public final class CLanguage implements Language {
    @Override
    public String id() {
        return "c";
    }

    @Override
    public List<String> extensions() {
        return List.of("c");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("c");
    }

    @Override
    public int revision() {
        return 3;
    }

    @Override
    public byte[] prepare(byte[] utf8) {
        return DeclarationMacros.blank(Directives.flatten(utf8, Lexer.C), Dialect.C);
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new CWalker(facts, Dialect.C).visitChildren(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new CResolver(project);
    }
}
