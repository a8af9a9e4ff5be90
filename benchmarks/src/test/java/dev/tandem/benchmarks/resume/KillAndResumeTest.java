package dev.tandem.benchmarks.resume;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KillAndResumeTest {
    @Test
    void aFewKillsLoseAndRepeatNothingAndTheAuditWouldSeeIt(@TempDir Path folder) throws Exception {
        List<String> acknowledged = Main.killAndResume(folder, 2, new Random(1));

        Audit audit = Audit.of(folder, acknowledged);
        assertThat(audit).matches(Audit::isClean);
        assertThat(audit.calls()).isPositive();

        Path ledger = folder.resolve(Host.LEDGER);
        Files.write(ledger, Files.readAllLines(ledger).subList(0, 1), StandardOpenOption.APPEND);
        assertThat(Audit.of(folder, List.of("sent nowhere nothing")))
                .returns(1L, Audit::lost)
                .returns(1L, Audit::repeated);
    }
}
