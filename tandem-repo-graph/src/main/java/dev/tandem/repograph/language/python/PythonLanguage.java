package dev.tandem.repograph.language.python;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.syntax.Grammar;
import dev.tandem.repograph.syntax.Node;
import java.util.List;

/** Python, with its stub files. */
public final class PythonLanguage implements Language {
    @Override
    public String id() {
        return "python";
    }

    @Override
    public List<String> extensions() {
        return List.of("py", "pyi", "pyw");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("python");
    }

    @Override
    public boolean mendsLines() {
        return true;
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new PythonStatements(facts).readChildren(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new PythonResolver(project);
    }
}
