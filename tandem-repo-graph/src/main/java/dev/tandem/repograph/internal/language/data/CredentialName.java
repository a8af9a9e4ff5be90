package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.base.NameSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A name in code, and what it says of a literal that it is given. Only its last words count: {@code db_password} holds a
 * password, and {@code password_field} does not.
 */
record CredentialName(List<String> words, Kind kind) {
    /** Every name of a credential, or of a call that takes one, has one of these. */
    static final Set<String> STEMS = NameSet.of("pass pwd _pw secret token key cred auth salt login getconnection");

    /** Which literals are credentials under a name. */
    enum Kind {
        NONE,
        /** Those that look generated, as under {@code stripe_key}. Most keys are a map's. */
        IF_GENERATED,
        /** All but plain words, as under {@code token}, which lexers use too. */
        UNLESS_WORD,
        ANY
    }

    /** Names such as {@code PGPASSWORD} have no word breaks, so a word need only end in one of these. */
    private static final Set<String> ENDINGS = NameSet.of("""
            password passwd passphrase passcode secret apikey secretkey storepass keypass sshpass authtoken accesstoken
            apitoken
            """);

    private static final Set<String> KEY_KINDS =
            NameSet.of("api secret private access auth signing encryption master account license subscription");

    /** Words after which "token" and "pass" belong to a parser, a compiler or a pager. */
    private static final Set<String> OTHER_MEANINGS = NameSet.of("""
            start end begin open close left right first second last next prev previous current expected eof eos bos pad
            unk sep cls mask stop page continuation cancellation render compiler
            """);

    /** Words that may follow the one that matters, as in {@code SECRET_KEY_BASE}. */
    private static final Set<String> SUFFIXES =
            NameSet.of("prod production live dev test staging default value base hex b str bytes plain old new");

    private static final Pattern GENERATED = Pattern.compile("(?=.*[A-Za-z])(?=\\D*+\\d++\\D++\\d)[\\w+/=-]{12,}");
    private static final Pattern PLAIN_WORD = Pattern.compile("[A-Z]?[a-z_./-]*|.{0,3}");
    private static final Pattern LOCATION = Pattern.compile("(~|\\.{0,2})/[a-z0-9_./-]*|\\w+://.*");
    private static final Pattern SCHEME = Pattern.compile("^(?i:basic|bearer|token) ");

    static CredentialName of(String name) {
        List<String> words = SecretNames.words(name);
        int end = words.size();
        while (end > 1 && SUFFIXES.contains(words.get(end - 1))) {
            end--;
        }
        return new CredentialName(
                words, end == 0 ? Kind.NONE : kind(end > 1 ? words.get(end - 2) : "", words.get(end - 1)));
    }

    private static Kind kind(String before, String last) {
        boolean otherMeaning = OTHER_MEANINGS.contains(before);
        return switch (last) {
            case "key" ->
                KEY_KINDS.contains(before) ? Kind.ANY : before.equals("public") ? Kind.NONE : Kind.IF_GENERATED;
            case "salt" -> Kind.IF_GENERATED;
            case "token" -> otherMeaning ? Kind.NONE : before.isEmpty() ? Kind.UNLESS_WORD : Kind.ANY;
            case "pass", "pwd", "pw" -> otherMeaning ? Kind.NONE : Kind.ANY;
            case "credential", "credentials", "creds", "auth", "authorization" -> Kind.UNLESS_WORD;
            default -> ENDINGS.stream().anyMatch(last::endsWith) ? Kind.ANY : Kind.NONE;
        };
    }

    /** Whether it needs no assignment to name a credential. A lone "pass" is mostly the verb. */
    boolean isSure() {
        return kind == Kind.ANY && !words.equals(List.of("pass"));
    }

    /** The name in lower case, with nothing but its letters. */
    String letters() {
        return String.join("", words);
    }

    /** Whether this literal, given to this name, is plainly a credential. */
    boolean isCredential(String literal) {
        String value = SCHEME.matcher(literal).replaceFirst("");
        boolean fitsName = switch (kind) {
            case NONE -> false;
            case IF_GENERATED -> GENERATED.matcher(value).matches();
            case UNLESS_WORD -> !isPlainWord(value) && value.indexOf(' ') < 0;
            case ANY -> !isMessage(value);
        };
        return fitsName
                && !Placeholders.isPlaceholder(value)
                && !LOCATION.matcher(value).matches()
                && !repeatsName(value);
    }

    static boolean isPlainWord(String value) {
        return PLAIN_WORD.matcher(value).matches();
    }

    /** As {@code "Enter your password"} is. A passphrase has spaces too, but neither this word nor a full stop. */
    private boolean isMessage(String value) {
        return value.indexOf(' ') >= 0
                && (".:?".indexOf(value.charAt(value.length() - 1)) >= 0
                        || value.toLowerCase(Locale.ROOT).contains(words.get(words.size() - 1)));
    }

    /** As in {@code API_KEY = "X-Api-Key"} and {@code PASSWORD = "db.password"}, which name a header and a setting. */
    private boolean repeatsName(String value) {
        int start = value.regionMatches(true, 0, "x-", 0, 2)
                ? 2
                : Math.max(value.lastIndexOf('.'), value.lastIndexOf('/')) + 1;
        List<String> said = SecretNames.words(value.substring(start));
        return !said.isEmpty()
                && value.chars().allMatch(c -> Character.isLetter(c) || "_-./ ".indexOf(c) >= 0)
                && (words.containsAll(said) || letters().equals(String.join("", said)));
    }
}
