package dev.tandem.repograph.internal.language.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits SQL of any dialect into names and signs. Comments are dropped, and a value of any sort becomes {@code ?}. */
final class SqlTokens {
    /**
     * @param isName whether it is a word or a quoted name
     * @param isQuoted whether it is a name in quotes, which is never a keyword. Its text has no quotes
     */
    record Token(String text, boolean isName, boolean isQuoted, int line) {
        static final Token END = new Token("", false, 0);

        Token(String text, boolean isName, int line) {
            this(text, isName, false, line);
        }

        boolean is(String other) {
            return !isQuoted && text.equalsIgnoreCase(other);
        }

        boolean isOneOf(Set<String> lowerCase) {
            return !isQuoted && lowerCase.contains(text.toLowerCase(Locale.ROOT));
        }
    }

    private static final int MAX_NAME_CHARS = 128;
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*+");
    private static final Pattern QUOTED_NAME =
            Pattern.compile("`[^`\n]{1,128}+`|\"[\\p{L}\\p{N}_ $-]{1,128}+\"|\\[[\\p{L}_][\\p{L}\\p{N}_ ]{0,128}+]");
    /** A number, or a parameter in any library's spelling. */
    private static final Pattern VALUE = Pattern.compile("[#$]\\{[^{}]*+}|(?:::?|[@$%]|\\d)[\\w.]++");

    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$\\w{0,30}\\$");

    /** SQL Server ends a batch with this line. */
    private static final Pattern GO = Pattern.compile("(?im)GO[ \\t]*+$");

    /** In a dump of PostgreSQL, bare rows follow this, up to a line with a backslash and a dot. */
    private static final Pattern FROM_STDIN = Pattern.compile("(?i)FROM stdin;");

    final List<Token> tokens = new ArrayList<>();
    /** The line on which a string or comment opens and is never closed. */
    OptionalInt unclosed = OptionalInt.empty();

    private final String text;
    private final boolean backslashEscapes;

    /** Only MySQL quotes names so, and there any hash sign starts a comment. */
    private final boolean hasBackticks;

    private final Matcher matcher;
    private int at;
    private int line;

    private SqlTokens(String text, int firstLine, boolean backslashEscapes) {
        this.text = text;
        this.backslashEscapes = backslashEscapes;
        hasBackticks = text.indexOf('`') >= 0;
        matcher = NAME.matcher(text);
        line = firstLine;
        while (at < text.length()) {
            next();
        }
    }

    /** In MySQL a backslash escapes a quote, and in standard SQL it does not. Only the text can tell which it is. */
    static SqlTokens of(String text, int firstLine) {
        SqlTokens mySql = new SqlTokens(text, firstLine, true);
        return mySql.unclosed.isPresent() ? new SqlTokens(text, firstLine, false) : mySql;
    }

    private void next() {
        char c = text.charAt(at);
        if (Character.isWhitespace(c)) {
            skipTo(at + 1);
        } else if (text.startsWith("--", at) || (c == '#' && hashStartsComment())) {
            int end = text.indexOf('\n', at);
            skipTo(end < 0 ? text.length() : end);
        } else if (text.startsWith("/*", at)) {
            skipPast("*/", at + 2);
        } else if (startsLine() && sees(GO)) {
            add(";", false, matcher.end());
        } else if (sees(FROM_STDIN)) {
            int end = text.indexOf("\n\\.", at);
            add(";", false, end < 0 ? matcher.end() : end + "\n\\.".length());
        } else if (sees(NAME)) {
            add(matcher.group(), matcher.end() - at <= MAX_NAME_CHARS, matcher.end());
        } else if (sees(QUOTED_NAME)) {
            tokens.add(new Token(text.substring(at + 1, matcher.end() - 1), true, true, line));
            skipTo(matcher.end());
        } else if (sees(DOLLAR_QUOTE)) {
            add("?", false, at);
            skipPast(matcher.group(), matcher.end());
        } else if (c == '\'' || c == '"') {
            string(c);
        } else if (sees(VALUE)) {
            add("?", false, matcher.end());
        } else {
            add(String.valueOf(c), false, at + 1);
        }
    }

    private boolean hashStartsComment() {
        return !text.startsWith("#{", at) && (hasBackticks || startsLine() || text.startsWith("# ", at));
    }

    private boolean startsLine() {
        return at == 0 || text.charAt(at - 1) == '\n';
    }

    private boolean sees(Pattern pattern) {
        return matcher.usePattern(pattern).region(at, text.length()).lookingAt();
    }

    private void string(char quote) {
        int end = at + 1;
        while (end < text.length() && text.charAt(end) != quote) {
            end += backslashEscapes && text.charAt(end) == '\\' ? 2 : 1;
        }
        add("?", false, at);
        skipPast(String.valueOf(quote), end);
    }

    private void skipPast(String closer, int from) {
        int found = text.indexOf(closer, from);
        if (found < 0) {
            unclosed = OptionalInt.of(line);
        }
        skipTo(found < 0 ? text.length() : found + closer.length());
    }

    private void add(String token, boolean isName, int end) {
        tokens.add(new Token(token, isName, line));
        skipTo(end);
    }

    private void skipTo(int end) {
        for (; at < end; at++) {
            line += text.charAt(at) == '\n' ? 1 : 0;
        }
    }

    /** The token at an index, or {@link Token#END} outside the list. */
    static Token at(List<Token> tokens, int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.END;
    }

    /** The index of the last part of the dotted name that starts here. */
    static int lastPart(List<Token> tokens, int start) {
        int last = start;
        while (at(tokens, last + 1).is(".") && at(tokens, last + 2).isName()) {
            last += 2;
        }
        return last;
    }
}
