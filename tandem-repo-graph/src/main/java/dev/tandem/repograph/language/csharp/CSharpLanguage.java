package dev.tandem.repograph.language.csharp;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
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
    public void extract(Node root, FactsBuilder facts) {}

    @Override
    public Resolver resolver(Project project) {
        return Resolver.NONE;
    }
}
