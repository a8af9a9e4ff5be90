package dev.tandem.repograph.language.ruby;

import dev.tandem.repograph.language.FactsBuilder;
import dev.tandem.repograph.language.Language;
import dev.tandem.repograph.language.Project;
import dev.tandem.repograph.language.Resolver;
import dev.tandem.repograph.syntax.Grammar;
import dev.tandem.repograph.syntax.Node;
import java.util.List;

/** Ruby. */
public final class RubyLanguage implements Language {
    @Override
    public String id() {
        return "ruby";
    }

    @Override
    public List<String> extensions() {
        return List.of("rb", "rake", "gemspec", "ru");
    }

    @Override
    public List<String> fileNames() {
        return List.of("rakefile", "gemfile");
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled("ruby");
    }

    @Override
    public boolean mendsLines() {
        return true;
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        new RubyExpressions(facts).sequence(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return new RubyResolver(project);
    }
}
