package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the data of server-sent events. All three APIs name an event inside its data. */
final class ServerSentEvents {
    private final BufferedReader lines;

    ServerSentEvents(InputStream stream) {
        this.lines = new BufferedReader(new InputStreamReader(stream, UTF_8));
    }

    /** The next event's data, or null at the end. The last event may be incomplete. */
    @Nullable
    String next() throws IOException {
        List<String> data = new ArrayList<>();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith("data:") || line.startsWith("\uFEFFdata:")) {
                data.add(line.substring(line.indexOf(':') + 1).strip());
            } else if (line.isEmpty() && !data.isEmpty()) {
                break;
            }
        }
        return data.isEmpty() ? null : String.join("\n", data);
    }
}
