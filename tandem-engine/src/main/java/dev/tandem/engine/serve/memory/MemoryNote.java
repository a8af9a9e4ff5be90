package dev.tandem.engine.serve.memory;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the server stores beside a memory: its scope, and the labels that the library has no place for. */
record MemoryNote(String scopeKind, String scopeKey, Labels labels) {
    private static final int MAX_LABEL_BYTES = 16 << 10;

    record Labels(
            Optional<String> tier,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> tags,
            Optional<String> source,
            Optional<String> kind,
            Optional<String> classification,
            @JsonProperty("session_id") Optional<String> sessionId,
            @JsonProperty("run_id") Optional<String> runId) {
        static final Labels NONE = Json.convert(Json.object(), Labels.class);

        static Labels of(MemoryRequests.Put put) {
            return new Labels(
                            Optional.of(put.tier()),
                            put.tags(),
                            put.source(),
                            put.kind(),
                            put.classification(),
                            put.sessionId(),
                            put.runId())
                    .checkSize();
        }

        /** For a text that is put twice: its tags add up, and a label that is not given again stays. */
        Labels mergedWith(Labels earlier) {
            return new Labels(
                            tier,
                            Stream.concat(earlier.tags.stream(), tags.stream())
                                    .distinct()
                                    .toList(),
                            source.or(earlier::source),
                            kind.or(earlier::kind),
                            classification.or(earlier::classification),
                            sessionId.or(earlier::sessionId),
                            runId.or(earlier::runId))
                    .checkSize();
        }

        private Labels checkSize() {
            if (Json.bytes(this).length > MAX_LABEL_BYTES) {
                throw ApiException.invalid(
                        "A memory's tags and labels may take %s KB at most".formatted(MAX_LABEL_BYTES >> 10));
            }
            return this;
        }
    }

    static MemoryNote of(MemoryScope scope, Labels labels) {
        return new MemoryNote(scope.kind().name(), scope.key(), labels);
    }

    MemoryScope scope() {
        return MemoryScope.of(MemoryScope.Kind.valueOf(scopeKind), scopeKey);
    }
}
