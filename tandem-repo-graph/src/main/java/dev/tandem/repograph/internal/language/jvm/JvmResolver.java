package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.internal.language.jvm.build.BuildModules;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import java.util.List;

/**
 * Binds the names of Java and Kotlin files. What is known of declarations is shared by all questions; each question
 * works out the types of its file's expressions with a {@link JvmEvaluator} of its own.
 */
public final class JvmResolver implements Resolver {
    private final Project project;
    private final BuildModules modules;
    private final PackageIndex packages;
    private final DuplicateClasses copies;
    private final TypeNames typeNames;
    private final Injection injection;

    public JvmResolver(Project project) {
        this.project = project;
        modules = new BuildModules(project.sources());
        packages = new PackageIndex(project);
        copies = new DuplicateClasses(project.sources(), modules);
        typeNames = new TypeNames(project, packages, copies);
        injection = new Injection(project, typeNames.classes());
    }

    @Override
    public void imports(int file, LinkCollector links) {
        new ImportLinks(project.sources(), packages, copies, file, links).find();
    }

    @Override
    public void uses(int file, LinkCollector links) {
        new UseLinks(project.uses(file), typeNames, injection, links).find();
    }

    @Override
    public List<String> problems() {
        return modules.problems();
    }
}
