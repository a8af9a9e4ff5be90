package dev.tandem.repograph.internal.language.data;

import java.util.Set;

/**
 * Finds the password in {@code scheme://user:password@host} and in Go's {@code user:password@tcp(host)}, and a token
 * that stands in place of the user.
 */
final class UrlPasswords {
    private static final String AFTER_SCHEME = "://";

    static final Set<String> MARKS = Set.of(AFTER_SCHEME, "@tcp(");

    /** Longer than a login such as {@code git}, and no longer than any access token. */
    private static final int MIN_TOKEN_LENGTH = 16;

    private UrlPasswords() {}

    /** One of the {@link #MARKS} is at this position. */
    static void findAt(Text text, int mark, Ranges secrets) {
        if (!text.startsWith(AFTER_SCHEME, mark)) {
            int user = mark;
            while (!text.isAnyOf(user - 1, " \t\n\"'`=(")) {
                user--;
            }
            hide(text, text.findAny(":", user, mark) + 1, mark, secrets);
            return;
        }
        int start = mark + AFTER_SCHEME.length();
        int userEnd = text.findAny(":@/[ \t\n\"'`<>", start, text.length());
        if (text.at(userEnd) == ':' && !isPort(text, userEnd + 1)) {
            hide(text, userEnd + 1, lastAtSign(text, userEnd), secrets);
        } else if (text.at(userEnd) == '@' && userEnd - start >= MIN_TOKEN_LENGTH) {
            hide(text, start, userEnd, secrets);
        }
    }

    private static void hide(Text text, int start, int end, Ranges secrets) {
        if (start < end && !Placeholders.isPlaceholder(text.decode(start, end))) {
            secrets.add(start, end);
        }
    }

    private static boolean isPort(Text text, int start) {
        int end = text.skip("0123456789", start);
        return end > start && text.isAnyOf(end, "/?");
    }

    /** People leave {@code @} and {@code /} unescaped in passwords, so this looks as far as the URL's end. */
    private static int lastAtSign(Text text, int from) {
        int last = from;
        for (int i = from; !endsUrl(text, i); i++) {
            if (text.at(i) == '@') {
                last = i;
            }
        }
        return last;
    }

    private static boolean endsUrl(Text text, int position) {
        return text.isAnyOf(position, " \t\n\"<>`")
                || (text.at(position) == '\'' && text.isAnyOf(position + 1, ",;)]}+"))
                || text.startsWith(AFTER_SCHEME, position);
    }
}
