package dev.tandem.repograph.internal.language;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes long programs. */
public final class Numbered {
    private Numbered() {}

    /** The template many times, with its number for each {@code #} and the next for each {@code @}. */
    public static String numbered(int times, String template) {
        return IntStream.range(0, times)
                .mapToObj(i -> template.replace("#", "" + i).replace("@", "" + (i + 1)))
                .collect(Collectors.joining());
    }
}
