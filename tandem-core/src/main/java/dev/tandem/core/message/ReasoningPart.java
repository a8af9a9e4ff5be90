package dev.tandem.core.message;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The model's reasoning. Stores and windows keep it unchanged and in its place, even when its text is empty. Only the
 * provider that wrote it reads its data, and that provider decides whether it may be sent again.
 */
public final class ReasoningPart implements Part {
    private final String text;
    private final String format;
    private final String data;

    private ReasoningPart(String text, String format, String data) {
        this.text = Objects.requireNonNull(text, "text");
        this.format = Objects.requireNonNull(format, "format");
        this.data = Objects.requireNonNull(data, "data");
    }

    public static ReasoningPart of(String text, String format, String data) {
        return new ReasoningPart(text, format, data);
    }

    /** What a person may read of it. May be empty. */
    public String text() {
        return text;
    }

    /** Who can read {@link #data}, and in which version, such as {@code anthropic/1}. */
    public String format() {
        return format;
    }

    /** Signatures, encrypted content and the like. May be empty. */
    public String data() {
        return data;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ReasoningPart that
                && text.equals(that.text)
                && format.equals(that.format)
                && data.equals(that.data);
    }

    @Override
    public int hashCode() {
        return Objects.hash(text, format, data);
    }

    @Override
    public String toString() {
        return "reasoning: " + text;
    }
}
