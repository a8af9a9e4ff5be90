package dev.tandem.benchmarks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;

/** A file as the fuzzer writes it: its name on the first line, and then its text. */
record Input(String name, String text) {
    static Input of(byte[] data) {
        String[] parts = new String(data, UTF_8).replace('\r', '\n').split("\n", 2);
        return new Input(parts[0], parts.length > 1 ? parts[1] : "");
    }

    /** Seeds that are written with single quotes, which read better in Java. */
    static List<String> json(String... seeds) {
        return Stream.of(seeds).map(seed -> seed.replace('\'', '"')).toList();
    }

    byte[] utf8() {
        return text.getBytes(UTF_8);
    }
}
