package dev.tandem.engine.serve.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.engine.serve.http.Json;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ReplayLimitsTest {
    private static EventBus.Page replay(int events, int bytesEach) throws InterruptedException {
        EventBus bus = new EventBus();
        String padding = "x".repeat(bytesEach);
        for (int i = 0; i < events; i++) {
            bus.publish(
                    EventType.SESSION_STATUS,
                    Subject.session("s"),
                    Json.object().put("padding", padding));
        }
        return bus.after(0, events, Duration.ZERO);
    }

    @Test
    void keptEvents() throws InterruptedException {
        assertThat(replay(100_001, 0).entries().size()).isEqualTo(100_000);
        assertThat(replay(50, (1 << 20) - 1000))
                .returns(true, EventBus.Page::lost)
                .returns(48, page -> page.entries().size());
    }
}
