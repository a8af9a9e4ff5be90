package dev.tandem.repograph.internal.syntax;

import java.util.Arrays;

/**
 * Walks a native tree by reading its memory, where tree-sitter's own cursor takes seven native calls for each node. The
 * layout is private to tree-sitter, so this serves only {@linkplain CoreLibrary#hasKnownLayout the builds} that the tests
 * compare it with.
 *
 * <p>A subtree is 64 bits: a small leaf packed in place, or the address of a header that its children lie just before.
 * It knows only its size and the padding before it. Hidden subtrees, such as those of a repetition, are passed through,
 * and hand their field down.
 */
final class DirectCursor implements Binding.Cursor {
    private static final int TREE_LANGUAGE = 8;

    private static final int PACKED = 1;
    private static final int PACKED_FLAGS_SHIFT = 1;
    private static final int PACKED_SYMBOL_SHIFT = 8;
    private static final int PACKED_PADDING_SHIFT = 48;
    private static final int PACKED_SIZE_SHIFT = 56;

    private static final int PADDING_IN_HIGH_HALF = 0;
    private static final int SIZE = 16;
    private static final int CHILD_COUNT_IN_HIGH_HALF = 32;
    private static final int SYMBOL_AND_FLAGS = 40;
    private static final int PRODUCTION = 66;

    private static final int VISIBLE = 1;
    private static final int EXTRA = 4;

    /** A subtree whose children are being walked. */
    private static final class Parent {
        long next;
        long end;
        int production;
        int position;
        int offset;
        int field;
        boolean hidden;
    }

    private final NativeMemory memory;
    private final Productions productions;
    private Parent[] parents = new Parent[64];
    private int depth;

    private long subtree;
    private int childCount;
    private int symbol;
    private int flags;
    private int paddedStart;
    private int start;
    private int end;
    private int field;

    DirectCursor(NativeMemory memory, Productions productions, long tree) {
        this.memory = memory;
        this.productions = productions;
        read(memory.int64(tree), 0);
    }

    static long languageOf(NativeMemory memory, long tree) {
        return memory.int64(tree + TREE_LANGUAGE);
    }

    private void read(long next, int offset) {
        subtree = next;
        paddedStart = offset;
        if ((next & PACKED) != 0) {
            childCount = 0;
            symbol = (int) (next >>> PACKED_SYMBOL_SHIFT) & 0xFF;
            flags = (int) next >>> PACKED_FLAGS_SHIFT;
            start = offset + ((int) (next >>> PACKED_PADDING_SHIFT) & 0xFF);
            end = start + (int) (next >>> PACKED_SIZE_SHIFT);
        } else {
            childCount = (int) (memory.int64(next + CHILD_COUNT_IN_HIGH_HALF) >>> Integer.SIZE);
            long word = memory.int64(next + SYMBOL_AND_FLAGS);
            symbol = (char) word;
            flags = (int) (word >>> Integer.SIZE);
            start = offset + (int) (memory.int64(next + PADDING_IN_HIGH_HALF) >>> Integer.SIZE);
            end = start + (int) memory.int64(next + SIZE);
        }
    }

    private void enter(boolean hidden) {
        if (depth == parents.length) {
            parents = Arrays.copyOf(parents, 2 * depth);
        }
        if (parents[depth] == null) {
            parents[depth] = new Parent();
        }
        Parent parent = parents[depth++];
        parent.next = subtree - (long) Long.BYTES * childCount;
        parent.end = subtree;
        parent.production = memory.uint16(subtree + PRODUCTION);
        parent.position = 0;
        parent.offset = paddedStart;
        parent.field = hidden ? field : 0;
        parent.hidden = hidden;
    }

    @Override
    public boolean toFirstChild() {
        if (childCount == 0) {
            return false;
        }
        enter(false);
        return toNextSibling() || !toParent();
    }

    @Override
    public boolean toNextSibling() {
        while (true) {
            Parent parent = parents[depth - 1];
            if (parent.next == parent.end) {
                if (!parent.hidden) {
                    return false;
                }
                depth--;
            } else if (readChild(parent)) {
                return true;
            } else if (childCount > 0) {
                enter(true);
            }
        }
    }

    /** Whether the child is visible. */
    private boolean readChild(Parent parent) {
        read(memory.int64(parent.next), parent.offset);
        parent.next += Long.BYTES;
        parent.offset = end;
        field = 0;
        if ((flags & EXTRA) == 0) {
            int child = productions.child(parent.production, parent.position++);
            field = Productions.field(child) == 0 ? parent.field : Productions.field(child);
            if (Productions.alias(child) != 0) {
                symbol = Productions.alias(child);
                return true;
            }
        }
        return (flags & VISIBLE) != 0;
    }

    /** Only after the last sibling. */
    @Override
    public boolean toParent() {
        depth--;
        return true;
    }

    @Override
    public int readSymbol() {
        return productions.publicSymbol(symbol);
    }

    @Override
    public int startByte() {
        return start;
    }

    @Override
    public int endByte() {
        return end;
    }

    @Override
    public int fieldId() {
        return field;
    }
}
