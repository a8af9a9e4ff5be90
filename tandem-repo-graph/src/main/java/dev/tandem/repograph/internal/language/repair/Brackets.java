package dev.tandem.repograph.internal.language.repair;

import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The brackets among a tree's tokens. The grammar has already told code from comments and strings. */
public final class Brackets {
    private final byte[] text;
    private final boolean keywords;
    private final List<Node> tokens = new ArrayList<>();

    /** How many more of each kind are opened than closed. */
    private final Map<Bracket, Integer> surplus = new EnumMap<>(Bracket.class);

    /** With {@code keywords}, blocks that close with {@code end} count too. */
    public Brackets(Node root, byte[] text, boolean keywords) {
        this.text = text;
        this.keywords = keywords;
        collect(root);
    }

    public int unpaired() {
        int unpaired = 0;
        for (int count : surplus.values()) {
            unpaired += Math.abs(count);
        }
        return unpaired;
    }

    /** The text with the missing closers put in, in each way that is likely, best first; none if none is missing. */
    public List<byte[]> closed() {
        return new Closers(text, keywords, surplus).insertInto(tokens);
    }

    private void collect(Node node) {
        String type = node.type();
        if (type.contains("heredoc") || type.equals("jsx_text")) {
            return;
        }
        // The lines of a string are no guide to indentation.
        List<Node> children =
                type.endsWith("string") || type.endsWith("string_literal") ? List.of() : node.allChildren();
        if (children.isEmpty()) {
            tokens.add(node);
            Bracket opened = Bracket.openedBy(node, keywords);
            Bracket kind = opened != null ? opened : Bracket.closedBy(node, keywords);
            if (kind != null) {
                surplus.merge(kind, opened != null ? 1 : -1, Integer::sum);
            }
        }
        for (Node child : children) {
            collect(child);
        }
    }
}
