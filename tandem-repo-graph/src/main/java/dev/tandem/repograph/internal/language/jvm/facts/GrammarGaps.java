package dev.tandem.repograph.internal.language.jvm.facts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the valid code that a grammar does not know, and over which it could lose a whole declaration. */
public final class GrammarGaps {
    /** The pattern is tried wherever the prefix starts. In its group, the replaced bytes (or else all) are changed. */
    private record Gap(String prefix, Pattern pattern, String replaced, char replacement) {
        static Gap blank(String prefix, String pattern) {
            return new Gap(prefix, Pattern.compile(pattern), "", ' ');
        }
    }

    private static final int MAX_GAP_BYTES = 500;

    public static final GrammarGaps JAVA = new GrammarGaps(
            // As in "Object @Nullable ... arguments".
            Gap.blank("@", "(@\\p{Alnum}*+) *+\\.\\.\\."), Gap.blank("import module ", "(?<![^\\n])([^;\\n]++)"));

    public static final GrammarGaps KOTLIN = new GrammarGaps(
            Gap.blank("fun interface ", "(fun)"),
            Gap.blank("..<", "..(<)"),
            Gap.blank("$$\"", "(..)"),
            // The body of a class is taken for a lambda that is passed to its delegate.
            Gap.blank(") : ", "\\) : [\\w.<>]++( by \\w++) \\{"),
            Gap.blank("object : ", "object : [\\w.<>]++( by \\w++) \\{"),
            // A binary number may not start with a zero.
            new Gap("0b", Pattern.compile("(?<!\\w)0(b)[01]"), "", 'x'),
            // A line break ends a class before its constructor.
            new Gap(
                    "class ",
                    Pattern.compile("class \\w++(?:<[^\\n{(]*>)?+((?:\\s++(?:@[\\w.:]++(?:\\([^\\n]*\\))?+"
                            + "|private|internal|protected|public|actual))*+\\s++)constructor\\b"),
                    "\n",
                    ' '));

    private final List<Gap> gaps;

    private GrammarGaps(Gap... gaps) {
        this.gaps = List.of(gaps);
    }

    public byte[] rewrite(byte[] utf8) {
        String text = new String(utf8, ISO_8859_1);
        byte[] rewritten = utf8.clone();
        for (Gap gap : gaps) {
            Matcher matcher = gap.pattern().matcher(text).useTransparentBounds(true);
            for (int at = text.indexOf(gap.prefix()); at >= 0; at = text.indexOf(gap.prefix(), at + 1)) {
                if (matcher.region(at, Math.min(text.length(), at + MAX_GAP_BYTES))
                        .lookingAt()) {
                    for (int i = matcher.start(1); i < matcher.end(1); i++) {
                        if (gap.replaced().isEmpty() || gap.replaced().indexOf(text.charAt(i)) >= 0) {
                            rewritten[i] = (byte) gap.replacement();
                        }
                    }
                }
            }
        }
        return Arrays.equals(rewritten, utf8) ? utf8 : rewritten;
    }
}
