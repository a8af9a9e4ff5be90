package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.internal.language.base.BundledLanguage;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.language.systems.Directives;
import dev.tandem.repograph.internal.language.systems.Lexer;
import dev.tandem.repograph.internal.syntax.Node;

/** C++. */
public final class CppLanguage extends BundledLanguage {
    private static final int REVISION = 4;

    public CppLanguage() {
        super("cpp", REVISION, "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "c++", "h++", "inl", "ipp", "tcc", "tpp");
    }

    @Override
    public String family() {
        return "c";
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
