package dev.tandem.repograph.internal.syntax;

/** What a grammar's tables say of each child of each production. The offsets are those of {@code struct TSLanguage}. */
final class Productions {
    private static final int SYMBOL_COUNT = 4;
    private static final int ALIAS_COUNT = 8;
    private static final int PRODUCTION_COUNT = 28;
    private static final int FIELD_COUNT = 32;
    private static final int LONGEST_PRODUCTION = 36;
    private static final int FIELD_MAP_SLICES = 88;
    private static final int FIELD_MAP_ENTRIES = 96;
    private static final int PUBLIC_SYMBOL_MAP = 112;
    private static final int ALIAS_SEQUENCES = 128;

    /** A slice is a first entry and a count. An entry is a field, a child's position, and whether it is inherited. */
    private static final int PAIR_BYTES = 4;

    private final int width;
    private final char[] publicSymbols;

    /** An alias in the low half and a field in the high half, each 0 for none. */
    private final int[] children;

    Productions(NativeMemory memory, long language) {
        width = memory.uint16(language + LONGEST_PRODUCTION);
        publicSymbols = new char[memory.uint16(language + SYMBOL_COUNT) + memory.uint16(language + ALIAS_COUNT)];
        long map = memory.int64(language + PUBLIC_SYMBOL_MAP);
        for (int symbol = 0; symbol < publicSymbols.length; symbol++) {
            publicSymbols[symbol] = memory.uint16(map + (long) Character.BYTES * symbol);
        }
        int count = memory.uint16(language + PRODUCTION_COUNT);
        children = new int[count * width];
        long aliases = memory.int64(language + ALIAS_SEQUENCES);
        // Production 0 has neither aliases nor fields.
        for (int slot = width; slot < children.length; slot++) {
            children[slot] = memory.uint16(aliases + (long) Character.BYTES * slot);
        }
        if (memory.uint16(language + FIELD_COUNT) > 0) {
            for (int production = 1; production < count; production++) {
                readFields(memory, language, production);
            }
        }
    }

    private void readFields(NativeMemory memory, long language, int production) {
        long slice = memory.int64(language + FIELD_MAP_SLICES) + (long) PAIR_BYTES * production;
        long entry = memory.int64(language + FIELD_MAP_ENTRIES) + (long) PAIR_BYTES * memory.uint16(slice);
        for (int left = memory.uint16(slice + Character.BYTES); left > 0; left--, entry += PAIR_BYTES) {
            // The flag for "inherited" is the high byte, so those entries fall outside the width.
            int position = memory.uint16(entry + Character.BYTES);
            if (position < Math.min(width, 1 << Byte.SIZE) && field(children[production * width + position]) == 0) {
                children[production * width + position] |= memory.uint16(entry) << Character.SIZE;
            }
        }
    }

    /** The alias and field of a child. Extras, such as comments, do not count towards its position. */
    int child(int production, int position) {
        return position < width ? children[production * width + position] : 0;
    }

    static int alias(int child) {
        return (char) child;
    }

    static int field(int child) {
        return child >>> Character.SIZE;
    }

    /** Of the symbols that share a name, the one that stands for all. */
    int publicSymbol(int symbol) {
        return symbol < publicSymbols.length ? publicSymbols[symbol] : symbol;
    }
}
