package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.data.CredentialName.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the literal that is given to a credential's name: by assignment, as an argument, or after a flag. */
final class NamedCredentials {
    private static final String QUOTES = "\"'`";

    /** What stands between a name and its value: perhaps a type, then an operator. */
    private static final Pattern ASSIGNMENT = Pattern.compile("""
            (?: \\[\\w*] | :\\x20?(?:&'static\\x20)?[\\w&\\[](?:[\\w.<>\\[\\]?]|\\x20\\|\\x20){0,60}+
              | \\x20(?i:as\\x20)?[Ss]tring
              | \\x20\\{\\x20get;[\\w;\\x20]{1,30}} )?
            [\\x20\\t]*+ (?: [:?|]{0,2}=>?+(?![=~]) | <- ) \\s*+
            | :(?!:) [\\x20\\t]*+
            """, Pattern.COMMENTS);

    /** A comparison, a default, or Kotlin's pair. */
    private static final Pattern OTHER_OPERATOR =
            Pattern.compile("[ \\t]*+(?:[!=]==?|\\|\\||\\?\\?|\\?:|or |to |\\.equals\\()\\s*+");

    /** What may come before a literal's quote: a bracket, a conversion, and a prefix as in {@code b"…"}. */
    private static final Pattern BEFORE_QUOTE = Pattern.compile("""
            (?: \\(\\s*+ )?
            (?: (?:new\\x20)? (?: String | Secret\\w{0,10} | Some | \\[]byte | bytes | Buffer | Optional ) (?:(?:::|\\.)(?:from|new|of))? \\(
              | ConvertTo-SecureString\\x20 (?:-String\\x20)? )?
            (?: [bBuUrRfLN@]{1,2}\\#* | u8 )? \\\\? (?=["'`])
            """, Pattern.COMMENTS);

    private static final Pattern NEXT_PIECE = Pattern.compile("[ \\t]*+(?:[+.\\\\]\\s*+|\\n\\s*+(?:\\+ ?)?)(?=[\"'])");
    private static final Pattern NEXT_ARGUMENT = Pattern.compile(",\\s*+(?:default ?= ?)?");

    /** The last words of calls that take a name and its value, such as {@code put("password", "…")}. */
    private static final Set<String> TAKES_PAIR = NameSet.of("""
            set put add append define env getenv setenv putenv get fetch header property default setdefault config
            setting param parameter option of entry
            """);

    /** Calls whose last argument is a password, and a {@code (user, password)} pair. */
    private static final Set<String> TAKES_LOGIN =
            NameSet.of("credential credentials auth passwordauthentication getconnection login");

    private static final Pattern LEADING_ARGUMENTS = Pattern.compile(" ?=? ?\\((?:[^(),\\n]{1,200},\\s*+){1,3}");

    /** A call such as {@code getSecret("db")} is given the secret's name. */
    private static final Pattern LOOKS_UP = Pattern.compile(
            ".*(get|read|load|find|fetch|lookup|has|ask|prompt|require|delete|remove|parse|match|expect).*");

    /** A line that only sets a variable, as in a Makefile, a batch file or a comment, up to the name. */
    private static final Pattern LINE_START =
            Pattern.compile("[\\s#;/*@>-]*(?:(?i:export|override|set|setx|env|rem)(?: -\\w+| /\\w)*[ (]+)?");

    private static final Pattern SETTING_VALUE =
            Pattern.compile("(?m)[^\\s\"'`(\\[{]*[^\\s\"'`(\\[{,;)](?=\\)?[ \\t]*(?:$|#|&))");

    private final Text text;
    private final boolean isCode;
    private final Ranges secrets;
    private final QuotedSpans strings;
    private final Map<String, CredentialName> names = new HashMap<>();
    private int done;

    NamedCredentials(Text text, boolean isCode, Ranges secrets) {
        this.text = text;
        this.isCode = isCode;
        this.secrets = secrets;
        this.strings = new QuotedSpans(text);
    }

