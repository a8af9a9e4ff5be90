package dev.tandem.repograph.language.go;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.syntax.Grammar;
import dev.tandem.repograph.syntax.Node;
import java.util.List;

/** Go. */
public final class GoLanguage implements Language {
    @Override
    public String id() {
        return "go";
    }

    @Override
    public List<String> extensions() {
        return List.of("go");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("go");
    }

    @Override
    public int revision() {
        return 3;
    }

    @Override
    public boolean mendsLines() {
        return true;
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new GoWalker(facts).visitChildren(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new GoResolver(project);
    }
}
