package dev.tandem.repograph.language.javascript;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.syntax.Grammar;
import dev.tandem.repograph.syntax.Node;
import java.util.List;

/** TypeScript with JSX. */
public final class TsxLanguage implements Language {
    @Override
    public String id() {
        return "tsx";
    }

    @Override
    public List<String> extensions() {
        return List.of("tsx");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("tsx");
    }

    @Override
    public String family() {
        return "javascript";
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {}

    @Override
    public Resolver resolver(Project project) {
        return Resolver.NONE;
    }
}
