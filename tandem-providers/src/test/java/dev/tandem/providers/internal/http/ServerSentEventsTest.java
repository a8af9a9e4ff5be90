package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ServerSentEventsTest {
    @Property(seed = "1", tries = 100)
    void readsTheSameEventsHoweverTheBytesArrive(
            @ForAll @IntRange(min = 1, max = 40) int size, @ForAll @IntRange(max = 2) int style) throws IOException {
        byte[] bytes = "\uFEFFdata: é😀\n\n: ping\n\nevent: x\ndata:a\ndata: b\n\ndata: last"
                .replace("\n", List.of("\n", "\r\n", "\r").get(style))
                .getBytes(UTF_8);
        ResponseBody body = new ResponseBody(Duration.ofMinutes(1));
        for (int at = 0; at < bytes.length; at += size) {
            body.onNext(List.of(ByteBuffer.wrap(bytes, at, Math.min(size, bytes.length - at))));
        }
        body.onComplete();
        ServerSentEvents reader = new ServerSentEvents(body);
        List<String> events = new ArrayList<>();
        for (String data = reader.next(); data != null; data = reader.next()) {
            events.add(data);
        }
        assertThat(events).containsExactly("é😀", "a\nb", "last");
    }
}
