package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns a file's imports and uses into links, one for each at most. A language says where they lead. */
public abstract class ScriptResolver implements Resolver {
    protected final Project project;
    private final MethodGuesser guesser;

    protected ScriptResolver(Project project, Set<String> standardMethods) {
        this.project = project;
        guesser = new MethodGuesser(project, standardMethods);
    }

    /** The file that an {@link Import} of this text leads to. */
    protected abstract Optional<Located> locate(int file, String target);

    protected abstract ScriptEvaluator newEvaluator(int file);

    @Override
    public final List<Link> imports(int file) {
        List<Link> links = new ArrayList<>();
        for (Import written : project.sources().facts(file).imports()) {
            locate(file, written.target())
                    .filter(found -> found.file() != file)
                    .ifPresent(found -> links.add(Link.of(written, found.file(), found.confidence())));
        }
        return links;
    }

    @Override
    public final List<Link> uses(int file) {
        int[] neighbours = IntStream.concat(
                        IntStream.of(file), imports(file).stream().mapToInt(Link::targetFile))
                .sorted()
                .distinct()
                .toArray();
        return new FileLinks(project.uses(file), newEvaluator(file), name -> guesser.guess(name, file, neighbours))
                .find();
    }
}