    /** Looks at the name around this position. Positions must ascend. */
    void findAt(int position) {
        if (position < done) {
            return;
        }
        int start = text.nameStart(position);
        int end = text.nameEnd(position);
        done = end;
        if (end - start > ConfigTree.MAX_NAME_BYTES || text.isAnyOf(end - 1, ".-")) {
            return;
        }
        CredentialName name = names.computeIfAbsent(text.decode(start, end), CredentialName::of);
        if (text.isAnyOf(text.skipBlanks(end), "(=") && hideLastArgument(name, end)) {
            return;
        }
        if (name.kind() == Kind.NONE) {
            return;
        }
        int quote = text.skip("\\", end);
        if (text.isQuote(start - 1) && text.at(quote) == text.at(start - 1)) {
            afterQuotedName(name, start, quote + 1);
        } else if (text.at(end) == '(') {
            if (name.isSure() && !LOOKS_UP.matcher(name.letters()).matches()) {
                hideLiteral(name, end + 1);
            }
        } else if (!hideOperand(name, end) && !hideBareArgument(name, end)) {
            hideUnquoted(name, start, end);
        }
    }

    private void afterQuotedName(CredentialName name, int start, int after) {
        Optional<MatchResult> comma = text.match(NEXT_ARGUMENT, after);
        if (comma.isEmpty()) {
            int colon = text.skipBlanks(after);
            boolean isChoice = text.at(start - 3) == '?';
            hideOperand(name, text.at(colon) == ':' && !isChoice ? colon : text.skip("])", after));
        } else if (text.at(start) == '-' || isFirstOfPair(start - 1)) {
            hideLiteral(name, comma.get().end());
        }
    }

    private boolean isFirstOfPair(int quote) {
        List<String> callee = text.at(quote - 1) == '('
                ? SecretNames.words(text.decode(text.nameStart(quote - 1), quote - 1))
                : List.of();
        return !callee.isEmpty() && TAKES_PAIR.contains(callee.get(callee.size() - 1));
    }

    private boolean hideLastArgument(CredentialName callee, int end) {
        return TAKES_LOGIN.stream().anyMatch(callee.letters()::endsWith)
                && text.match(LEADING_ARGUMENTS, end)
                        .filter(leading -> hideLiteral(CredentialName.of("password"), leading.end()))
                        .isPresent();
    }

    /** As in Gradle, SQL and {@code #define}. */
    private boolean hideBareArgument(CredentialName name, int end) {
        int quote = text.skipBlanks(end);
        return name.isSure() && quote > end && text.isQuote(quote) && hideLiteral(name, quote);
    }

    /** Returns whether a quoted literal follows an operator here. */
    private boolean hideOperand(CredentialName name, int operator) {
        return text.match(ASSIGNMENT, operator)
                .or(() -> name.isSure() ? text.match(OTHER_OPERATOR, operator) : Optional.empty())
                .filter(link -> hideLiteral(name, link.end()))
                .isPresent();
    }

    /** Hides the quoted literal that starts here, if it is a credential. Returns whether there is a literal. */
    private boolean hideLiteral(CredentialName name, int position) {
        int open = text.match(BEFORE_QUOTE, position).map(MatchResult::end).orElse(-1);
        boolean escaped = text.at(open - 1) == '\\';
        if (open < 0 || (!escaped && strings.quoteAround(open) == text.at(open))) {
            return false;
        }
        String quote = String.valueOf(text.at(open));
        String triple = quote.repeat(3);
        boolean spansLines = text.startsWith(triple, open);
        int start = open + (spansLines ? triple.length() : 1);
        int close = spansLines ? text.find(triple, start) : text.closingQuote(text.at(open), start, !escaped);
        int end = escaped ? close - 1 : close;
        if (text.at(close) != text.at(open) || end <= start) {
            return text.at(close) == text.at(open);
        }
        if (name.isCredential(text.decode(start, end).strip())) {
            secrets.add(start, end);
            done = spansLines || escaped ? close : hideFurtherPieces(close);
        }
        return true;
    }

