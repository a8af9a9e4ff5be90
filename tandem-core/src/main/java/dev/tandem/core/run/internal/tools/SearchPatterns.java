package dev.tandem.core.run.internal.tools;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.function.Predicate;

/** Compiles the globs and regular expressions that a model writes. Matching takes linear time, whatever they are. */
final class SearchPatterns {
    private static final int MAX_CHARS = 2000;

    /** RE2 copies a repeated group, so nested counts multiply the size of the program. */
    private static final long MAX_COPIES = 20_000;

    private static final Pattern COUNT = Pattern.compile("(\\))?\\{(\\d{1,4})(?:,(\\d{0,4}))?\\}");

    private SearchPatterns() {}

    /** Whether a line holds a match. */
    static Predicate<String> regex(String expression, boolean ignoreCase) {
        if (!ignoreCase && expression.chars().noneMatch(c -> "\\.+*?()|[]{}^$".indexOf(c) >= 0)) {
            return line -> line.contains(expression);
        }
        Pattern pattern = compile(expression, ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
        return line -> pattern.matcher(line).find();
    }

    /** Whether a relative path matches. A glob without a slash matches a name at any depth. */
    static Predicate<String> glob(String given) {
        String glob = given.startsWith("./") ? given.substring(2) : given;
        StringBuilder regex = new StringBuilder(given.contains("/") ? "" : "(?:.*/)?");
        int braces = 0;
        for (int i = 0; i < glob.length(); ) {
            int c = glob.codePointAt(i);
            int next = i + Character.charCount(c);
            if (glob.startsWith("**", i)) {
                boolean folders = glob.startsWith("**/", i);
                regex.append(folders ? "(?:.*/)?" : ".*");
                next = i + (folders ? 3 : 2);
            } else if (c == '[' && glob.indexOf(']', i + 2) > 0) {
                next = glob.indexOf(']', i + 2) + 1;
                // Web frameworks name folders like [id], so the brackets also stand for themselves.
                String set = glob.substring(i, next);
                regex.append("(?:")
                        .append(set.replace("[!", "[^"))
                        .append('|')
                        .append(Pattern.quote(set))
                        .append(')');
            } else {
                regex.append(
                        switch (c) {
                            case '*' -> "[^/]*";
                            case '?' -> "[^/]";
                            case '{' -> "(?:";
                            case ',' -> braces > 0 ? "|" : ",";
                            case '}' -> braces > 0 ? ")" : "\\}";
                            default -> Pattern.quote(Character.toString(c));
                        });
                braces = Math.max(0, braces + (c == '{' ? 1 : c == '}' ? -1 : 0));
            }
            i = next;
        }
        return compile(regex.toString(), Pattern.DOTALL)::matches;
    }

    private static Pattern compile(String expression, int flags) {
        if (expression.length() > MAX_CHARS || copies(expression) > MAX_COPIES) {
            throw new IllegalArgumentException("The pattern is too large. Use a shorter one, with smaller counts.");
        }
        try {
            return Pattern.compile(expression, flags);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "Invalid pattern: %s. The syntax is RE2's, without look-around or back-references."
                            .formatted(e.getMessage()),
                    e);
        }
    }

    private static double copies(String expression) {
        double groups = 1;
        double single = 1;
        for (var count = COUNT.matcher(expression); count.find(); ) {
            String most = count.group(3) == null || count.group(3).isEmpty() ? count.group(2) : count.group(3);
            int times = Math.max(1, Integer.parseInt(most));
            if (count.group(1) == null) {
                single = Math.max(single, times);
            } else {
                groups *= times;
            }
        }
        return groups * single;
    }
}
