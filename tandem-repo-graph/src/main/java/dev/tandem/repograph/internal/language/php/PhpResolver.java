package dev.tandem.repograph.internal.language.php;

import dev.tandem.repograph.internal.language.resolve.GuessPolicy;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.FullNames;
import dev.tandem.repograph.internal.language.script.ImportTarget;
import dev.tandem.repograph.internal.language.script.ScriptEvaluator;
import dev.tandem.repograph.internal.language.script.ScriptResolver;
import dev.tandem.repograph.internal.language.script.UseTarget;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.List;
import java.util.Optional;

/** Links PHP files. */
public final class PhpResolver extends ScriptResolver {
    private final Autoloader autoloader;
    private final FullNames names;

    public PhpResolver(Project project) {
        super(project, GuessPolicy.of("php"));
        autoloader = new Autoloader(project.sources());
        names = new FullNames(
                project,
                scope -> scope.terms(EntryKind.OWNER).stream().findFirst().map(Term::name));
    }

    @Override
    protected Optional<ImportTarget> locate(int file, String target) {
        return target.contains(".")
                ? included(file, target)
                : ImportTarget.proved(autoloader.find(file, target)).or(() -> declaring(file, target));
    }

    /** A bare path depends on the include path, of which the file's own folder and the root are the usual parts. */
    private Optional<ImportTarget> included(int file, String path) {
        Optional<ImportTarget> beside = at(project.folder(file), path);
        return path.startsWith(".") ? beside : beside.or(() -> at("", path).map(ImportTarget::guessed));
    }

    private Optional<ImportTarget> at(String folder, String path) {
        return ImportTarget.proved(project.sources().file(folder, path));
    }

    private Optional<ImportTarget> declaring(int file, String fullName) {
        List<Scope> definitions = names.find(PhpNames.namespaceOf(fullName), PhpNames.lastName(fullName));
        return UseTarget.of(names.choose(definitions, file))
                .map(target -> new ImportTarget(
                        target.definitions().stream()
                                .map(Scope::file)
                                .distinct()
                                .toList(),
                        target.confidence()));
    }

    @Override
    protected ScriptEvaluator newEvaluator(int file) {
        return new PhpEvaluator(names);
    }

    @Override
    public List<String> problems() {
        return autoloader.problems();
    }
}
