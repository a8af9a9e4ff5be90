package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class EventDecoderTest {
    @Property(seed = "1", tries = 100)
    void readsTheSameEventsHoweverTheBytesArrive(
            @ForAll @IntRange(min = 1, max = 40) int size, @ForAll @IntRange(max = 2) int style) {
        byte[] bytes = "\uFEFFdata: é😀\n\n: ping\n\nevent: x\ndata:a\ndata: b\n\ndata: last"
                .replace("\n", List.of("\n", "\r\n", "\r").get(style))
                .getBytes(UTF_8);
        EventDecoder decoder = new EventDecoder();
        List<String> events = new ArrayList<>();
        for (int at = 0; at < bytes.length; at += size) {
            events.addAll(decoder.accept(Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + size))));
        }
        events.addAll(decoder.finish());
        assertThat(events).containsExactly("é😀", "a\nb", "last");
    }
}
