package dev.tandem.repograph.internal.language.data;

/** Finds the password in {@code scheme://user:password@host}, and a token that stands in place of the user. */
final class UrlPasswords {
    /** Longer than a login such as {@code git}, and no longer than any access token. */
    private static final int MIN_TOKEN_LENGTH = 16;

    private UrlPasswords() {}

    static void find(Text text, Ranges secrets) {
        for (int mark = text.find("://", 0); mark < text.length(); mark = text.find("://", mark + 1)) {
            int start = mark + "://".length();
            int userEnd = text.findAny(":@/ \t\n\"'<>", start, text.length());
            int hostMark = lastAtSign(text, userEnd);
            if (text.at(userEnd) == ':' && !isPort(text, userEnd + 1)) {
                secrets.add(userEnd + 1, hostMark);
            } else if (text.at(userEnd) == '@' && userEnd - start >= MIN_TOKEN_LENGTH) {
                secrets.add(start, userEnd);
            }
        }
    }

    private static boolean isPort(Text text, int start) {
        int end = text.skip("0123456789", start);
        return end > start && text.at(end) == '/';
    }

    /** People leave {@code @} and {@code /} unescaped in passwords, so this looks as far as the URL's end. */
    private static int lastAtSign(Text text, int from) {
        int last = from;
        for (int i = from; !text.isAnyOf(i, " \t\n\"<>") && !text.startsWith("://", i); i++) {
            if (text.at(i) == '@') {
                last = i;
            }
        }
        return last;
    }
}
