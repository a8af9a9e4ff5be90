package dev.tandem.benchmarks.fleet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A script that speaks Claude Code's protocol. In each turn it starts a tool in a session of its own, and prints 20 to 60
 * deltas at 20 a second. Each says who printed it, its number and the time, and is then noted in a file of the script's.
 */
final class FakeAgent {
    private static final String SCRIPT = """
            #!/bin/bash
            exec 9<> <(:)
            me=$$-${EPOCHREALTIME/./} n=0
            while read -r _; do
              echo '{"type":"system","subtype":"init","session_id":"s","model":"m"}'
              setsid sleep 600 >/dev/null & tool=$!
              for ((i = 20 + RANDOM % 41; i > 0; i--)); do
                read -r -t 0.05 -u 9
                echo '{"type":"stream_event","event":{"delta":{"type":"text_delta","text":"'"$me $((++n)) ${EPOCHREALTIME/./}"'"}}}'
                echo -n . >> "../printed/$me"
              done
              kill $tool
              echo '{"type":"result","result":"'"$me 0 ${EPOCHREALTIME/./}"'"}'
            done
            """;

    private FakeAgent() {}

    static Path write(Path folder) throws IOException {
        Files.createDirectories(folder.resolve("printed"));
        Path program = Files.writeString(folder.resolve("stand-in"), SCRIPT);
        program.toFile().setExecutable(true);
        return program;
    }

    /** What a delta or a result says. A result's number is 0. */
    record Stamp(String process, int number, long micros) {
        static Stamp parse(String text) {
            String[] words = text.split(" ", 3);
            return new Stamp(words[0], Integer.parseInt(words[1]), Long.parseLong(words[2]));
        }
    }
}
