package dev.tandem.repograph.language.csharp;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.language.systems.Directives;
import dev.tandem.repograph.language.systems.Lexer;
import dev.tandem.repograph.syntax.Grammar;
import dev.tandem.repograph.syntax.Node;
import java.util.List;

/** C#. */
public final class CSharpLanguage implements Language {
    @Override
    public String id() {
        return "csharp";
    }

    @Override
    public List<String> extensions() {
        return List.of("cs");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("c_sharp");
    }

    @Override
    public int revision() {
        return 3;
    }

    @Override
    public byte[] prepare(byte[] utf8) {
        return Directives.flatten(utf8, Lexer.C_SHARP);
    }

    @Override
    public boolean mendsLines() {
        return true;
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
