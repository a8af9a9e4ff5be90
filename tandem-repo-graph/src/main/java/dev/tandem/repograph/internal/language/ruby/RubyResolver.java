package dev.tandem.repograph.internal.language.ruby;

import dev.tandem.repograph.internal.language.resolve.GuessPolicy;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.ImportTarget;
import dev.tandem.repograph.internal.language.script.ScriptEvaluator;
import dev.tandem.repograph.internal.language.script.ScriptResolver;
import java.util.Optional;

/** Links Ruby files. */
public final class RubyResolver extends ScriptResolver {
    private final LoadPath loadPath;
    private final Constants constants;

    public RubyResolver(Project project) {
        super(project, GuessPolicy.of("ruby"));
        loadPath = new LoadPath(project.sources());
        constants = new Constants(project);
    }

    @Override
    protected Optional<ImportTarget> locate(int file, String target) {
        return loadPath.find(file, target);
    }

    @Override
    protected ScriptEvaluator newEvaluator(int file) {
        return new RubyEvaluator(constants, file);
    }
}
