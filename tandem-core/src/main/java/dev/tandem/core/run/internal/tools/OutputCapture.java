package dev.tandem.core.run.internal.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Keeps the first and last bytes of a stream of any length. */
final class OutputCapture {
    private final int half;
    private final ByteArrayOutputStream head = new ByteArrayOutputStream();
    private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
    private boolean gap;

    OutputCapture(int bytesAtEachEnd) {
        this.half = bytesAtEachEnd;
    }

    void readAll(InputStream in) {
        byte[] buffer = new byte[8192];
        try (in) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                add(buffer, count);
            }
        } catch (IOException e) {
            // The stream is closed when its process is killed. What came before is still wanted.
        }
    }

    private synchronized void add(byte[] bytes, int count) {
        (head.size() < half ? head : tail).write(bytes, 0, count);
        if (tail.size() > 2L * half) {
            byte[] kept = tail.toByteArray();
            tail.reset();
            tail.write(kept, kept.length - half, half);
            gap = true;
        }
    }

    synchronized String text() {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        all.writeBytes(head.toByteArray());
        all.writeBytes((gap ? "\n[…]\n" : "").getBytes(UTF_8));
        all.writeBytes(tail.toByteArray());
        return all.toString(UTF_8);
    }
}
