package dev.tandem.core.message;

import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An image from the user. */
public final class ImagePart implements Part {
    private final String mediaType;
    private final byte[] bytes;

    private ImagePart(String mediaType, byte[] bytes) {
        this.mediaType = mediaType.toLowerCase(Locale.ROOT);
        this.bytes = bytes.clone();
        if (!this.mediaType.startsWith("image/")) {
            throw new IllegalArgumentException("Expected a media type such as image/png, not '" + mediaType + "'");
        }
    }

    public static ImagePart of(String mediaType, byte[] bytes) {
        return new ImagePart(mediaType, bytes);
    }

    public String mediaType() {
        return mediaType;
    }

    /** A copy of the image file's bytes. */
    public byte[] bytes() {
        return bytes.clone();
    }

    public String base64() {
        return Base64.getEncoder().encodeToString(bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ImagePart that && mediaType.equals(that.mediaType) && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return 31 * mediaType.hashCode() + Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return "[%s, %d bytes]".formatted(mediaType, bytes.length);
    }
}
