package dev.tandem.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartsAloneTest {
    @TempDir
    Path folder;

    private static List<String> printedBy(Consumer<PrintStream> example) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        example.accept(new PrintStream(out, true, UTF_8));
        return out.toString(UTF_8).lines().toList();
    }

    @Test
    void loadAgents() throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve(".tandem/agent")).resolve("docs.md"), "Write docs.");
        Files.writeString(
                Files.createDirectories(folder.resolve(".tandem/skill/ship")).resolve("SKILL.md"), "Tag it.");

        assertThat(printedBy(out -> LoadAgents.run(folder, out)))
                .containsExactly(
                        "Agents: [build, docs, explore, general, plan, reviewer]",
                        "Skills: [ship]",
                        "The reviewer may edit: false",
                        "Its rules: [deny bash(*), allow bash(git diff), allow bash(git diff *)]");
    }

    @Test
    void keepSessions() {
        assertThat(printedBy(out -> KeepSessions.run(folder, out)))
                .containsExactly(
                        "Original: [USER [Why is the query slow?], ASSISTANT [It lacks an index.]]",
                        "Fork: [USER [Why is the query slow?], ASSISTANT [It runs once for each row.]]");
    }

    @Test
    void rememberFacts() {
        assertThat(printedBy(RememberFacts::run))
                .containsExactly("When do we deploy? [Deploys go out on Tuesdays]", "What is the capital of Peru? []");
    }

    @Test
    void slideWindow() {
        List<String> printed = printedBy(SlideWindow::run);

        assertThat(printed).hasSizeBetween(4, 10).endsWith("The history still has 200 messages");
        assertThat(printed.get(0)).matches("Cut at turn \\d+: \\d+ messages \\(\\d+ omitted\\), \\d+ of 800 tokens.*");
    }
}
