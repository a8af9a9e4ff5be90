package dev.tandem.core.run;

import static dev.tandem.core.run.Direct.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolLimitsTest {
    @TempDir
    Path root;

    private String output(String tool, Object... arguments) throws InterruptedException {
        try (Tandem tandem = Direct.in(root).build()) {
            return tandem.execute(tool, json(arguments)).output();
        }
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(root.resolve(name), text);
    }

    @Test
    void fileSize() throws Exception {
        String largest = "x".repeat(16 << 20);
        write("largest", largest);
        write("larger", largest + "x");

        assertThat(output("read", "path", "largest")).startsWith("1\txxx");
        assertThat(output("read", "path", "larger")).contains("the limit is 16 MB");
        assertThat(output("grep", "pattern", "x")).contains("largest:1").doesNotContain("larger:1");
    }

    @Test
    void page() throws Exception {
        write("long", "x\n".repeat(2001));
        write("wide", "x".repeat(2001));

        assertThat(output("read", "path", "long")).contains("[Lines 1 to 2000 of 2001.");
        assertThat(output("read", "path", "wide").chars().filter(c -> c == 'x')).hasSize(2000);
    }

    @Test
    void results() throws Exception {
        for (int i = 0; i < 201; i++) {
            write("f" + i, "x");
        }

        assertThat(output("glob", "pattern", "f*")).hasLineCount(200 + 1).contains("[1 more files.");
        assertThat(output("grep", "pattern", "x")).hasLineCount(200 + 1).contains("more matches");
    }

    @Test
    void patterns() throws Exception {
        assertThat(output("grep", "pattern", ".".repeat(2000))).isEqualTo("No lines match.");
        assertThat(output("grep", "pattern", ".".repeat(2001))).contains("too large");
        assertThat(output("grep", "pattern", "(a{10}){50}")).isEqualTo("No lines match.");
        assertThat(output("grep", "pattern", "(a{%s}){100}".formatted(20_000 / 100 + 1)))
                .contains("too large");
    }

    @Test
    void command() throws Exception {
        String longest = "echo fine #".concat("x".repeat(100_000)).substring(0, 100_000);

        assertThat(output("bash", "command", longest)).isEqualTo("fine\n");
        assertThat(output("bash", "command", longest + "x")).contains("at most 100000 bytes");
    }

    @Test
    void commandTime() throws Exception {
        assertThat(output("bash", "command", "sleep 900", "timeout_seconds", 1)).contains("1 s");
    }

    @Test
    void arguments() throws Exception {
        try (Tandem tandem = Direct.in(root).build()) {
            assertThat(tandem.execute("read", "{\"path\":" + "[".repeat(100_000))
                            .output())
                    .contains("nesting depth", "1000");
        }
    }
}
