package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.language.resolve.GuessPolicy;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.ImportTarget;
import dev.tandem.repograph.internal.language.script.ScriptEvaluator;
import dev.tandem.repograph.internal.language.script.ScriptResolver;
import java.util.List;
import java.util.Optional;

/** Links JavaScript and TypeScript files. */
public final class JavaScriptResolver extends ScriptResolver {
    private final ModuleResolver modules;
    private final Globals globals;

    public JavaScriptResolver(Project project) {
        super(project, GuessPolicy.of("javascript"));
        modules = new ModuleResolver(project);
        globals = new Globals(project);
    }

    @Override
    protected Optional<ImportTarget> locate(int file, String target) {
        return modules.resolve(file, target);
    }

    @Override
    protected ScriptEvaluator newEvaluator(int file) {
        return new JavaScriptEvaluator(project, modules, globals);
    }

    @Override
    public List<String> problems() {
        return modules.problems();
    }
}
