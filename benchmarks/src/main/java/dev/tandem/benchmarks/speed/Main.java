package dev.tandem.benchmarks.speed;

import dev.tandem.benchmarks.peer.CodeGraph;
import dev.tandem.benchmarks.peer.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "benchmarks/run speed",
        mixinStandardHelpOptions = true,
        description = "Runs Tandem and CodeGraph in turn, and prints median wall times with CPU times in brackets.")
public final class Main implements Callable<Integer> {
    @Parameters(paramLabel = "REPO", description = "A git checkout, or 'guava' for Guava's sources jars.")
    private List<String> repos = new ArrayList<>();

    @Option(names = "--tenfold", paramLabel = "REPO", description = "Also measure a checkout at ten times its size.")
    private List<String> tenfold = new ArrayList<>();

    @Option(names = "--rounds", description = "How many cold indexes (default: ${DEFAULT-VALUE}).")
    private int rounds = 3;

    @Option(names = "--launcher", description = "The engine (default: ${DEFAULT-VALUE}).")
    private Path launcher = Path.of("bin/tandem-engine");

    @Option(names = "--work", description = "A scratch folder (default: ${DEFAULT-VALUE}).")
    private Path work = Path.of(System.getProperty("java.io.tmpdir"), "tandem-speed");

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Path folder = Files.createDirectories(work.toAbsolutePath());
        Tandem tandem = new Tandem(launcher.toAbsolutePath(), folder.resolve("cache"));
        // The first use builds the engine and its archive of classes.
        System.out.print(Programs.output(tandem.command(folder, "--version"), ""));
        for (String repo : repos) {
            System.out.println("\n" + repo + "\n");
            Comparison race = new Comparison(tandem, new CodeGraph(folder), source(repo, folder), folder);
            race.run(rounds);
            race.print();
        }
        for (String repo : tenfold) {
            System.out.println("\n" + repo + "\n");
            Growth.print(tandem, source(repo, folder), folder);
        }
        return 0;
    }

    private static Path source(String repo, Path work) throws IOException {
        return repo.equals(Checkouts.GUAVA)
                ? Checkouts.guava(work)
                : Path.of(repo).toAbsolutePath();
    }
}
