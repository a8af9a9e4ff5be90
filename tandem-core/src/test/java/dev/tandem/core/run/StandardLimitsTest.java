package dev.tandem.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class StandardLimitsTest {
    @Test
    void defaults() {
        assertThat(Limits.standard())
                .returns(200, Limits::steps)
                .returns(Duration.ofHours(2), Limits::time)
                .returns(Duration.ofMinutes(10), Limits::toolTime)
                .returns(Duration.ofMinutes(10), Limits::approvalTime)
                .returns(30_000, Limits::toolOutputChars);
        assertThat(SpawnPolicy.standard())
                .returns(2, SpawnPolicy::maxDepth)
                .returns(16, SpawnPolicy::maxAgents)
                .returns(4, SpawnPolicy::maxConcurrent);
    }
}
