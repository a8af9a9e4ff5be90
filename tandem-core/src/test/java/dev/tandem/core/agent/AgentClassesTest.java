package dev.tandem.core.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AgentClassesTest {
    private static final String TESTER = """
            ---
            description: Writes tests
            icon: 🧪
            color: #0A7
            model:
              claude: sonnet
              codex: big
            skills: [junit]
            ---
            Test the edges.
            """;

    @TempDir
    Path workspace;

    private AgentClasses load(String file, byte[] content) throws IOException {
        Files.writeString(
                Files.createDirectories(workspace.resolve(".tandem/skills/junit"))
                        .resolve("SKILL.md"),
                "Use JUnit.");
        Files.write(
                Files.createDirectories(workspace.resolve(".tandem/classes")).resolve(file), content);
        return AgentClasses.load(workspace);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void readsAFileAsWindowsSavesIt(String encoding) throws IOException {
        AgentClasses classes = load(
                "Tester.MD",
                ("\uFEFF" + TESTER.replace("\n", "\r\n").replace("color", "Colour"))
                        .getBytes(Charset.forName(encoding)));
        AgentClass tester = classes.get("TESTER");

        assertThat(classes.problems()).isEmpty();
        assertThat(List.of(tester.name(), tester.description(), tester.icon(), tester.color(), tester.instructions()))
                .containsExactly("tester", "Writes tests", "🧪", "#00aa77", "Test the edges.");
        assertThat(tester.model("codex")).contains("big");
        assertThat(tester.model("opencode")).isEmpty();
        assertThat(tester.skills()).extracting(Skill::instructions).containsExactly("Use JUnit.");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "color: url(x)|color is \"url(x)\"; expected #rrggbb",
                "color: #12345|color is \"#12345\"; expected #rrggbb",
                "skills: cooking|No skill is named 'cooking'; found [junit]",
                "model: --yolo|expected a model's name",
                "icon: a whole sentence of words|expected an emoji"
            })
    void aBrokenFileNamesItsLineAndHidesTheBuiltInClass(String line, String message) throws IOException {
        AgentClasses classes = load("scout.md", ("---\n" + line + "\n---\nLook.").getBytes(UTF_8));

        assertThat(classes.problems()).singleElement().matches(problem -> problem.isError() && problem.line() == 2);
        assertThatThrownBy(() -> classes.get("scout")).hasMessageContaining(message);
        assertThat(classes.get("builder").icon()).isEqualTo("🔨");
    }

    @Test
    void anUnknownKeyIsAWarning() throws IOException {
        AgentClasses classes = load("a.md", "---\nmodle: big\ncolor: Red\n---\n".getBytes(UTF_8));
        assertThat(classes.problems()).singleElement().asString().contains("'modle' is ignored");
        assertThat(classes.get("a").color()).isEqualTo("#dc2626");
    }
}
