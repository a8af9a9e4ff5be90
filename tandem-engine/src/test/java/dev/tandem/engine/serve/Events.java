package dev.tandem.engine.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A reader of server-sent events. */
public final class Events implements AutoCloseable {
    private static final JsonNode END = MissingNode.getInstance();

    private final InputStream body;
    private final BlockingQueue<JsonNode> queue = new LinkedBlockingQueue<>();

    /** Each event gets its frame's id as {@code frameId}. */
    public Events(InputStream body) {
        this.body = body;
        Thread reader = new Thread(this::read);
        reader.setDaemon(true);
        reader.start();
    }

    private void read() {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(body, UTF_8))) {
            String id = "";
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("data: ")) {
                    queue.add(((ObjectNode) Served.JSON.readTree(line.substring(6))).put("frameId", id));
                }
                id = line.startsWith("id: ") ? line.substring(4) : "";
            }
        } catch (IOException closed) {
            // The end is reported below.
        }
        queue.add(END);
    }

    private JsonNode next() throws InterruptedException {
        return Objects.requireNonNull(queue.poll(Sandbox.PATIENCE.toSeconds(), TimeUnit.SECONDS), "No event came");
    }

    /** The next events, up to and including one of this type. */
    public List<JsonNode> until(String type) throws InterruptedException {
        List<JsonNode> events = new ArrayList<>();
        do {
            events.add(next());
            assertThat(events).as("the events before %s", type).doesNotContain(END);
        } while (!last(events).path("type").asText().equals(type));
        return events;
    }

    /** The properties of the next event of this type. */
    JsonNode await(String type) throws InterruptedException {
        return last(until(type)).path("properties");
    }

    List<JsonNode> untilEnd() throws InterruptedException {
        List<JsonNode> events = new ArrayList<>();
        for (JsonNode event = next(); !event.isMissingNode(); event = next()) {
            events.add(event);
        }
        return events;
    }

    static JsonNode last(List<JsonNode> events) {
        return events.get(events.size() - 1);
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
