package dev.tandem.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.engine.support.TextInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLimitsTest {
    @Test
    void textInput(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("task"), "x".repeat(16 << 20));
        assertThat(TextInput.fromFile(file).length()).isEqualTo(16 << 20);

        Files.writeString(file, "x".repeat((16 << 20) + 1));
        assertThatThrownBy(() -> TextInput.fromFile(file)).hasMessageContaining("more than 16 MiB");
    }
}
