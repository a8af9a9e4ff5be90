package dev.tandem.repograph.internal.history;

import static dev.tandem.repograph.internal.language.Numbered.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.Repo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryLimitsTest {
    @Test
    void commits(@TempDir Path root) throws IOException {
        Repo repo = new Repo(root).git("init", "-q").git("symbolic-ref", "HEAD", "refs/heads/main");
        Path commits = Files.writeString(
                root.resolve(".git/commits"),
                numbered(5010, "commit refs/heads/main\ncommitter t <t> # +0000\ndata 0\n\n"));
        repo.run(new ProcessBuilder("git", "fast-import", "--quiet").redirectInput(commits.toFile()));

        assertThat(Checkout.of(Workspace.at(root)).orElseThrow().history(History.NONE).commits)
                .hasSize(5000);
    }
}
