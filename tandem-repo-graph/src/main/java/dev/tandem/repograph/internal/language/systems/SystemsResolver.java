package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.internal.language.resolve.GuessPolicy;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;

/** Holds what the evaluators of one family share, and links each file with an evaluator of its own. */
public abstract class SystemsResolver implements Resolver {
    protected final Project project;
    final SystemsGuesser guesses;
    final StandardLibrary library;

    protected SystemsResolver(Project project, String family, StandardLibrary library) {
        this.library = library;
        this.project = project;
        guesses = new SystemsGuesser(project, GuessPolicy.of(family));
    }

    protected abstract SystemsEvaluator evaluator(int file, LinkCollector links);

    @Override
    public final void uses(int file, LinkCollector links) {
        evaluator(file, links).linkUses();
    }
}
