package dev.tandem.benchmarks.survival;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Harms an indexer again and again, and each time compares the next answers with those of a fresh index. */
@Command(
        name = "benchmarks/run survival",
        mixinStandardHelpOptions = true,
        description =
                "Kills an indexer, damages its files, fills its disk, interrupts its threads, and looks for leaks.")
public final class Main implements Callable<Integer> {
    enum Trial {
        KILL,
        DAMAGE,
        DISK,
        INTERRUPT,
        CYCLES
    }

    @Parameters(paramLabel = "TRIAL", description = "Any of ${COMPLETION-CANDIDATES}; by default all.")
    private List<Trial> trials = List.of(Trial.values());

    @Option(names = "--rounds", description = "How often each strikes (default: 200).")
    private int rounds = 200;

    @Option(names = "--cycles", description = "How often everything is opened and closed (default: 1,000).")
    private int cycles = 1000;

    @Option(names = "--seed", description = "Decides the edits and the damage, and the delays before a blow.")
    private long seed = 1;

    @Option(names = "--folder", description = "Where to work (default: target/survival).")
    private Path folder = Path.of("target", "survival");

    @Option(
            names = "--small-disk",
            paramLabel = "FOLDER",
            description = "A file system of 8 to 64 MB to fill. Without it, prlimit limits the size of files.")
    private @Nullable Path smallDisk;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (smallDisk != null && Files.getFileStore(smallDisk).getTotalSpace() > FullDisk.MAX_DISK_BYTES) {
            throw new CommandLine.ParameterException(spec.commandLine(), smallDisk + " is on a disk too large to fill");
        }
        PrintWriter out = spec.commandLine().getOut();
        int wrong = 0;
        for (Trial trial : trials) {
            wrong += switch (trial) {
                case KILL -> strike(trial, new Kill(), out);
                case DAMAGE -> strike(trial, new Damage(), out);
                case DISK -> strike(trial, new FullDisk(smallDisk != null), out);
                case INTERRUPT -> strike(trial, new Interrupt(), out);
                case CYCLES -> cycle("jtreesitter", out) + cycle("jni", out);
            };
        }
        return wrong == 0 ? 0 : 1;
    }

    private int cycle(String binding, PrintWriter out) throws IOException, InterruptedException {
        try (TrialFolder site = TrialFolder.create(folder, new Random(seed))) {
            Process host = Programs.java(
                    site,
                    List.of("-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch", "-Dtandem.treesitter.binding=" + binding),
                    Cycles.class,
                    site.folder().toString(),
                    site.project().root().toString(),
                    "" + cycles);
            String left = host.inputReader().readLine();
            boolean clean = host.waitFor() == 0;
            out.printf("cycles, %s: %s after %s%n  left %s%n", binding, clean ? "clean" : "NOT clean", cycles, left);
            return clean ? 0 : 1;
        }
    }

    private int strike(Trial trial, Fault fault, PrintWriter out) throws IOException, InterruptedException {
        String name = trial.name().toLowerCase(Locale.ROOT);
        Random random = new Random(seed);
        Map<String, Integer> outcomes = new TreeMap<>();
        int wrong = 0;
        try (TrialFolder site =
                TrialFolder.create(trial == Trial.DISK && smallDisk != null ? smallDisk : folder, random)) {
            for (int round = 1; round <= rounds; round++) {
                try {
                    outcomes.merge(fault.strike(site, random), 1, Integer::sum);
                    site.checkNextAnswers();
                } catch (RuntimeException e) {
                    wrong++;
                    out.printf("%s, round %s: ", name, round);
                    e.printStackTrace(out);
                    TrialFolder.delete(site.indexFolder());
                    TrialFolder.delete(site.cacheFolder());
                }
            }
        }
        out.printf("%s: %s of %s right%n", name, rounds - wrong, rounds);
        outcomes.forEach((outcome, count) -> out.printf("  %4d  %s%n", count, outcome));
        return wrong;
    }
}
