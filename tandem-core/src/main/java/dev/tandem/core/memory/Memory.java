package dev.tandem.core.memory;

import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A fact that outlives the conversation in which it came up. Immutable. */
public final class Memory {
    private final String id;
    private final MemoryScope scope;
    private final String text;
    private final Instant created;

    private Memory(String id, MemoryScope scope, String text, Instant created) {
        this.id = Objects.requireNonNull(id, "id");
        this.scope = Objects.requireNonNull(scope, "scope");
        this.text = Objects.requireNonNull(text, "text");
        this.created = Objects.requireNonNull(created, "created");
    }

    public static Memory of(String id, MemoryScope scope, String text, Instant created) {
        return new Memory(id, scope, text, created);
    }

    public String id() {
        return id;
    }

    public MemoryScope scope() {
        return scope;
    }

    public String text() {
        return text;
    }

    public Instant created() {
        return created;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Memory that
                && id.equals(that.id)
                && scope.equals(that.scope)
                && text.equals(that.text)
                && created.equals(that.created);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, scope, text, created);
    }

    @Override
    public String toString() {
        return scope + " " + id + ": " + text;
    }
}
