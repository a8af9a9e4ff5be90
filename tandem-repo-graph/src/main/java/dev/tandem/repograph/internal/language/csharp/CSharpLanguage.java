package dev.tandem.repograph.internal.language.csharp;

import dev.tandem.repograph.internal.language.base.BundledLanguage;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.language.systems.Directives;
import dev.tandem.repograph.internal.language.systems.Lexer;
import dev.tandem.repograph.internal.syntax.Grammar;
import dev.tandem.repograph.internal.syntax.Node;

/** C#. */
public final class CSharpLanguage extends BundledLanguage {
    private static final int REVISION = 4;

    public CSharpLanguage() {
        super("csharp", REVISION, "cs");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("c_sharp");
    }

    @Override
    public byte[] prepare(byte[] utf8) {
        return Directives.flatten(utf8, Lexer.C_SHARP);
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new CSharpWalker(facts).visitChildren(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new CSharpResolver(project);
    }
}
