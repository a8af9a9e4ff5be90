package dev.tandem.core.internal.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceLimitsTest {
    @TempDir
    Path root;

    @Test
    void ignoreFileSize() throws IOException {
        Files.createFile(root.resolve("a"));
        String rules = "a\n" + "#".repeat((1 << 20) - 2);

        Files.writeString(root.resolve(".gitignore"), rules);
        assertThat(Workspace.at(root).list()).extracting(Entry::path).doesNotContain("a");
        Files.writeString(root.resolve(".gitignore"), rules + "#");
        assertThat(Workspace.at(root).list()).extracting(Entry::path).contains("a");
    }

    @Test
    void links() throws IOException {
        for (int i = 1; i <= 41; i++) {
            Files.createSymbolicLink(root.resolve("link" + i), Path.of("link" + (i - 1)));
        }
        Workspace workspace = Workspace.at(root);

        assertThat(workspace.confine("link" + 40)).hasFileName("link0");
        assertThatThrownBy(() -> workspace.confine("link41")).hasMessageContaining("loop of links");
    }
}
