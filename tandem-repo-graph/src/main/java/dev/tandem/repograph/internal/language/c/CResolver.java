package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.internal.language.resolve.GuessPolicy;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.language.systems.MethodGuesses;
import dev.tandem.repograph.internal.language.systems.QualifiedNames;

/** Resolves the includes and uses of C and C++. */
public final class CResolver implements Resolver {
    private final Project project;
    private final Includes includes;
    private final QualifiedNames names;
    private final MethodGuesses guesses;

    public CResolver(Project project) {
        this.project = project;
        includes = new Includes(project);
        names = new QualifiedNames(project);
        guesses = new MethodGuesses(project, GuessPolicy.of("c"));
    }

    @Override
    public void imports(int file, LinkCollector links) {
        includes.link(file, links);
    }

    @Override
    public void uses(int file, LinkCollector links) {
        new CEvaluator(project, file, links, guesses, names, includes).linkUses();
    }
}
