package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** Splits server-sent events from bytes that arrive in any pieces. All three APIs name an event inside its data. */
final class EventDecoder {
    private static final String DATA = "data:";

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final List<String> data = new ArrayList<>();
    private boolean afterCarriageReturn;

    /** The data of each event that these bytes complete. */
    List<String> accept(byte[] bytes) {
        List<String> events = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < bytes.length; i++) {
            byte b = bytes[i];
            if (b == '\r' || b == '\n') {
                if (b == '\r' || !afterCarriageReturn) {
                    line.write(bytes, start, i - start);
                    endLine(events);
                }
                start = i + 1;
            }
            afterCarriageReturn = b == '\r';
        }
        line.write(bytes, start, bytes.length - start);
        return events;
    }

    /** The last event, if the stream ended without the blank line after it. It may be torn. */
    List<String> finish() {
        List<String> events = new ArrayList<>();
        endLine(events);
        endLine(events);
        return events;
    }

    private void endLine(List<String> events) {
        String text = line.toString(UTF_8);
        line.reset();
        int from = text.startsWith("\uFEFF") ? 1 : 0;
        if (text.startsWith(DATA, from)) {
            data.add(text.substring(from + DATA.length()).strip());
        } else if (text.isEmpty() && !data.isEmpty()) {
            events.add(data.size() == 1 ? data.get(0) : String.join("\n", data));
            data.clear();
        }
    }
}
