package dev.tandem.benchmarks.tsc;

import dev.tandem.benchmarks.Snapshots;
import dev.tandem.benchmarks.oracle.Answer;
import dev.tandem.benchmarks.oracle.Answer.Kind;
import dev.tandem.benchmarks.oracle.Oracle;
import dev.tandem.benchmarks.oracle.Score;
import dev.tandem.benchmarks.oracle.Score.Edge;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.language.Linker;
import dev.tandem.repograph.internal.language.facts.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Scores our imports and calls against the TypeScript compiler's. */
@Command(
        name = "benchmarks/run tsc",
        mixinStandardHelpOptions = true,
        description = "Scores the imports and calls of a JavaScript or TypeScript repository against the compiler's.")
public final class Main implements Callable<Integer> {
    private static final Set<String> LANGUAGES = Set.of("javascript", "typescript", "tsx");

    @Parameters(
            paramLabel = "REPO",
            description = "A checkout, with its dependencies installed for the compiler's sake.")
    private Path repository = Path.of(".");

    @Option(
            names = "--typescript",
            paramLabel = "DIR",
            description = "The compiler's package (default: the repository's own).")
    private @Nullable Path typescript;

    @Option(
            names = "--answers",
            paramLabel = "FILE",
            description = "Keeps the compiler's answers, and reuses them if it exists.")
    private @Nullable Path answers;

    @Option(names = "--faults", description = "Lists every missed and wrong link.")
    private boolean faults;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path compiler = typescript != null ? typescript : repository.resolve("node_modules/typescript");
        boolean answered = answers != null && Files.exists(answers);
        if (!answered && !Files.isDirectory(compiler)) {
            System.err.printf(
                    "Error: there is no compiler at %s. Install the repository's dependencies, or pass --typescript.%n",
                    compiler);
            return 2;
        }
        Path file = answers != null ? answers : Files.createTempDirectory("tsc").resolve("answers.jsonl");
        score(repository, compiler, file).forEach((kind, score) -> {
            score.print(System.out, kind == Kind.IMPORT ? "Imports" : "Calls");
            if (faults) {
                score.faults().forEach(System.out::println);
            }
        });
        if (answers == null) {
            Files.delete(file);
            Files.delete(file.resolveSibling(""));
        }
        return 0;
    }

    /** Asks the compiler only if the file of answers does not exist. */
    static Map<Kind, Score> score(Path repository, Path compiler, Path answers)
            throws IOException, InterruptedException {
        Languages languages = Languages.load(Main.class.getClassLoader());
        Sources sources = Snapshots.of(repository, languages);
        if (!Files.exists(answers)) {
            Oracle.ask(
                    Main.class.getResource("oracle.cjs"),
                    script -> List.of(
                            "node", "--max-old-space-size=6000", script, compiler.toString(), repository.toString()),
                    sources,
                    answers);
        }
        List<Answer> all = Oracle.read(answers);
        Linker linker = languages.linker(sources);
        Map<Kind, Score> scores = new EnumMap<>(Kind.class);
        for (Kind kind : Kind.values()) {
            List<Edge> edges = kind == Kind.IMPORT
                    ? Score.edges(sources, LANGUAGES, Relation.IMPORTS, linker::imports)
                    : Score.edges(sources, LANGUAGES, Relation.CALLS, linker::uses);
            scores.put(
                    kind,
                    new Score(
                            all.stream().filter(answer -> answer.kind() == kind).toList(), edges));
        }
        return scores;
    }
}
