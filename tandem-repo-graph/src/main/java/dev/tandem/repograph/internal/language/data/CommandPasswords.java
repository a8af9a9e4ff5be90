package dev.tandem.repograph.internal.language.data;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the passwords that only a program's own syntax marks, as in {@code mysql -pPASSWORD}. The command may be in a
 * script, in a string, or in a list of arguments.
 */
final class CommandPasswords {
    /** Between two arguments: blanks and joined lines, or the quotes and comma of a list. */
    private static final String GAP = "(?:[ \\t\\\\\\n]++|[\"'],\\s*+(?=[\"']))";

    private static final String FLAG_START = "(?<=[\\s\"'])";

    /** A quoted value, or else a bare word. */
    private static final String VALUE =
            "(?![\"'], )(?:\\\\?\"([^\"\\\\\\n]*+)|'([^'\\n]*+)|((?!-)[^\\s\"'`;&|)\\\\]++))";

    private static final Pattern LOWER_P = flag("-p");
    private static final Pattern AFTER_LOGIN = Pattern.compile("^.{0,40}?\\blogin\\b(?s:.*?)" + LOWER_P.pattern());
    private static final Pattern JOINED_P = Pattern.compile(FLAG_START + "-p(?![\"'][,\\])\\s])" + VALUE);
    private static final Pattern USER_AND_PASSWORD =
            Pattern.compile(FLAG_START + "(?:-[A-Za-z]{0,5}u|-U|--user|--proxy-user)(?:=" + "|" + GAP
                    + ")?(?:\\\\?\"[^\":\\n]*+:([^\"\\\\\\n]*+)|'[^':\\n]*+:([^'\\n]*+)|[^\\s\"':]*+:" + VALUE + ")");

    private static final Map<String, Pattern> PASSWORD_BY_PROGRAM = Map.ofEntries(
            Map.entry("curl", USER_AND_PASSWORD),
            Map.entry("mysql", JOINED_P),
            Map.entry("mariadb", JOINED_P),
            // Only its first argument, since the command that it runs has a -p of its own.
            Map.entry("sshpass", Pattern.compile("^" + GAP + "[\"']?-p" + GAP + "?" + VALUE)),
            Map.entry("mongo", LOWER_P),
            Map.entry("docker", AFTER_LOGIN),
            Map.entry("podman", AFTER_LOGIN),
            Map.entry("helm", AFTER_LOGIN),
            Map.entry("az ", AFTER_LOGIN),
            Map.entry("oc ", AFTER_LOGIN),
            Map.entry("cf ", AFTER_LOGIN),
            Map.entry("twine", LOWER_P),
            Map.entry("redis-cli", flag("-a")),
            Map.entry("sqlcmd", flag("-P")),
            Map.entry("zip ", flag("-P")),
            Map.entry("unzip", flag("-P")),
            Map.entry("ldap", flag("-w")),
            Map.entry("openssl", Pattern.compile(FLAG_START + "pass:" + VALUE)),
            Map.entry("smbclient", Pattern.compile(FLAG_START + "-U ?[^\\s%]++%" + VALUE)),
            Map.entry("sqlplus", Pattern.compile(" \\w++/([^\\s@]++)")),
            Map.entry("jdbc", Pattern.compile("^:oracle:\\w++:\\w++/([^\\s@\"]++)@")),
            Map.entry("convertto-securestring", Pattern.compile("^ (?:-String )?(?=[\"'])" + VALUE)),
            Map.entry("mysqli_connect", Pattern.compile("^\\((?:[^,()\\n]++, ?){2}(?=[\"'])" + VALUE)),
            // A key store's.
            Map.entry("load(", Pattern.compile("^\\([^\\n]{1,200}?, ?\"([^\"\\\\\\n]*+)\"\\.toCharArray")),
            Map.entry("htpasswd", Pattern.compile("^ -\\w*b\\w* (?:\\S++ ){1,3}" + VALUE)),
            Map.entry(
                    "config set",
                    Pattern.compile("^ set (?:-\\S++ )*+\\S{0,200}(?i:token|password|secret|_auth|api.?key) " + VALUE)),
            Map.entry("aws configure", Pattern.compile("(?:secret_access_key|session_token) " + VALUE)),
            Map.entry(
                    "echo",
                    Pattern.compile("^ (?:-n )?" + VALUE
                            + "[\"']? ?(?=\\|.{0,100}(?:--password-stdin|--with-token|chpasswd|sudo -S))")));

    static final Set<String> PROGRAMS = PASSWORD_BY_PROGRAM.keySet();

    private final Text text;
    private final Ranges secrets;

    /** How far each program's commands have been searched, so that a long line is searched once. */
    private final Map<String, Integer> searched = new HashMap<>();

    CommandPasswords(Text text, Ranges secrets) {
        this.text = text;
        this.secrets = secrets;
    }

    private static Pattern flag(String flag) {
        return Pattern.compile(FLAG_START + flag + "(?:=|" + GAP + ")" + VALUE);
    }

    /** The program's name may go on, as in {@code mysqldump}. */
    void findAt(String program, int position) {
        if (Text.isLetterOrDigit(text.at(position - 1)) || position < searched.getOrDefault(program, 0)) {
            return;
        }
        int start = text.nameEnd(position);
        int end = commandEnd(start);
        searched.put(program, end);
        Matcher password = text.matcher(Objects.requireNonNull(PASSWORD_BY_PROGRAM.get(program)), start, end);
        while (password.find()) {
            for (int group = 1; group <= password.groupCount(); group++) {
                int from = password.start(group);
                if (from >= 0 && !Placeholders.isPlaceholder(text.decode(from, password.end(group)))) {
                    secrets.add(from, password.end(group));
                }
            }
        }
    }

    /** A command goes on past a line that ends in a backslash, in PowerShell's or cmd's mark, or in a list's comma. */
    private int commandEnd(int start) {
        int end = start;
        while (end < text.length()
                && !(text.at(end) == '\n' && !text.isAnyOf(end - 1, "\\`^,"))
                && !(text.isAnyOf(end, ";&|") && text.isWhitespace(end + 1))) {
            end++;
        }
        return end;
    }
}
