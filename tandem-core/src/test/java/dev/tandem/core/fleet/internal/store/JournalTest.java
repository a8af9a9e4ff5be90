package dev.tandem.core.fleet.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    private static final int MAX_BYTES = 64 << 10;

    @TempDir
    Path folder;

    private static void append(Journal journal, int count) throws IOException {
        for (int i = 0; i < count; i++) {
            long next = journal.head().lastSequence() + 1;
            journal.commit(
                    List.of(Json.object().put("seq", next).put("text", "é".repeat(50))),
                    next * 10,
                    Json.object().put("n", "at " + next / 7),
                    () -> {});
        }
    }

    private static List<Long> readAll(Journal journal) throws IOException {
        List<Long> numbers = new ArrayList<>();
        for (List<JsonNode> page = journal.read(0, 9);
                !page.isEmpty();
                page = journal.read(numbers.get(numbers.size() - 1), 9)) {
            page.forEach(event -> numbers.add(event.path("seq").asLong()));
        }
        return numbers;
    }

    @Test
    void aCommitTornAtAnyByteIsDroppedWholeWithItsOffset() throws IOException {
        try (Journal journal = new Journal(folder, MAX_BYTES)) {
            append(journal, 7);
        }
        Path file = Folders.list(folder).get(0);
        byte[] whole = Files.readAllBytes(file);
        for (int end = whole.length - 1; whole[end - 1] != '\n'; end--) {
            Files.write(file, Arrays.copyOf(whole, end));
            try (Journal journal = new Journal(folder, MAX_BYTES)) {
                assertThat(journal.head())
                        .isEqualTo(new Journal.Head(6, 60, Json.object().put("n", "at 0")));
                append(journal, 1);
            }
            assertThat(file).hasBinaryContent(whole);
        }
    }

    @Test
    void isBoundedAndKeepsItsStateAndNumbers() throws IOException {
        try (Journal journal = new Journal(folder, MAX_BYTES)) {
            append(journal, 1500);
        }
        assertThat(Folders.list(folder).stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum())
                .isBetween(MAX_BYTES / 2L, MAX_BYTES + 1000L);
        try (Journal journal = new Journal(folder, MAX_BYTES)) {
            assertThat(journal.head())
                    .isEqualTo(new Journal.Head(1500, 15_000, Json.object().put("n", "at 214")));
            append(journal, 100);
            List<Long> numbers = readAll(journal);
            assertThat(numbers)
                    .isEqualTo(
                            LongStream.rangeClosed(numbers.get(0), 1600).boxed().toList())
                    .hasSizeGreaterThan(200);
        }
    }

    @Test
    void aDamagedLineCostsOnlyItsOwnEvents() throws IOException {
        try (Journal journal = new Journal(folder, MAX_BYTES)) {
            append(journal, 3);
        }
        Path file = Folders.list(folder).get(0);
        Files.writeString(file, Files.readString(file).replace("\"seq\":2", "\0\0\0"));
        try (Journal journal = new Journal(folder, MAX_BYTES)) {
            assertThat(readAll(journal)).containsExactly(1L, 3L);
        }
    }
}