    /** A long literal may be written as several that are joined. */
    private int hideFurtherPieces(int firstClose) {
        int close = firstClose;
        for (Optional<MatchResult> next = text.match(NEXT_PIECE, close + 1);
                next.isPresent();
                next = text.match(NEXT_PIECE, close + 1)) {
            int open = next.get().end();
            int end = text.closingQuote(open);
            if (end == open + 1 || text.at(end) != text.at(open) || text.isAnyOf(text.skipBlanks(end + 1), ":=")) {
                break;
            }
            secrets.add(open + 1, end);
            close = end;
        }
        return close;
    }

    /** A value needs no quotes after a flag, inside a string, or where a line only sets a variable. */
    private void hideUnquoted(CredentialName name, int start, int end) {
        boolean inString = strings.quoteAround(start) != QuotedSpans.NONE;
        boolean isFlag = text.at(start) == '-' && text.isAnyOf(start - 1, " \t\n\"'");
        boolean isHeader =
                text.at(end) == ':' && inString && text.isQuote(start - 1) && text.findAny("-", start, end) < end;
        if (text.at(end) == ':' && inString && text.startsWith("${", start - 2)) {
            hideDefault(name, end + 1);
        } else if (text.at(end) == '=' && (inString || isFlag || (!isCode && isUpperCase(start, end)))) {
            hideWord(name, end + 1, true);
        } else if (isHeader || (isFlag && text.at(end) == ' ')) {
            hideWord(name, text.skipBlanks(end + 1), false);
        } else if (!isCode || (text.at(end) == '=' && isUpperCase(start, end))) {
            hideSetting(name, start, end);
        }
    }

    /** As in Spring's {@code ${db.password:default}}. */
    private void hideDefault(CredentialName name, int start) {
        int end = text.findAny("{}\n" + QUOTES, start, text.length());
        done = end;
        if (text.at(end) == '}' && name.isCredential(text.decode(start, end))) {
            secrets.add(start, end);
        }
    }

    private void hideWord(CredentialName name, int start, boolean evenIfPlain) {
        int end = text.findAny(" \t\n&;,)<\\" + QUOTES, start, text.length());
        String word = text.decode(start, end);
        done = end;
        if (!text.isAnyOf(start, "-=>")
                && (evenIfPlain || !CredentialName.isPlainWord(word))
                && !isExpression(word)
                && name.isCredential(word)) {
            secrets.add(start, end);
        }
    }

    private void hideSetting(CredentialName name, int start, int end) {
        int line = text.lineStart(start, ConfigTree.MAX_NAME_BYTES);
        String before = text.decode(line, start);
        boolean afterSet = before.toLowerCase(Locale.ROOT).contains("set");
        Optional<MatchResult> value = text.match(ASSIGNMENT, end)
                .map(MatchResult::end)
                .or(() -> Optional.of(text.skipBlanks(end)).filter(blanks -> afterSet && blanks > end))
                .filter(from -> text.findAny("\n", end, from) == from
                        && LINE_START.matcher(before).matches())
                .flatMap(from -> text.match(SETTING_VALUE, from));
        if (value.isEmpty()) {
            return;
        }
        String word = text.decode(value.get().start(), value.get().end());
        boolean surelyText = afterSet || (text.at(end) != ':' && isUpperCase(start, end)) || text.at(end) == '=';
        if ((surelyText || !CredentialName.isPlainWord(word)) && !isExpression(word) && name.isCredential(word)) {
            secrets.add(value.get().start(), value.get().end());
        }
    }

    /** As are {@code settings.DB_PASSWORD}, {@code None} and {@code read()}. */
    private static boolean isExpression(String word) {
        return word.matches("(?i)none|null|nil|true|false|yes|no|[01]|[\\w.]+[(\\[].*|[a-z_]+(\\.[a-z_]+){1,9}")
                || (word.matches("[A-Za-z_]+")
                        && word.contains("_")
                        && CredentialName.of(word).kind() != Kind.NONE);
    }

    private boolean isUpperCase(int start, int end) {
        return text.decode(start, end).chars().noneMatch(Character::isLowerCase);
    }
}
