package dev.tandem.repograph.internal.language.ruby;

import dev.tandem.repograph.internal.language.base.BundledLanguage;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;

/** Ruby. */
public final class RubyLanguage extends BundledLanguage {
    private static final int REVISION = 2;

    public RubyLanguage() {
        super("ruby", REVISION, "rb", "rake", "gemspec", "ru");
    }

    @Override
    public List<String> fileNames() {
        return List.of("rakefile", "gemfile");
    }

    @Override
    public boolean closesWithEnd() {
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
