package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.benchmarks.localization.Mirrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "benchmarks/run train",
        mixinStandardHelpOptions = true,
        description = "Cross-validates the rankers by repository owner, and trains the weights that ship.")
public final class Main implements Callable<Integer> {
    @Mixin
    private Mirrors mirrors = new Mirrors();

    @Option(names = "--clues", description = "Also report what each sort of evidence is worth.")
    private boolean groups;

    @Option(names = "--write", paramLabel = "FOLDER", description = "Train on every case, and write the weights there.")
    private @Nullable Path folder;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        List<Sample> measured = Case.byRepo(mirrors.cases()).values().stream().toList().parallelStream()
                .flatMap(cases -> measure(cases).stream())
                .toList();
        CrossValidation study = new CrossValidation(measured, System.out);
        study.report();
        if (groups) {
            study.reportGroups();
        }
        if (folder != null) {
            study.write(folder);
        }
        return 0;
    }

    private List<Sample> measure(List<Case> cases) {
        String repo = cases.get(0).repo();
        System.err.println("Measuring " + repo);
        Path clone = mirrors.clone(repo);
        try (Replay replay = new Replay(clone, mirrors.cache(repo))) {
            return Mirrors.inOrder(clone, cases).stream()
                    .flatMap(each ->
                            Samples.measure(each, replay.graph(each.commit()), replay.history(each.commit())).stream())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
