package dev.tandem.core.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AgentLimitsTest {
    @TempDir
    Path folder;

    private String errors() {
        return Agents.builder().folder(folder).build().problems().stream()
                .filter(Problem::isError)
                .toList()
                .toString();
    }

    private String errors(String frontMatter) throws IOException {
        Files.writeString(folder.resolve("a.md"), "---\n" + frontMatter + "\n---\n");
        return errors();
    }

    @Test
    void fileSize() throws IOException {
        Files.writeString(folder.resolve("a.md"), "x".repeat(1 << 20));
        assertThat(errors()).isEqualTo("[]");

        Files.writeString(folder.resolve("a.md"), "x".repeat((1 << 20) + 1));
        assertThat(errors()).contains("1 MiB");
    }

    @Test
    void aliases() throws IOException {
        assertThat(errors("a: &a [x]\nb: [" + "*a, ".repeat(50) + "]")).isEqualTo("[]");
        assertThat(errors("a: &a [x]\nb: [" + "*a, ".repeat(51) + "]")).contains("50 aliases");
    }

    @Test
    void names() throws IOException {
        assertThat(errors("name: " + "n".repeat(200))).isEqualTo("[]");
        assertThat(errors("name: " + "n".repeat(201))).contains("200 characters");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "NTFS allows a file only 1,024 names")
    void search() throws IOException {
        Path deepest = Files.createDirectories(folder.resolve("d/".repeat(8)));
        assertThat(errors()).isEqualTo("[]");
        Files.createDirectory(deepest.resolve("d"));
        assertThat(errors()).contains("more than 8 folders deep");

        Path file = Files.createFile(folder.resolve("file"));
        for (int i = 0; i < 50_000; i++) {
            Files.createLink(folder.resolve("" + i), file);
        }
        assertThat(errors()).contains("the limit of 50000 files");
    }
}
