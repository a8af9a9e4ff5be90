package dev.tandem.repograph.internal.language.base;

import java.util.HashSet;
import java.util.Set;
import java.util.StringTokenizer;

/** Lists of names, written as text. */
public final class NameSet {
    private NameSet() {}

    public static Set<String> of(String separatedBySpace) {
        Set<String> words = new HashSet<>();
        for (StringTokenizer text = new StringTokenizer(separatedBySpace); text.hasMoreTokens(); ) {
            words.add(text.nextToken());
        }
        return Set.copyOf(words);
    }
}
