package dev.tandem.repograph.internal.rank.task;

import java.util.ArrayList;
import java.util.List;

/** The English forms of a lower-case word, so that "serializer" and "serialization" agree. */
public final class WordForms {
    private static final int MIN_ROOT_CHARS = 4;

    /** Longest first. */
    private static final List<String> ENDINGS = List.of(
            "ations", "ation", "ators", "ator", "ions", "ings", "ing", "ion", "ers", "ors", "ies", "er", "ed", "es",
            "or", "e", "s", "y", "");

    private WordForms() {}

    /** The word without its ending. */
    public static String root(String word) {
        if (word.endsWith("ss")) {
            return word;
        }
        for (String ending : ENDINGS) {
            int length = word.length() - ending.length();
            if (word.endsWith(ending) && length >= MIN_ROOT_CHARS - (ending.equals("s") ? 1 : 0)) {
                return word.substring(0, length);
            }
        }
        return word;
    }

    /** Every spelling that has this root. Most are no words, and so match nothing. */
    static List<String> of(String root) {
        List<String> forms = new ArrayList<>();
        for (String ending : ENDINGS) {
            String form = root + ending;
            if (root(form).equals(root)) {
                forms.add(form);
            }
        }
        return forms;
    }
}
