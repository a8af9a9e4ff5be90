package dev.tandem.core.change.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.change.ChangeRecords;
import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sample of version 1, which every later release must read. */
class StoredChangesTest {
    @TempDir
    Path folder;

    private Path manifest;

    @BeforeEach
    void copySample() throws Exception {
        Path sample = Path.of(getClass().getResource("/stored/changes-1").toURI());
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(sample.relativize(file)));
            }
        }
        manifest = Folders.list(folder).get(0).resolve("changes.json");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The sample holds POSIX paths")
    void theSampleIsReadAndWrittenAgainAsItWas() throws IOException {
        String text = Files.readString(manifest);
        ChangeFolder stored = new ChangeFolder(folder, "s");
        ChangeSet changes = stored.read().orElseThrow();
        stored.delete();
        stored.write("run_1", changes);

        assertThat(changes.files()).containsExactly("big.bin", "café.txt", "link");
        assertThat(changes.diff())
                .contains("# big.bin was created", "new mode 100755", "-one\n+two\n", "mode 120000", "-target");
        assertThat(Files.readString(manifest)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version":1 | "version":2 | has version 2, and this release reads version 1
            "files"     | "flies"     | changes.json is damaged
            "big.bin"   | "../big"    | ../big is not in /shop
            "id":"2c8b  | "id":"ffff  | the saved copy is damaged
            """)
    void aDamagedOrLaterRecordIsRefusedByName(String part, String replacement, String cause) throws IOException {
        Files.writeString(manifest, Files.readString(manifest).replace(part, replacement));

        assertThatThrownBy(() -> ChangeRecords.in(folder).find("s")).hasMessageContainingAll("session 's'", cause);
    }
}
