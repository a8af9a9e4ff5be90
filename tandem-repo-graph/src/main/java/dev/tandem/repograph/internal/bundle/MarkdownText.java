package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.regex.Pattern;

/** Writes a repository's text into Markdown so that it stays text, whatever backticks or line breaks it holds. */
final class MarkdownText {
    private static final Pattern NOT_WORD = Pattern.compile("\\W");
    private static final int MIN_FENCE = 3;

    private MarkdownText() {}

    static String fenced(String path, String lines) {
        String fence = "`".repeat(Math.max(MIN_FENCE, longestBackticks(lines) + 1));
        return fence + NOT_WORD.matcher(RepoPaths.extension(path)).replaceAll("") + "\n" + lines + fence + "\n";
    }

    static String code(String text) {
        String ticks = "`".repeat(longestBackticks(text) + 1);
        String pad = ticks.length() > 1 ? " " : "";
        return ticks + pad + oneLine(text) + pad + ticks;
    }

    static String oneLine(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            boolean breaks = Character.isISOControl(chars[i]) || chars[i] == '\u2028' || chars[i] == '\u2029';
            chars[i] = breaks ? '?' : chars[i];
        }
        return new String(chars);
    }

    private static int longestBackticks(String text) {
        int longest = 0;
        int run = 0;
        for (int at = text.indexOf('`'), last = -1; at >= 0; last = at, at = text.indexOf('`', at + 1)) {
            run = at == last + 1 ? run + 1 : 1;
            longest = Math.max(longest, run);
        }
        return longest;
    }
}
