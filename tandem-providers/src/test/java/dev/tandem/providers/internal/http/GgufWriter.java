package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Writes version 3 of GGUF, the file format of llama.cpp and Ollama, with 32-bit weights. */
final class GgufWriter {
    private static final int UINT32 = 4;
    private static final int INT32 = 5;
    private static final int FLOAT32 = 6;
    private static final int BOOL = 7;
    private static final int STRING = 8;
    private static final int ARRAY = 9;
    private static final int ALIGNMENT = 32;

    private final ByteBuffer out = ByteBuffer.allocate(32 << 20).order(ByteOrder.LITTLE_ENDIAN);

    private GgufWriter() {}

    /** A tensor with one row is a vector. Each tensor's size must be a multiple of the alignment. */
    static void write(Path file, Map<String, Object> metadata, Map<String, float[][]> tensors) throws IOException {
        GgufWriter writer = new GgufWriter();
        ByteBuffer out = writer.out;
        out.put("GGUF".getBytes(UTF_8)).putInt(3).putLong(tensors.size()).putLong(metadata.size());
        metadata.forEach((key, value) -> {
            writer.value(key);
            out.putInt(typeOf(value));
            writer.value(value);
        });
        long offset = 0;
        for (Map.Entry<String, float[][]> tensor : tensors.entrySet()) {
            float[][] rows = tensor.getValue();
            writer.value(tensor.getKey());
            out.putInt(rows.length == 1 ? 1 : 2).putLong(rows[0].length);
            if (rows.length > 1) {
                out.putLong(rows.length);
            }
            out.putInt(0).putLong(offset);
            offset += (long) Float.BYTES * rows.length * rows[0].length;
        }
        out.position((out.position() + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
        for (float[][] rows : tensors.values()) {
            for (float[] row : rows) {
                for (float weight : row) {
                    out.putFloat(weight);
                }
            }
        }
        byte[] bytes = new byte[out.position()];
        out.get(0, bytes);
        Files.write(file, bytes);
    }

    private static int typeOf(Object value) {
        return value instanceof List
                ? ARRAY
                : Map.of(Integer.class, UINT32, Float.class, FLOAT32, Boolean.class, BOOL, String.class, STRING)
                        .get(value.getClass());
    }

    private void value(Object value) {
        if (value instanceof List<?> items) {
            out.putInt(items.get(0) instanceof String ? STRING : INT32).putLong(items.size());
            items.forEach(this::value);
        } else if (value instanceof String text) {
            byte[] bytes = text.getBytes(UTF_8);
            out.putLong(bytes.length).put(bytes);
        } else if (value instanceof Integer number) {
            out.putInt(number);
        } else if (value instanceof Float number) {
            out.putFloat(number);
        } else {
            out.put((byte) ((Boolean) value ? 1 : 0));
        }
    }
}
