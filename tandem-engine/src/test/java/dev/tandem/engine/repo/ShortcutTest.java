package dev.tandem.engine.repo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.engine.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortcutTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(strings = {"bundle tax rate --repo %s", "bundle --json tax --repo %s rate", "index --repo %s/none"})
    void answersAsPicocliDoes(String line) throws IOException {
        Files.writeString(root.resolve("tax.py"), "def tax_rate():\n    return 0.2\n");
        String[] plain = words(line);
        String[] flagged = words(line + " --no-cache");

        assertThat(Shortcut.of(plain)).isPresent();
        assertThat(Shortcut.of(flagged)).isEmpty();
        assertThat(run(plain)).containsAnyOf("tax.py", "does not exist").isEqualTo(run(flagged));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "bundle",
                "bundle -",
                "bundle a -h",
                "index a",
                "index --repo",
                "index --repo --json",
                "index --json --json",
                "search a"
            })
    void leavesEverythingElseToIt(String line) {
        assertThat(Shortcut.of(words(line))).isEmpty();
    }

    private String[] words(String line) {
        return Arrays.stream(line.split(" ", -1))
                .map(word -> word.replace("%s", root.toString()))
                .toArray(String[]::new);
    }

    private static String run(String... arguments) {
        StringWriter all = new StringWriter();
        return Main.run(new PrintWriter(all), new PrintWriter(all), arguments) + " " + all;
    }
}
