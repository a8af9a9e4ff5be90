package dev.tandem.repograph.language.php;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.syntax.Grammar;
import dev.tandem.repograph.syntax.Node;
import java.util.List;

/** PHP, with any HTML around it. */
public final class PhpLanguage implements Language {
    @Override
    public String id() {
        return "php";
    }

    @Override
    public List<String> extensions() {
        return List.of("php", "phtml");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("php");
    }

    @Override
    public boolean mendsLines() {
        return true;
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new PhpExpressions(facts).readChildren(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new PhpResolver(project);
    }
}
