package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.benchmarks.localization.Mirrors;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.rank.Corpus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "benchmarks/run train",
        mixinStandardHelpOptions = true,
        description =
                "Cross-validates the rankers and the bundles by repository owner, and trains the weights that ship.")
public final class Main implements Callable<Integer> {
    @Mixin
    private Mirrors mirrors = new Mirrors();

    @Option(names = "--clues", description = "Also report what each sort of evidence is worth.")
    private boolean groups;

    @Option(names = "--write", paramLabel = "FOLDER", description = "Train on every case, and write the weights there.")
    private @Nullable Path folder;

    @Option(names = "--plot", paramLabel = "FILE", description = "Draw the quoted lines against the budget, as SVG.")
    private @Nullable Path plot;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Queue<Sample> measured = new ConcurrentLinkedQueue<>();
        replay((each, corpus) -> measured.addAll(Samples.measure(each, corpus)));
        CrossValidation study = new CrossValidation(List.copyOf(measured), System.out);
        study.report();
        if (folder != null) {
            study.write(folder);
        }
        if (groups) {
            study.reportGroups();
        }
        Bundles bundles = new Bundles(study::modelsFor);
        replay((each, corpus) -> bundles.score(each, corpus, Workspace.at(mirrors.clone(each.repo()))));
        System.out.println(bundles.report());
        if (plot != null) {
            Files.writeString(plot, bundles.plot());
        }
        return 0;
    }

    /** Gives each case with its repository as it was then. Parsed files are cached, so a run that was stopped goes on quickly. */
    private void replay(BiConsumer<Case, Corpus> action) throws IOException {
        Queue<List<Case>> repos =
                new ConcurrentLinkedQueue<>(Case.byRepo(mirrors.cases()).values());
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
                .parallel()
                .forEach(thread -> {
                    for (List<Case> cases; (cases = repos.poll()) != null; ) {
                        replay(cases, action);
                    }
                });
    }

    private void replay(List<Case> cases, BiConsumer<Case, Corpus> action) {
        String repo = cases.get(0).repo();
        System.err.println("Replaying " + repo);
        Path clone = mirrors.clone(repo);
        try (Replay replay = new Replay(clone, mirrors.cache(repo))) {
            Mirrors.inOrder(clone, cases).forEach(each -> action.accept(each, replay.corpus(each.commit())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
