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

/** C++. */
public final class CppLanguage implements Language {
    @Override
    public String id() {
        return "cpp";
    }

    @Override
    public List<String> extensions() {
        return List.of("h", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "c++", "h++", "inl", "ipp", "tcc", "tpp");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("cpp");
    }

    @Override
    public String family() {
        return "c";
    }

    @Override
    public int revision() {
        return 3;
    }

    @Override
    public byte[] prepare(byte[] utf8) {
        return DeclarationMacros.blank(Directives.flatten(utf8, Lexer.C), Dialect.CPP);
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new CWalker(facts, Dialect.CPP).visitChildren(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new CResolver(project);
    }
}
