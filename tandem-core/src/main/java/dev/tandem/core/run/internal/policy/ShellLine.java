package dev.tandem.core.run.internal.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a shell command into the simple commands that it chains, so that each must be allowed by itself.
 *
 * <p>Only a small part of the shell's language is understood: words, quotes, plain variables, comments, the separators
 * {@code ; & |} and newline, and redirections that merge or discard output. Anything else, such as a substitution, a
 * here-document or a redirection to a file, can run or write what no pattern foresaw. It makes the line opaque: no
 * pattern but {@code *}, or the very same text, allows it. Patterns that deny are tried on every fragment.
 */
final class ShellLine {
    private static final Pattern HARMLESS_REDIRECT =
            Pattern.compile("(>&[12]|&?>>? ?/dev/null|< ?/dev/null)(?=[ \\t\\n;&|]|\\z)");
    private static final Pattern FRAGMENT_BREAK = Pattern.compile("[;&|\\n()`{}]");
    private static final Pattern LEAD_IN = Pattern.compile(
            "\\w+=.*|-.*|\\d+[smh]?|!|if|then|elif|else|while|until|do|time|command|builtin|exec|eval|env|sudo|nice|nohup|timeout|xargs|(ba|z)?sh");

    private final String line;
    private final List<String> commands = new ArrayList<>();
    private final StringBuilder current = new StringBuilder();
    private boolean opaque;

    private ShellLine(String line) {
        this.line = line;
    }

    static List<Subject> subjects(String line) {
        ShellLine parsed = new ShellLine(line);
        parsed.split();
        List<String> pieces = new ArrayList<>(parsed.commands);
        if (parsed.opaque) {
            FRAGMENT_BREAK
                    .splitAsStream(line)
                    .map(String::strip)
                    .filter(piece -> !piece.isEmpty())
                    .forEach(pieces::add);
        }
        if (pieces.isEmpty()) {
            return List.of(Subject.of(line));
        }
        return pieces.stream()
                .<Subject>map(piece -> new Subject.Words(
                        parsed.opaque ? List.of() : List.of(piece), List.of(piece, bare(piece), bareOnWindows(piece))))
                .toList();
    }

    private void split() {
        Matcher redirect = HARMLESS_REDIRECT.matcher(line);
        boolean wordStart = true;
        for (int i = 0; i < line.length(); ) {
            char c = line.charAt(i);
            int next = i + 1;
            if (line.startsWith("\\\n", i)) {
                i += 2;
                continue;
            } else if (c == '#' && wordStart) {
                next = line.indexOf('\n', i) < 0 ? line.length() : line.indexOf('\n', i);
            } else if ("<>&".indexOf(c) >= 0
                    && redirect.region(i, line.length()).lookingAt()) {
                dropDescriptor();
                next = redirect.end();
            } else if (";&|\n".indexOf(c) >= 0) {
                endCommand();
            } else if (c == ' ' || c == '\t') {
                current.append(wordStart ? "" : " ");
            } else {
                next = endOfToken(i);
                current.append(line, i, next);
            }
            wordStart = " \t;&|\n".indexOf(c) >= 0;
            i = next;
        }
        endCommand();
    }

    /** The 2 of {@code 2>&1} is no argument. */
    private void dropDescriptor() {
        int last = current.length() - 1;
        if (last > 0
                && current.charAt(last - 1) == ' '
                && (current.charAt(last) == '1' || current.charAt(last) == '2')) {
            current.setLength(last - 1);
        }
    }

    private int endOfToken(int start) {
        char c = line.charAt(start);
        if (c == '\\') {
            return Math.min(line.length(), start + 2);
        }
        if (c != '\'' && c != '"') {
            opaque |= "<>()".indexOf(c) >= 0 || expands(start) || line.startsWith("$'", start);
            return start + 1;
        }
        for (int i = start + 1; i < line.length(); i++) {
            if (line.charAt(i) == c) {
                return i + 1;
            }
            if (c == '"') {
                opaque |= expands(i);
                i += line.charAt(i) == '\\' ? 1 : 0;
            }
        }
        opaque = true;
        return line.length();
    }

    /** The shell joins continued lines first, so a backslash after a dollar may hide any of the others. */
    private boolean expands(int at) {
        return line.charAt(at) == '`'
                || line.startsWith("$(", at)
                || line.startsWith("${", at)
                || line.startsWith("$[", at)
                || line.startsWith("$\\\n", at);
    }

    private void endCommand() {
        if (!current.toString().isBlank()) {
            commands.add(current.toString().trim());
        }
        current.setLength(0);
    }

    /** As {@link #bare}, where the program is written like {@code 'C:\tools\git.exe'}. */
    private static String bareOnWindows(String command) {
        return bare(command.replace('\\', '/')).replaceFirst("(?i)^(\\S+)\\.(exe|cmd|bat)(?= |\\z)", "$1");
    }

    /** The command without quotes, assignments, wrappers such as {@code sudo}, or its program's folder. */
    private static String bare(String command) {
        List<String> words = Arrays.stream(command.replaceAll("[\"'\\\\]", "").split("\\s+", -1))
                .dropWhile(word -> LEAD_IN.matcher(word).matches())
                .toList();
        String text = String.join(" ", words);
        return words.isEmpty() ? text : text.substring(words.get(0).lastIndexOf('/') + 1);
    }
}
