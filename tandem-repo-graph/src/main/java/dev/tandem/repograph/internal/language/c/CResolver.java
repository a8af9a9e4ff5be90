package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.systems.QualifiedNames;
import dev.tandem.repograph.internal.language.systems.SystemsEvaluator;
import dev.tandem.repograph.internal.language.systems.SystemsResolver;

/** Resolves the includes and uses of C and C++. */
public final class CResolver extends SystemsResolver {

    final Includes includes;
    final QualifiedNames names;

    public CResolver(Project project) {
        super(project, "c", new CppLibrary());
        includes = new Includes(project);
        names = new QualifiedNames(project);
    }

    @Override
    public void imports(int file, LinkCollector links) {
        includes.link(file, links);
    }

    @Override
    protected SystemsEvaluator evaluator(int file, LinkCollector links) {
        return new CEvaluator(this, file, links);
    }
}
