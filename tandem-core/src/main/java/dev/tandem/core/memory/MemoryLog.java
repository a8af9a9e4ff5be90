package dev.tandem.core.memory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.internal.files.Digests;
import dev.tandem.core.internal.storage.LogLine;
import dev.tandem.core.internal.storage.RecordLog;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.memory.internal.Embedding;
import dev.tandem.core.memory.internal.MemoryIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One scope's file, and the only class that knows its records. The caller keeps other threads and processes out. */
final class MemoryLog implements RecordLog.Follower {
    private static final RecordLog.Format FORMAT = new RecordLog.Format("tandem-memory", 1);

    record Header(String format, int version, String scope, String key) {}

    record Text(String type, String id, String created, String text) {}

    record Vector(String type, String id, String model, String base64) {}

    private final MemoryScope scope;
    private final RecordLog log;
    private MemoryIndex index = new MemoryIndex();

    MemoryLog(MemoryScope scope, Path folder) {
        this.scope = scope;
        this.log = new RecordLog(folder.resolve(kind() + "-" + Digests.hex(scope.key(), 32) + ".jsonl"), FORMAT, this);
    }

    private String kind() {
        return scope.kind().name().toLowerCase(Locale.ROOT);
    }

    private Header header() {
        return new Header(FORMAT.name(), FORMAT.version(), kind(), scope.key());
    }

    @Override
    public void start(JsonNode json) {
        Header header = StoredJson.bind(json, Header.class);
        if (!header.scope().equals(kind()) || !header.key().equals(scope.key())) {
            throw new IllegalArgumentException("it belongs to another scope");
        }
        index = new MemoryIndex();
    }

    @Override
    public void accept(LogLine record) {
        apply(record.json());
    }

    private void apply(JsonNode record) {
        String type = record.path("type").asText();
        if (type.equals("memory")) {
            Text memory = StoredJson.bind(record, Text.class);
            index.add(Memory.of(memory.id(), scope, memory.text(), StoredJson.time(memory.created())));
        } else if (type.equals("vector")) {
            Vector vector = StoredJson.bind(record, Vector.class);
            index.embed(
                    vector.id(),
                    Embedding.of(vector.model(), Base64.getDecoder().decode(vector.base64())));
        } else {
            throw new IllegalArgumentException("it has the unknown type '" + type + "'");
        }
    }

    private static Record record(Memory memory) {
        return new Text("memory", memory.id(), memory.created().toString(), memory.text());
    }

    private static Record record(String id, Embedding embedding) {
        return new Vector("vector", id, embedding.model(), Base64.getEncoder().encodeToString(embedding.bytes()));
    }

    MemoryIndex current() throws IOException {
        try {
            log.catchUp();
        } catch (NoSuchFileException nothingYet) {
            index = new MemoryIndex();
        }
        return index;
    }

    Memory add(Memory memory) throws IOException {
        if (current().find(memory.id()).isEmpty()) {
            if (Files.exists(log.path())) {
                log.append(List.of(record(memory)));
            } else {
                log.rewrite(header(), List.of(record(memory)));
            }
        }
        return index.find(memory.id()).orElseThrow();
    }

    MemoryIndex embed(Map<String, Embedding> embeddings) throws IOException {
        MemoryIndex known = current();
        List<Record> records = embeddings.entrySet().stream()
                .filter(entry -> known.find(entry.getKey()).isPresent())
                .map(entry -> record(entry.getKey(), entry.getValue()))
                .toList();
        if (!records.isEmpty()) {
            log.append(records);
        }
        return index;
    }

    /** Rewrites the file, so that what is forgotten is gone from it. */
    boolean remove(String id) throws IOException {
        if (current().find(id).isEmpty()) {
            return false;
        }
        rewrite(index.items().stream()
                .filter(item -> !item.memory().id().equals(id))
                .toList());
        return true;
    }

    boolean delete() throws IOException {
        return log.delete();
    }

    private void rewrite(List<MemoryIndex.Item> items) throws IOException {
        List<Record> records = new ArrayList<>();
        for (MemoryIndex.Item item : items) {
            records.add(record(item.memory()));
            item.embedding()
                    .ifPresent(embedding -> records.add(record(item.memory().id(), embedding)));
        }
        log.rewrite(header(), records);
    }

    List<String> recover() throws IOException {
        try {
            current();
            return List.of();
        } catch (RecordLog.DamageException e) {
            index = new MemoryIndex();
            List<String> losses = log.salvage(record -> {
                if (!record.has("format")) {
                    apply(record);
                }
            });
            rewrite(index.items());
            return List.copyOf(losses);
        }
    }
}
