package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.Located;
import dev.tandem.repograph.internal.language.script.ScriptEvaluator;
import dev.tandem.repograph.internal.language.script.ScriptResolver;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Links JavaScript and TypeScript files. */
final class JavaScriptResolver extends ScriptResolver {
    /** The methods of strings, arrays, maps, promises, functions, patterns, streams, emitters and the console. */
    private static final Set<String> STANDARD_METHODS = NameSet.of("""
            add addEventListener apply at bind call catch charAt charCodeAt clear close concat debug delete emit end
            endsWith entries error every exec fill filter finally find findIndex flat flatMap forEach get has
            hasOwnProperty includes indexOf info join json keys lastIndexOf log map match matchAll next off on once
            padEnd padStart pipe pop push reduce reject removeEventListener repeat replace replaceAll resolve reverse
            search set shift slice some sort splice split startsWith substr substring test text then toFixed toJSON
            toLowerCase toString toUpperCase trim trimEnd trimStart unshift valueOf values warn write
            """);

    private final ModuleResolver modules;
    private final Globals globals;

    JavaScriptResolver(Project project) {
        super(project, STANDARD_METHODS);
        modules = new ModuleResolver(project);
        globals = new Globals(project);
    }

    @Override
    protected Optional<Located> locate(int file, String target) {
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
