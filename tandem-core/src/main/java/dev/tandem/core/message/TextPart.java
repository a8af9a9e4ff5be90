package dev.tandem.core.message;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Text from the user or the model. */
public final class TextPart implements Part {
    private final String text;

    private TextPart(String text) {
        this.text = Objects.requireNonNull(text, "text");
    }

    public static TextPart of(String text) {
        return new TextPart(text);
    }

    public String text() {
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TextPart that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
