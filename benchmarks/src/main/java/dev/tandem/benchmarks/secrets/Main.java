package dev.tandem.benchmarks.secrets;

import dev.tandem.benchmarks.Snapshots;
import dev.tandem.repograph.SkippedFile;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.Languages;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "benchmarks/run secrets",
        mixinStandardHelpOptions = true,
        description = "Prints the secret files that the graph skips, and each line of source code that it blanks.")
public final class Main implements Runnable {
    @Parameters(paramLabel = "REPOSITORY", arity = "1..*")
    private List<Path> repositories = List.of();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public void run() {
        repositories.forEach(Main::report);
    }

    private static void report(Path repository) {
        Snapshot snapshot = Snapshots.of(repository, Languages.load(Main.class.getClassLoader()));
        snapshot.skipped().stream()
                .filter(file -> file.cause() == SkippedFile.Cause.SECRET)
                .forEach(file -> System.out.println(file.path() + ": skipped"));
        int sourceFiles = 0;
        int blanked = 0;
        for (int file = 0; file < snapshot.size(); file++) {
            if (snapshot.isCode(file)) {
                sourceFiles++;
                blanked += snapshot.facts(file).secrets().size();
                printBlankedLines(snapshot, file);
            }
        }
        System.out.printf("%s: %d values blanked in %d source files%n", repository, blanked, sourceFiles);
    }

    private static void printBlankedLines(Snapshot snapshot, int file) {
        if (!snapshot.facts(file).secrets().isEmpty()) {
            snapshot.lines(file).stream()
                    .flatMap(text -> text.quote(1, text.lineCount()).lines())
                    .filter(line -> line.contains("***"))
                    .forEach(line -> System.out.println(snapshot.path(file) + ": " + line.strip()));
        }
    }
}
