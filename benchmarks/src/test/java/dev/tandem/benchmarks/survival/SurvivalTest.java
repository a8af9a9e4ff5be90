package dev.tandem.benchmarks.survival;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.repograph.RepoGraph;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class SurvivalTest {
    @TempDir
    Path folder;

    /** In a JVM of its own, since the limit on the size of files holds for a whole process. */
    @Test
    void theNextAnswerIsRightAfterEveryKindOfMishapAndNothingLeaks() throws Exception {
        try (TrialFolder site = TrialFolder.create(folder, new Random(1))) {
            Process trials = Programs.java(site, Main.class, "--rounds=4", "--cycles=10", "--folder=" + folder);

            assertThat(trials.inputReader().lines().filter(line -> !line.startsWith(" ")))
                    .containsExactly(
                            "kill: 4 of 4 right",
                            "damage: 4 of 4 right",
                            "disk: 4 of 4 right",
                            "interrupt: 4 of 4 right",
                            "cycles, jtreesitter: clean after 10",
                            "cycles, jni: clean after 10");
            assertThat(trials.waitFor()).isZero();
        }
    }

    @Test
    void theCheckSeesOneMissedEdit() throws Exception {
        Random random = new Random(1);
        try (TrialFolder site = TrialFolder.create(folder, random);
                RepoGraph graph = site.open()) {
            List<Object> before = TrialFolder.answers(graph);
            site.project().edit(random);

            assertThatThrownBy(() -> TrialFolder.check("it", before, site.freshAnswers()))
                    .isInstanceOf(WrongAnswer.class);
        }
    }
}
