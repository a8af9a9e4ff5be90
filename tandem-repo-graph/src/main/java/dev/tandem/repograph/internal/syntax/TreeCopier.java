package dev.tandem.repograph.internal.syntax;

import dev.tandem.repograph.internal.text.IntList;
import java.util.Arrays;

/**
 * Copies a native tree into arrays, in one walk. That is cheaper than running a query over it, needs no query to be
 * compiled, and leaves nothing native for a language to hold.
 */
final class TreeCopier {
    /** Nodes at this depth lose their children, so that languages can walk a tree by recursion. */
    static final int MAX_DEPTH = 400;

    private final Vocabulary vocabulary;
    private final int errorSymbol;
    private final byte[] source;
    private int[] nodes;
    private int size;
    private final IntList comments = new IntList();
    private final IntList faults = new IntList();

    TreeCopier(Vocabulary vocabulary, byte[] source) {
        this.vocabulary = vocabulary;
        this.errorSymbol = vocabulary.compact(-1);
        this.source = source;
        this.nodes = new int[SyntaxTree.STRIDE * (16 + source.length / 8)];
    }

    void copy(Binding.Cursor cursor) {
        int parent = -1;
        int depth = 0;
        while (true) {
            int node = add(cursor, parent);
            if (node >= 0 && depth < MAX_DEPTH && cursor.toFirstChild()) {
                parent = node;
                depth++;
                continue;
            }
            while (depth > 0 && !cursor.toNextSibling()) {
                cursor.toParent();
                nodes[parent + SyntaxTree.AFTER] = size;
                parent = nodes[parent + SyntaxTree.PARENT];
                depth--;
            }
            if (depth == 0) {
                return;
            }
        }
    }

    /** The node's place, or -1 for a comment and for what error recovery made up, which has no text. */
    private int add(Binding.Cursor cursor, int parent) {
        int symbol = vocabulary.compact(cursor.readSymbol());
        int end = Math.min(cursor.endByte(), source.length);
        int start = Math.min(cursor.startByte(), end);
        if (symbol == errorSymbol || (start == end && !vocabulary.isNamed(symbol))) {
            faults.add(start);
            faults.add(end);
        }
        if (parent >= 0 && start == end) {
            return -1;
        }
        if (parent >= 0 && vocabulary.isComment(symbol)) {
            comments.add(start);
            comments.add(end);
            return -1;
        }
        if (size == nodes.length) {
            nodes = Arrays.copyOf(nodes, size * 2);
        }
        int node = size;
        size += SyntaxTree.STRIDE;
        nodes[node + SyntaxTree.SYMBOL_AND_FIELD] = symbol | cursor.fieldId() << Character.SIZE;
        nodes[node + SyntaxTree.START] = start;
        nodes[node + SyntaxTree.END] = end;
        nodes[node + SyntaxTree.PARENT] = parent;
        nodes[node + SyntaxTree.AFTER] = size;
        return node;
    }

    SyntaxTree tree(byte[] original) {
        return new SyntaxTree(vocabulary, source, nodes, comments.toArray(), original, faults.toArray());
    }
}
