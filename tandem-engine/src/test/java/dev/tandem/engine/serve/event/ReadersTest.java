package dev.tandem.engine.serve.event;

import static dev.tandem.engine.serve.http.Route.Method.GET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.engine.serve.Events;
import dev.tandem.engine.serve.Sandbox;
import dev.tandem.engine.serve.http.Frame;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.RequestGuard;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.engine.serve.http.WebServer;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReadersTest {
    private static void publish(EventBus bus, EventType type, int number, int padding) {
        bus.publish(type, Subject.session("s"), Json.object().put("n", number).put("padding", "x".repeat(padding)));
    }

    private static List<String> read(EventFeed feed) throws Exception {
        List<String> seen = new ArrayList<>();
        for (Frame frame : feed.available()) {
            JsonNode event = Json.read(Json.bytes(frame.data()));
            seen.add(event.at("/properties/n").asText(event.path("type").asText()));
        }
        return seen;
    }

    @Test
    void aReaderThatFallsOffTheLogIsTold() throws Exception {
        EventBus bus = new EventBus(3, 10_000);
        EventFeed feed = new EventFeed(bus, 0, subject -> true);
        IntStream.range(0, 3).forEach(n -> publish(bus, EventType.SESSION_STATUS, n, 0));
        assertThat(read(feed)).containsExactly("0", "1", "2");
        IntStream.range(3, 8).forEach(n -> publish(bus, EventType.SESSION_STATUS, n, 0));
        assertThat(read(feed)).containsExactly("server.events.lost", "5", "6", "7");
        IntStream.range(8, 10).forEach(n -> publish(bus, EventType.SESSION_STATUS, n, 6000));
        assertThat(read(feed)).containsExactly("server.events.lost", "9");
        assertThat(read(new EventFeed(bus, bus.newest() + 5, subject -> true)))
                .containsExactly("server.events.lost", "9");
    }

    @Test
    void aSlowAnswerIsNotTakenForAStalledReader() throws Exception {
        Route slow = Route.json(GET, "/slow", call -> {
            Thread.sleep(2500);
            return Json.object();
        });
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (WebServer server = new WebServer(
                        address,
                        new RequestGuard(Optional.empty(), List.of(), false),
                        List.of(slow),
                        Duration.ofSeconds(2));
                InputStream answer = URI.create("http://127.0.0.1:" + server.port() + "/slow")
                        .toURL()
                        .openStream()) {
            assertThat(answer).hasContent("{}");
        }
    }

    @Test
    void aStalledReaderIsDroppedAndCatchesUpByReplay() throws Exception {
        EventBus bus = new EventBus();
        Route route = Route.of(
                GET,
                "/event",
                call -> call.stream(new EventFeed(bus, call.lastEventId().orElse(0L), subject -> true)));
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        RequestGuard guard = new RequestGuard(Optional.empty(), List.of(), false);
        long start = bus.newest();
        IntStream.range(0, 300).forEach(n -> publish(bus, EventType.SESSION_STATUS, n, 50_000));
        publish(bus, EventType.SESSION_DELETED, 300, 0);
        long received;
        try (WebServer strict = new WebServer(address, guard, List.of(route), Duration.ofSeconds(2));
                Socket stalled = new Socket()) {
            stalled.setReceiveBufferSize(64 << 10);
            stalled.connect(new InetSocketAddress(address.getAddress(), strict.port()));
            stalled.getOutputStream().write("GET /event HTTP/1.0\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
            assertThat(stalled.getInputStream().read()).isEqualTo('H');
            Sandbox.await("the drop", () -> strict.readers() == 0);
            received = Pattern.compile("}\n\n")
                    .matcher(new String(stalled.getInputStream().readAllBytes(), UTF_8))
                    .results()
                    .count();
            assertThat(received).isLessThan(300);
        }
        try (WebServer patient = new WebServer(address, guard, List.of(route), Sandbox.PATIENCE)) {
            HttpRequest resume = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + patient.port() + "/event"))
                    .header("Last-Event-ID", "" + (start + received))
                    .build();
            try (Events events = new Events(HttpClient.newHttpClient()
                    .send(resume, HttpResponse.BodyHandlers.ofInputStream())
                    .body())) {
                assertThat(events.until("session.deleted").stream()
                                .map(event -> event.at("/properties/n").asLong()))
                        .containsExactlyElementsOf(
                                LongStream.rangeClosed(received, 300).boxed().toList());
            }
        }
    }
}
