package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.language.systems.MethodGuesses;
import dev.tandem.repograph.internal.language.systems.QualifiedNames;
import java.util.List;

/** Resolves the includes and uses of C and C++. */
final class CResolver implements Resolver {
    private static final String STANDARD_METHODS = """
            append at back begin c_str clear compare count data emplace_back empty end erase find front get insert length
            load lock pop_back push_back release reserve reset resize size store str substr swap unlock value what
            """;

    private final Project project;
    private final Includes includes;
    private final QualifiedNames names;
    private final MethodGuesses guesses;

    CResolver(Project project) {
        this.project = project;
        includes = new Includes(project);
        names = new QualifiedNames(project);
        guesses = new MethodGuesses(project, STANDARD_METHODS);
    }

    @Override
    public List<Link> imports(int file) {
        return includes.of(file);
    }

    @Override
    public List<Link> uses(int file) {
        return new CEvaluator(project, file, guesses, names, includes).links();
    }
}
