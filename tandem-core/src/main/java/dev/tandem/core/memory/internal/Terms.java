package dev.tandem.core.memory.internal;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a memory or a query into the terms by which they are matched. */
final class Terms {
    /** Scripts that put no spaces between words, or join particles to them. They are matched by pairs of characters. */
    private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}ー";

    private static final Pattern WORD =
            Pattern.compile("([" + UNSPACED + "]++)|[\\p{L}\\p{N}\\p{M}&&[^" + UNSPACED + "]]++(?:\\+\\+|#)?");
    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036F]+");
    private static final Pattern CONTRACTION = Pattern.compile("(?i)(?<=\\p{L})(n['’]t|['’](s|d|m|ll|re|ve))\\b");
    private static final Pattern HUMP =
            Pattern.compile("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

    /** Sharing only these does not make a memory relevant. */
    private static final Set<String> FUNCTION_WORDS = Set.of("""
            a about after again all also am an and any are as at be because been before being both but by can could did \
            do does each for from had has have he her here him his how i if in into is it its just me more most much \
            must my no nor not now of on once only or other our out over own please same shall she should so some such \
            than that the their them then there these they this those to too up us very was we were what when where \
            which while who whom whose why will with would you your""".split(" "));

    private Terms() {}

    static List<String> of(String text) {
        String bare = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("");
        Matcher words = WORD.matcher(CONTRACTION
                .matcher(Normalizer.normalize(bare, Normalizer.Form.NFC))
                .replaceAll(""));
        List<String> terms = new ArrayList<>();
        while (words.find()) {
            if (words.group(1) != null) {
                addPairs(words.group().codePoints().toArray(), terms);
            } else {
                addWord(words.group(), terms);
                List<String> humps = List.of(HUMP.split(words.group()));
                if (humps.size() > 1) {
                    humps.forEach(hump -> addWord(hump, terms));
                }
            }
        }
        return terms;
    }

    private static void addPairs(int[] characters, List<String> terms) {
        for (int i = 0; i == 0 || i + 1 < characters.length; i++) {
            terms.add(new String(characters, i, Math.min(2, characters.length)));
        }
    }

    private static void addWord(String word, List<String> terms) {
        String lower = word.toLowerCase(Locale.ROOT);
        if (!FUNCTION_WORDS.contains(lower)) {
            terms.add(stem(lower));
        }
    }

    /** Folds English plurals and verb forms together. The result need not be a word. */
    private static String stem(String word) {
        String stem = word.length() > 3 && word.endsWith("s") && !word.endsWith("ss") && !word.endsWith("us")
                ? word.substring(0, word.length() - 1)
                : word;
        for (String ending : List.of("ing", "ed", "e")) {
            if (stem.length() >= ending.length() + (ending.length() == 1 ? 2 : 3) && stem.endsWith(ending)) {
                stem = stem.substring(0, stem.length() - ending.length());
                break;
            }
        }
        int last = stem.length() - 1;
        if (last >= 3 && stem.charAt(last) == stem.charAt(last - 1) && Character.isLetter(stem.charAt(last))) {
            return stem.substring(0, last);
        }
        return last >= 2 && stem.endsWith("y") ? stem.substring(0, last) + "i" : stem;
    }
}
