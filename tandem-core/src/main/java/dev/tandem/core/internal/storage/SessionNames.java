package dev.tandem.core.internal.storage;

import java.util.regex.Pattern;

/** The checks that every session store makes of its arguments. */
public final class SessionNames {
    private static final Pattern SESSION_ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");
    private static final int MAX_LENGTH = 1000;

    private SessionNames() {}

    public static boolean isSessionId(String id) {
        return SESSION_ID.matcher(id).matches();
    }

    public static String sessionId(String id) {
        if (!isSessionId(id)) {
            throw new IllegalArgumentException("'" + id.substring(0, Math.min(id.length(), 120))
                    + "' is not a session id: use 1 to 100 ASCII letters, digits, '.', '-' and '_',"
                    + " starting with a letter or digit");
        }
        return id;
    }

    public static String agent(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("An agent's name must not be blank");
        }
        return bounded("An agent's name", name);
    }

    public static String title(String title) {
        return bounded("A title", title);
    }

    private static String bounded(String what, String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException(
                    "%s may have %s characters, not %s".formatted(what, MAX_LENGTH, text.length()));
        }
        return text;
    }

    public static void checkRange(long from, int limit) {
        if (from < 0 || limit < 0) {
            throw new IllegalArgumentException("A position and a limit cannot be negative: " + from + ", " + limit);
        }
    }
}
