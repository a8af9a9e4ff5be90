package dev.tandem.repograph.internal.syntax;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A node of a syntax tree. Comments are not nodes. What is not there is {@link #NONE}, which has no type, text or
 * children, so that a path through broken syntax needs no checks on the way.
 */
public final class Node {
    /** The type of the nodes that hold what the grammar could not place. */
    public static final String ERROR = "ERROR";

    public static final Node NONE = none();

    private final SyntaxTree tree;
    private final int at;

    Node(SyntaxTree tree, int at) {
        this.tree = tree;
        this.at = at;
    }

    private static Node none() {
        int[] nodes = new int[SyntaxTree.STRIDE];
        nodes[SyntaxTree.PARENT] = -1;
        nodes[SyntaxTree.AFTER] = SyntaxTree.STRIDE;
        Vocabulary blank = new Vocabulary(1, symbol -> "", symbol -> false, 0, field -> "");
        return new SyntaxTree(blank, new byte[0], nodes, new int[0], new byte[0], new int[0]).root();
    }

    @SuppressWarnings("ReferenceEquality") // Trees have no other equality.
    public boolean exists() {
        return tree != NONE.tree;
    }

    /** This node, or the other if this one does not exist. */
    public Node or(Node other) {
        return exists() ? this : other;
    }

    public SyntaxTree tree() {
        return tree;
    }

    /** The grammar's name for it, such as {@code method_declaration}; for a keyword or punctuation, its text. */
    public String type() {
        return typeAt(at);
    }

    public boolean is(String type) {
        return type().equals(type);
    }

    /** False for keywords and punctuation. */
    public boolean isNamed() {
        return isNamedAt(at);
    }

    /** The field of its parent that it fills; empty if none. */
    public String fieldName() {
        return fieldAt(at);
    }

    public int startByte() {
        return tree.nodes[at + SyntaxTree.START];
    }

    public int endByte() {
        return tree.nodes[at + SyntaxTree.END];
    }

    /** Its first line, from 1. */
    public int line() {
        return tree.line(startByte());
    }

    /** The line of its last byte. */
    public int endLine() {
        return tree.line(Math.max(startByte(), endByte() - 1));
    }

    public String text() {
        return tree.text(startByte(), endByte());
    }

    /** The comment right before it, if that starts with a slash and two stars; otherwise empty. */
    public String docComment() {
        return tree.docCommentBefore(startByte());
    }

    public Node parent() {
        int parent = tree.nodes[at + SyntaxTree.PARENT];
        return parent < 0 ? NONE : new Node(tree, parent);
    }

    /** The first child in this field. */
    public Node field(String name) {
        for (int child = at + SyntaxTree.STRIDE, end = after(at); child < end; child = after(child)) {
            if (fills(child, name)) {
                return new Node(tree, child);
            }
        }
        return NONE;
    }

    /** Every child in this field. */
    public List<Node> fields(String name) {
        return childrenWhere(child -> fills(child, name));
    }

    /** The first child of this type, which may be a keyword or punctuation. */
    public Node child(String type) {
        for (int child = at + SyntaxTree.STRIDE, end = after(at); child < end; child = after(child)) {
            if (typeAt(child).equals(type)) {
                return new Node(tree, child);
            }
        }
        return NONE;
    }

    public boolean has(String type) {
        return child(type).exists();
    }

    /** The named children. */
    public List<Node> children() {
        return childrenWhere(this::isNamedAt);
    }

    public List<Node> children(String type) {
        return childrenWhere(child -> typeAt(child).equals(type));
    }

    /** The children with keywords and punctuation. */
    public List<Node> allChildren() {
        return childrenWhere(child -> true);
    }

    /** The first named child. */
    public Node first() {
        return namedFrom(at + SyntaxTree.STRIDE, after(at));
    }

    /** The last named child. */
    public Node last() {
        int last = -1;
        for (int child = at + SyntaxTree.STRIDE, end = after(at); child < end; child = after(child)) {
            if (isNamedAt(child)) {
                last = child;
            }
        }
        return last < 0 ? NONE : new Node(tree, last);
    }

    /** The next named sibling. */
    public Node next() {
        int parent = tree.nodes[at + SyntaxTree.PARENT];
        return parent < 0 ? NONE : namedFrom(after(at), after(parent));
    }

    /** The token that ends before it starts. */
    public Node tokenBefore() {
        int node = at;
        while (node > 0 && tree.nodes[node + SyntaxTree.PARENT] == node - SyntaxTree.STRIDE) {
            node -= SyntaxTree.STRIDE;
        }
        return node == 0 ? NONE : new Node(tree, node - SyntaxTree.STRIDE);
    }

    /** Its last token, or itself if it has no children. */
    public Node lastToken() {
        return new Node(tree, after(at) - SyntaxTree.STRIDE);
    }

    /** Hands on the named nodes at any depth whose types are wanted, each before those inside it. */
    public void forEachBelow(Predicate<String> wantsType, Consumer<Node> action) {
        BitSet asked = new BitSet();
        BitSet wanted = new BitSet();
        for (int node = at + SyntaxTree.STRIDE, end = after(at); node < end; node += SyntaxTree.STRIDE) {
            int symbol = symbolAt(node);
            if (!asked.get(symbol)) {
                asked.set(symbol);
                wanted.set(symbol, isNamedAt(node) && wantsType.test(typeAt(node)));
            }
            if (wanted.get(symbol)) {
                action.accept(new Node(tree, node));
            }
        }
    }

    private Node namedFrom(int first, int end) {
        for (int node = first; node < end; node = after(node)) {
            if (isNamedAt(node)) {
                return new Node(tree, node);
            }
        }
        return NONE;
    }

    private List<Node> childrenWhere(IntPredicate test) {
        List<Node> children = new ArrayList<>();
        for (int child = at + SyntaxTree.STRIDE, end = after(at); child < end; child = after(child)) {
            if (test.test(child)) {
                children.add(new Node(tree, child));
            }
        }
        return children;
    }

    private int after(int node) {
        return tree.nodes[node + SyntaxTree.AFTER];
    }

    private int symbolAt(int node) {
        return tree.nodes[node + SyntaxTree.SYMBOL_AND_FIELD] & 0xFFFF;
    }

    private String typeAt(int node) {
        return tree.vocabulary.type(symbolAt(node));
    }

    private boolean isNamedAt(int node) {
        return tree.vocabulary.isNamed(symbolAt(node));
    }

    /** Most nodes fill no field, and then no names are compared. */
    private boolean fills(int node, String name) {
        int field = tree.nodes[node + SyntaxTree.SYMBOL_AND_FIELD] >>> Character.SIZE;
        return field != 0 && tree.vocabulary.field(field).equals(name);
    }

    private String fieldAt(int node) {
        return tree.vocabulary.field(tree.nodes[node + SyntaxTree.SYMBOL_AND_FIELD] >>> Character.SIZE);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Node node && at == node.at && tree.equals(node.tree);
    }

    @Override
    public int hashCode() {
        return at;
    }

    /** The subtree with its fields, and the text of its leaves: what one reads while writing a language. */
    @Override
    public String toString() {
        String field = fieldName().isEmpty() ? "" : fieldName() + ": ";
        if (!isNamed()) {
            return field + '"' + type() + '"';
        }
        List<Node> children = allChildren();
        String inside = children.isEmpty()
                ? text()
                : children.stream().map(Node::toString).collect(Collectors.joining(" "));
        return field + "(" + type() + " " + inside + ")";
    }
}
