package dev.tandem.core.memory;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Whose memories these are. Two scopes share nothing unless they have the same kind and exactly the same key. */
public final class MemoryScope {
    private static final int MAX_KEY_LENGTH = 4096;

    /** What a scope's key names. */
    public enum Kind {
        SESSION,
        PROJECT,
        USER
    }

    private final Kind kind;
    private final String key;

    private MemoryScope(Kind kind, String key) {
        if (key.isBlank() || key.length() > MAX_KEY_LENGTH) {
            throw new IllegalArgumentException(
                    "A scope's key must not be blank, or longer than " + MAX_KEY_LENGTH + " characters");
        }
        this.kind = Objects.requireNonNull(kind, "kind");
        this.key = key;
    }

    public static MemoryScope of(Kind kind, String key) {
        return new MemoryScope(kind, key);
    }

    public static MemoryScope session(String sessionId) {
        return new MemoryScope(Kind.SESSION, sessionId);
    }

    /** The key is any text that names the project, such as its path. */
    public static MemoryScope project(String key) {
        return new MemoryScope(Kind.PROJECT, key);
    }

    public static MemoryScope user(String key) {
        return new MemoryScope(Kind.USER, key);
    }

    public Kind kind() {
        return kind;
    }

    public String key() {
        return key;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MemoryScope that && kind == that.kind && key.equals(that.key);
    }

    @Override
    public int hashCode() {
        return 31 * kind.name().hashCode() + key.hashCode();
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + ":" + key;
    }
}
