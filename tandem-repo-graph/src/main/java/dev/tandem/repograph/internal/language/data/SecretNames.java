package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.base.NameSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Judges whether a key names a secret. A doubt goes to "yes": a blanked setting costs less than a leak. */
final class SecretNames {
    /** How far a key's secrecy reaches. */
    enum Reach {
        NONE,
        /** Its own value, but not the settings nested in it, as for {@code auth}. */
        OWN_VALUE,
        EVERYTHING_BELOW
    }

    /** These count anywhere in a word, since names such as {@code PGPASSWORD} have no word breaks. */
    private static final Set<String> STEMS = NameSet.of("""
            password passwd passphrase passcode secret credential apikey privatekey accesskey authkey
            connectionstring storepass keypass requirepass masterauth
            """);

    private static final Set<String> WORDS = NameSet.of("pass pwd pw psk creds salt pepper mnemonic totp pat");
    private static final Set<String> OWN_VALUE_WORDS =
            NameSet.of("auth authorization bearer cookie dsn jwt webhook pin sig sas");

    /** A last word that makes a name describe a secret rather than hold one, as in {@code password_min_length}. */
    private static final Set<String> MEASURES = NameSet.of("""
            length size limit count budget ttl timeout expiry expiration lifetime validity seconds minutes hours days
            ms enabled required type policy algorithm
            """);

    /** Words after which "key" and "token" have their other meanings. */
    private static final Set<String> HARMLESS_QUALIFIERS = NameSet.of("""
            public pub foreign sort partition cache routing group hot short translation message label topology
            restore unique index row map object max min num total input output prompt completion design
            """);

    private final Map<String, Reach> judged = new HashMap<>();

    Reach reach(String name) {
        return judged.computeIfAbsent(name, SecretNames::judgePath);
    }

    boolean isSecret(String name) {
        return reach(name) != Reach.NONE;
    }

    /** A dotted name is judged as if its parts were nested. */
    private static Reach judgePath(String name) {
        Reach reach = Reach.NONE;
        String previous = "";
        for (String part : name.split("\\.", -1)) {
            List<String> words = words(part);
            if (!words.isEmpty()) {
                reach = judge(previous, words);
                if (reach == Reach.EVERYTHING_BELOW) {
                    break;
                }
                previous = words.get(words.size() - 1);
            }
        }
        return reach;
    }

    private static Reach judge(String before, List<String> words) {
        String last = words.get(words.size() - 1);
        if (MEASURES.contains(last)) {
            return Reach.NONE;
        }
        String joined = String.join("", words);
        for (String stem : STEMS) {
            if (joined.contains(stem)) {
                return Reach.EVERYTHING_BELOW;
            }
        }
        String qualifier = before;
        boolean namesKey = false;
        for (String word : words) {
            boolean harmless = HARMLESS_QUALIFIERS.contains(qualifier);
            if (WORDS.contains(word) || (!harmless && (word.endsWith("token") || word.equals("tokens")))) {
                return Reach.EVERYTHING_BELOW;
            }
            namesKey |= !harmless && !qualifier.isEmpty() && (word.equals("key") || word.equals("keys"));
            qualifier = word;
        }
        if (namesKey) {
            return words.size() > 1 ? Reach.EVERYTHING_BELOW : Reach.OWN_VALUE;
        }
        return OWN_VALUE_WORDS.contains(last) || joined.endsWith("webhookurl") ? Reach.OWN_VALUE : Reach.NONE;
    }

    /** The runs of letters, split where the case rises, in lower case. */
    static List<String> words(String name) {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= name.length(); i++) {
            boolean letter = i < name.length() && Character.isLetter(name.charAt(i));
            if (!letter || (i > start && startsWord(name, i))) {
                if (i > start) {
                    words.add(name.substring(start, i).toLowerCase(Locale.ROOT));
                }
                start = letter ? i : i + 1;
            }
        }
        return words;
    }

    private static boolean startsWord(String name, int i) {
        return Character.isUpperCase(name.charAt(i))
                && (Character.isLowerCase(name.charAt(i - 1))
                        || (i + 1 < name.length() && Character.isLowerCase(name.charAt(i + 1))));
    }
}
