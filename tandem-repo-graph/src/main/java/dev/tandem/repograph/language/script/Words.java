package dev.tandem.repograph.language.script;

import java.util.Arrays;
import java.util.Set;

/** Lists of names, written as text. */
public final class Words {
    private Words() {}

    public static Set<String> of(String separatedBySpace) {
        return Set.copyOf(Arrays.asList(separatedBySpace.strip().split("\\s+", -1)));
    }
}
