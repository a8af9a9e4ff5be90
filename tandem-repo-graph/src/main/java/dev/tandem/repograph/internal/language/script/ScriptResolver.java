package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.resolve.GuessPolicy;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns a file's imports and uses into links. A language says where they lead. */
public abstract class ScriptResolver implements Resolver {
    protected final Project project;
    private final ScriptGuesser guesser;

    protected ScriptResolver(Project project, GuessPolicy guesses) {
        this.project = project;
        guesser = new ScriptGuesser(project, guesses);
    }

    /** The file that an {@link Import} of this text leads to. */
    protected abstract Optional<ImportTarget> locate(int file, String target);

    protected abstract ScriptEvaluator newEvaluator(int file);

    @Override
    public final void imports(int file, LinkCollector links) {
        for (Import written : project.sources().facts(file).imports()) {
            locate(file, written.target())
                    .filter(found -> found.file() != file)
                    .ifPresent(found -> links.addImport(written, found.files(), found.confidence()));
        }
    }

    @Override
    public final void uses(int file, LinkCollector links) {
        int[] neighbours = IntStream.concat(IntStream.of(file), importedFiles(file))
                .sorted()
                .distinct()
                .toArray();
        new FileLinks(links, newEvaluator(file), name -> guesser.guess(name, file, neighbours))
                .find(project.uses(file));
        linkImplied(file, links);
    }

    /** Adds the links that no text of the file asks for. */
    protected void linkImplied(int file, LinkCollector links) {}
}
