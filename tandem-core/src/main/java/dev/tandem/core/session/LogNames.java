package dev.tandem.core.session;

import dev.tandem.core.internal.storage.SessionNames;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * SessionNames a session's file so that it is its own on any file system. Many ignore letter case, so a capital becomes
 * {@code +} and its small letter. Windows keeps names such as {@code con} for devices, so those get a {@code _} first.
 */
final class LogNames {
    private static final String SUFFIX = ".jsonl";
    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");
    private static final Pattern ESCAPED = Pattern.compile("\\+([a-z])");
    private static final Pattern DEVICE = Pattern.compile("(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

    private LogNames() {}

    static String of(String id) {
        String name =
                CAPITAL.matcher(SessionNames.sessionId(id)).replaceAll("+$0").toLowerCase(Locale.ROOT);
        return (DEVICE.matcher(name).matches() ? "_" : "") + name + SUFFIX;
    }

    /** The id of the session whose file has this name, if it is such a name. */
    static Optional<String> idOf(String fileName) {
        String id = ESCAPED.matcher(fileName.replaceAll("^_|\\.jsonl$", ""))
                .replaceAll(escape -> escape.group(1).toUpperCase(Locale.ROOT));
        return SessionNames.isSessionId(id) && of(id).equals(fileName) ? Optional.of(id) : Optional.empty();
    }
}
