package dev.tandem.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class StandardLimitsTest {
    @Test
    void defaults() {
        assertThat(Limits.standard())
                .returns(200, value -> value.steps)
                .returns(Duration.ofHours(2), value -> value.time)
                .returns(Duration.ofMinutes(10), value -> value.toolTime)
                .returns(Duration.ofMinutes(10), value -> value.approvalTime)
                .returns(30_000, value -> value.toolOutputChars);
        assertThat(SpawnPolicy.standard())
                .returns(2, value -> value.maxDepth)
                .returns(16, value -> value.maxAgents)
                .returns(4, value -> value.maxConcurrent);
    }
}
