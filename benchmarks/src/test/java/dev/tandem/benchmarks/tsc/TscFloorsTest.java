package dev.tandem.benchmarks.tsc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.benchmarks.oracle.Answer.Kind;
import dev.tandem.benchmarks.oracle.Score;
import dev.tandem.repograph.Confidence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The floors are just under the figures in {@code docs/measurements/languages.md}. */
@Tag("external")
class TscFloorsTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({"rxjs, 1400, 0.995, 0.99", "@tanstack/query-core, 550, 0.985, 0.99"})
    void importsAndCallsAgreeWithTheCompiler(
            String name, int leastCalls, double precision, double recall, @TempDir Path work) throws Exception {
        String installed = System.getenv("TANDEM_TYPESCRIPT_SOURCES");
        assertThat(installed)
                .as("source .ci/install/typescript-sources.sh first")
                .isNotNull();
        Path packages = Path.of(installed, "node_modules");
        // The compiler takes anything under node_modules for a library, so it is given a copy.
        Path sources = copy(packages.resolve(name).resolve("src"), work.resolve("src"));

        Map<Kind, Score> scores = Main.score(sources, packages.resolve("typescript"), work.resolve("answers.jsonl"));
        scores.forEach((kind, score) -> score.print(System.out, name + " " + kind));

        assertThat(scores.get(Kind.IMPORT).precision(Confidence.EXTRACTED))
                .as("precision of imports")
                .isOne();
        assertThat(scores.get(Kind.IMPORT).recall()).as("recall of imports").isOne();
        Score calls = scores.get(Kind.CALL);
        assertThat(calls.wanted()).as("calls that tsc resolves").isGreaterThan(leastCalls);
        assertThat(calls.precision(Confidence.EXTRACTED))
                .as("precision of calls")
                .isGreaterThan(precision);
        assertThat(calls.recall()).as("recall of calls").isGreaterThan(recall);
    }

    private static Path copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
        return to;
    }
}
