package dev.tandem.repograph.internal.search;

import dev.tandem.repograph.MatchedLine;
import dev.tandem.repograph.internal.result.FoundLine;
import dev.tandem.repograph.internal.text.SourceText;
import java.util.Locale;
import java.util.stream.IntStream;

/** A text to find as it is written. One without capitals fits any letter case. */
final class ExactText {
    private final String text;
    private final boolean anyCase;

    ExactText(String text) {
        this.text = text;
        anyCase = text.equals(text.toLowerCase(Locale.ROOT));
    }

    boolean isIn(String line) {
        return offsetIn(line) >= 0;
    }

    private int offsetIn(String line) {
        return Math.min(line.length(), (anyCase ? line.toLowerCase(Locale.ROOT) : line).indexOf(text));
    }

    /** The numbers of the lines that have the text, found as they are asked for. */
    IntStream linesOf(SourceText source) {
        return IntStream.rangeClosed(1, source.lineCount()).filter(line -> isIn(source.line(line)));
    }

    MatchedLine quote(String path, SourceText source, int number) {
        String line = source.line(number);
        return new FoundLine(path, number, SourceText.excerpt(line, offsetIn(line)));
    }
}
