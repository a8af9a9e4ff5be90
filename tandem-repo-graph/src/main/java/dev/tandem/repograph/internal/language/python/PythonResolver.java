package dev.tandem.repograph.internal.language.python;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.Located;
import dev.tandem.repograph.internal.language.script.ScriptEvaluator;
import dev.tandem.repograph.internal.language.script.ScriptResolver;
import java.util.Optional;
import java.util.Set;

/** Links Python files. */
final class PythonResolver extends ScriptResolver {
    /** The methods of strings, containers, files, patterns and loggers. */
    private static final Set<String> STANDARD_METHODS = NameSet.of("""
            add append capitalize clear close copy count debug decode difference discard encode endswith error
            exception extend find findall finditer flush format get group groups index info insert intersection
            isdigit issubset items join keys lower lstrip match partition pop popitem read readline readlines remove
            replace reverse rfind rpartition rsplit rstrip search seek setdefault sort split splitlines startswith
            strip sub tell title union update upper values warning write writelines __init__ __new__
            """);

    private final ModuleFinder modules;

    PythonResolver(Project project) {
        super(project, STANDARD_METHODS);
        modules = new ModuleFinder(project.sources());
    }

    @Override
    protected Optional<Located> locate(int file, String target) {
        String parent = PythonImports.parent(target);
        return modules.find(file, target).or(() -> parent.isEmpty() ? Optional.empty() : modules.find(file, parent));
    }

    @Override
    protected ScriptEvaluator newEvaluator(int file) {
        return new PythonEvaluator(project, modules);
    }
}
