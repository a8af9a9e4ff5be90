package dev.tandem.providers.internal.cli;

import static dev.tandem.providers.internal.http.WireJson.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tandem.core.fleet.CliOutput;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.model.Usage;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Follows the file in which Codex keeps a thread. It is the only source of a single request's size, of the window, and
 * of the tool calls that Codex refused at once.
 */
final class CodexRollout {
    /** Codex shortens a command's output to well under this. Longer lines hold whole images. */
    private static final int MAX_LINE_BYTES = 256 << 10;

    /** Year, month, day, file. */
    private static final int DEPTH = 4;

    private final Optional<Path> sessions;
    private final String suffix;
    private final CodexRefusals refusals;
    private Optional<Path> file = Optional.empty();
    private long offset;
    private JsonNode latest = MissingNode.getInstance();
    private Usage spent = Usage.NONE;

    CodexRollout(CliRequest request, String threadId, CodexRefusals refusals) {
        this.refusals = refusals;
        Map<String, String> environment = request.environment();
        this.sessions = Optional.ofNullable(environment.get("CODEX_HOME"))
                .map(Path::of)
                .or(() -> Optional.ofNullable(environment.getOrDefault("HOME", environment.get("USERPROFILE")))
                        .map(home -> Path.of(home, ".codex")))
                .map(home -> request.agent().directory().resolve(home).resolve("sessions"));
        this.suffix = "-" + threadId + ".jsonl";
    }

    /** Reports the latest request, or that it is unknown. */
    void measure(CliOutput out) {
        try {
            if (file.isEmpty() && sessions.isPresent()) {
                file = find(sessions.get(), DEPTH);
            }
            if (file.isPresent()) {
                readOn(file.get());
            }
        } catch (IOException | UncheckedIOException unreadable) {
            latest = MissingNode.getInstance();
        }
        if (count(latest, "model_context_window") > 0) {
            out.contextWindow(count(latest, "model_context_window"));
        }
        out.contextUsed(count(latest.path("last_token_usage"), "input_tokens"));
    }

    Usage spentThisTurn() {
        return spent;
    }

    /** Searches the newest days first. */
    private Optional<Path> find(Path folder, int depth) throws IOException {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.sorted(Comparator.reverseOrder()).toList();
        }
        for (Path entry : entries) {
            Optional<Path> found = depth > 1 && Files.isDirectory(entry)
                    ? find(entry, depth - 1)
                    : Optional.of(entry).filter(path -> path.toString().endsWith(suffix));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private void readOn(Path path) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(path.toFile(), "r")) {
            in.seek(offset);
            long position = offset;
            byte[] line = new byte[MAX_LINE_BYTES];
            byte[] buffer = new byte[MAX_LINE_BYTES];
            for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
                for (int i = 0; i < count; i++) {
                    long length = position++ - offset;
                    if (buffer[i] == '\n') {
                        if (length <= MAX_LINE_BYTES) {
                            take(new String(line, 0, (int) length, UTF_8));
                        }
                        offset = position;
                    } else if (length < MAX_LINE_BYTES) {
                        line[(int) length] = buffer[i];
                    }
                }
            }
        }
    }

    private void take(String line) {
        if (!line.contains("event_msg") && !line.contains("_call_output")) {
            return;
        }
        JsonNode payload = LenientJson.parse(line).path("payload");
        String type = LenientJson.text(payload, "type");
        JsonNode info = payload.path("info");
        if (type.equals("task_started")) {
            spent = Usage.NONE;
            refusals.clear();
        } else if (type.endsWith("_call_output")) {
            refusals.readToolOutput(JsonRun.content(payload.path("output")));
        } else if (type.equals("token_count") && info.isObject()) {
            // The same count is written again when only the rate limits have changed.
            if (!info.path("total_token_usage").equals(latest.path("total_token_usage"))) {
                spent = spent.plus(usage(info.path("last_token_usage")));
            }
            latest = info;
        }
    }

    static Usage usage(JsonNode tokens) {
        return Usage.of(count(tokens, "input_tokens"), count(tokens, "output_tokens"))
                .withCache(count(tokens, "cached_input_tokens"), count(tokens, "cache_write_input_tokens"));
    }
}
