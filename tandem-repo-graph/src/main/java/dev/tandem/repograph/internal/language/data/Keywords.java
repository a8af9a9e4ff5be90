package dev.tandem.repograph.internal.language.data;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.function.ObjIntConsumer;

/**
 * Finds any of some ASCII keywords, in any letter case, in one pass. Every byte of a repository goes through this, so it
 * costs one table lookup a byte, on a hash of the last three.
 */
final class Keywords {
    private static final int PREFIX = 3;
    private static final int BITS = 5;
    private static final int HASHES = 1 << (PREFIX * BITS);

    private final String[] keywords;

    /** For each hash, the position of the first keyword that starts with it, plus one. The others follow it. */
    private final short[] firstByHash = new short[HASHES];

    private final int[] hashes;

    /** Each keyword is in lower case, and has at least three characters. */
    Keywords(Collection<String> wanted) {
        keywords =
                wanted.stream().sorted(Comparator.comparingInt(Keywords::hash)).toArray(String[]::new);
        hashes = Arrays.stream(keywords).mapToInt(Keywords::hash).toArray();
        for (int i = keywords.length - 1; i >= 0; i--) {
            firstByHash[hashes[i]] = (short) (i + 1);
        }
    }

    private static int hash(String keyword) {
        return keyword.chars().limit(PREFIX).reduce(0, Keywords::roll);
    }

    /** The low five bits of a letter are the same in both cases. */
    private static int roll(int hash, int character) {
        return (hash << BITS | (character & ((1 << BITS) - 1))) & (HASHES - 1);
    }

    /** Gives each keyword that occurs, with its position, in the order of the text. */
    void forEach(Text text, ObjIntConsumer<String> found) {
        int hash = 0;
        for (int i = 0; i < text.length(); i++) {
            hash = roll(hash, text.at(i));
            for (int k = firstByHash[hash] - 1; k >= 0 && k < keywords.length && hashes[k] == hash; k++) {
                if (text.startsWithIgnoringCase(keywords[k], i + 1 - PREFIX)) {
                    found.accept(keywords[k], i + 1 - PREFIX);
                }
            }
        }
    }
}
