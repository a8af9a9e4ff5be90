package dev.tandem.engine.support;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.StateFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What clients attach to sessions and memories, and the libraries have no place for. Each note is a JSON file with a
 * {@code version}, named for its id.
 */
public final class Notes {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final int VERSION = 1;
    private static final String SUFFIX = ".json";

    private final Path folder;

    /** The folder is made when the first note is put. */
    public Notes(Path folder) {
        this.folder = folder;
        AtomicFiles.removeAbandonedDrafts(folder);
    }

    /** Ids that differ in letter case alone must not share a file on any system. */
    private Path file(String id) {
        return folder.resolve(HexFormat.of().formatHex(id.getBytes(UTF_8)) + SUFFIX);
    }

    /**
     * Reads a note.
     *
     * @throws IllegalStateException if it is damaged, or of a later version. It may hold restrictions, so it is never passed over.
     */
    public Optional<ObjectNode> find(String id) {
        Path file = file(id);
        try {
            if (JSON.readTree(Files.readAllBytes(file)) instanceof ObjectNode note
                    && note.path("version").asInt() == VERSION) {
                note.remove("version");
                return Optional.of(note);
            }
            throw new IllegalStateException("%s is not a note of version %s".formatted(file, VERSION));
        } catch (NoSuchFileException none) {
            return Optional.empty();
        } catch (IOException e) {
            throw new IllegalStateException("Cannot read %s: %s".formatted(file, e.getMessage()), e);
        }
    }

    public List<String> ids() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> folder.relativize(file).toString())
                    .filter(name -> name.matches("([0-9a-f]{2})+\\.json"))
                    .map(name -> new String(HexFormat.of().parseHex(name, 0, name.length() - SUFFIX.length()), UTF_8))
                    .toList();
        } catch (NoSuchFileException noNotesYet) {
            return List.of();
        }
    }

    public void put(String id, ObjectNode note) throws IOException {
        StateFolders.create(Folders.parent(folder));
        Folders.createPrivate(folder);
        AtomicFiles.replace(
                file(id),
                JSON.writeValueAsBytes(
                        JSON.createObjectNode().put("version", VERSION).setAll(note)),
                DURABLE);
    }

    public void delete(String id) throws IOException {
        Files.deleteIfExists(file(id));
    }
}
