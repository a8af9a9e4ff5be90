package dev.tandem.benchmarks.javac;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Confidence;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The floors are just under the figures in {@code docs/measurements/languages.md}. */
@Tag("external")
class JavacFloorsTest {
    @Test
    void callsAgreeWithTheCompiler(@TempDir Path work) throws Exception {
        Corpus corpus = Corpus.of("com.fasterxml.jackson.core:jackson-databind:2.19.2", work);
        Score score = Main.score(corpus);
        System.out.println(score.row(corpus.name()));

        assertThat(score.calls()).as("calls that javac resolves").isGreaterThan(15_000);
        assertThat(score.precision(Confidence.EXTRACTED))
                .as("precision of EXTRACTED")
                .isGreaterThan(0.9995);
        assertThat(score.precision(Confidence.INFERRED))
                .as("precision of INFERRED")
                .isGreaterThan(0.95);
        assertThat(score.recall()).as("recall").isGreaterThan(0.994);
    }
}
