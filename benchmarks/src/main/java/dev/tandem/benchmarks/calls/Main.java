package dev.tandem.benchmarks.calls;

import dev.tandem.benchmarks.Snapshots;
import dev.tandem.benchmarks.oracle.Answer;
import dev.tandem.benchmarks.oracle.Oracle;
import dev.tandem.benchmarks.oracle.Score;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.language.Linker;
import dev.tandem.repograph.internal.language.facts.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Scores the calls of one language against its compiler's. */
@Command(
        name = "benchmarks/run calls",
        mixinStandardHelpOptions = true,
        description = "Scores the calls of a Python, Go or Kotlin project against a compiler's.")
public final class Main implements Callable<Integer> {
    enum Language {
        PYTHON,
        GO,
        KOTLIN
    }

    @Parameters(index = "0", paramLabel = "LANGUAGE", description = "python, go or kotlin.")
    private Language language = Language.PYTHON;

    @Parameters(index = "1", paramLabel = "SOURCES", description = "A checkout, or an unpacked sources jar.")
    private Path repository = Path.of(".");

    @Parameters(
            index = "2",
            paramLabel = "ORACLE",
            description =
                    "The program pyright-langserver, the program go, or the jar that the sources were compiled to.")
    private Path oracle = Path.of(".");

    @Option(
            names = "--answers",
            paramLabel = "FILE",
            description = "Keeps Pyright's or Go's answers, and reuses them if it exists.")
    private @Nullable Path kept;

    @Option(names = "--faults", description = "Lists every missed and wrong link.")
    private boolean faults;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Languages languages = Languages.load(Main.class.getClassLoader());
        Sources sources = Snapshots.of(repository, languages);
        Linker linker = languages.linker(sources);
        List<Score.Edge> all =
                Score.edges(sources, Set.of(language.name().toLowerCase(Locale.ROOT)), Relation.CALLS, linker::uses);
        Map<String, List<String>> lines = new HashMap<>();
        List<Score.Edge> edges = all.stream()
                .filter(edge -> lines.computeIfAbsent(
                                edge.from().file(),
                                path -> sources.text(sources.file(path))
                                        .orElseThrow()
                                        .lines()
                                        .toList())
                        .get(edge.from().line() - 1)
                        .contains(edge.name()))
                .toList();
        System.out.printf(
                "%d edges are operators and other calls that spell no name, and are not judged%n",
                all.size() - edges.size());
        Score score = language == Language.KOTLIN
                ? new CompiledKotlin(oracle, sources).score(edges)
                : new Score(ask(sources), edges);
        score.print(System.out, "Calls");
        if (faults) {
            score.faults().forEach(System.out::println);
        }
        return 0;
    }

    private List<Answer> ask(Sources sources) throws IOException, InterruptedException {
        Path answers = kept != null ? kept : Files.createTempFile("answers", ".jsonl");
        String root = repository.toRealPath().toString();
        if (kept == null || !Files.exists(answers)) {
            Oracle.ask(
                    Main.class.getResource(language == Language.GO ? "oracle.go" : "oracle.py"),
                    script -> language == Language.GO
                            ? List.of(oracle.toString(), "run", script, root)
                            : List.of("python3", script, oracle.toString(), root),
                    sources,
                    answers);
        }
        List<Answer> read = Oracle.read(answers);
        if (kept == null) {
            Files.delete(answers);
        }
        return read;
    }
}
