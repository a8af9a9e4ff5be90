package dev.tandem.repograph.internal.syntax;

import dev.tandem.repograph.internal.text.IntList;
import java.util.ArrayList;
import java.util.List;

/** Builds a tree for a language that is read without a grammar. Nodes are added in source order, and are all named. */
public final class TreeBuilder {
    private final byte[] source;
    private final List<String> types = new ArrayList<>();
    private final IntList nodes = new IntList();
    private final IntList comments = new IntList();
    private int open = -1;

    /** Opens the root. */
    public TreeBuilder(byte[] source, String rootType) {
        this.source = source;
        open(rootType, 0);
    }

    /** Starts a node that holds those added until {@link #close}. */
    public void open(String type, int start) {
        if (!types.contains(type)) {
            types.add(type);
        }
        int node = nodes.size();
        for (int value : new int[] {types.indexOf(type), start, 0, open, 0}) {
            nodes.add(value);
        }
        open = node;
    }

    public void close(int end) {
        nodes.increase(open + SyntaxTree.END, Math.min(end, source.length));
        nodes.increase(open + SyntaxTree.AFTER, nodes.size());
        open = nodes.get(open + SyntaxTree.PARENT);
    }

    public void leaf(String type, int start, int end) {
        open(type, start);
        close(end);
    }

    public void comment(int start, int end) {
        comments.add(start);
        comments.add(end);
    }

    /** Closes the root. */
    public SyntaxTree build() {
        close(source.length);
        Vocabulary vocabulary = new Vocabulary(types.size(), types::get, symbol -> true, 0, field -> "");
        return new SyntaxTree(vocabulary, source, nodes.toArray(), comments.toArray(), source, new int[0]);
    }
}
