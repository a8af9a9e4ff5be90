package dev.tandem.repograph.internal.syntax;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * Carries trees, without their texts, from one process to another. Each end keeps one codec for the connection, because
 * a grammar's vocabulary is sent only with its first tree.
 */
public final class TreeCodec {
    private final Map<String, Vocabulary> vocabularies = new HashMap<>();

    public void write(Grammar grammar, SyntaxTree tree, DataOutputStream out) throws IOException {
        if (vocabularies.put(grammar.name(), tree.vocabulary) == null) {
            tree.vocabulary.write(out);
        }
        writeInts(tree.nodes, tree.nodes[SyntaxTree.AFTER], out);
        writeInts(tree.comments, tree.comments.length, out);
        writeInts(tree.faults, tree.faults.length, out);
    }

    public SyntaxTree read(Grammar grammar, byte[] utf8, byte[] original, DataInputStream in) throws IOException {
        Vocabulary vocabulary = vocabularies.get(grammar.name());
        if (vocabulary == null) {
            vocabulary = Vocabulary.read(in);
            vocabularies.put(grammar.name(), vocabulary);
        }
        return new SyntaxTree(vocabulary, utf8, readInts(in), readInts(in), original, readInts(in));
    }

    private static void writeInts(int[] values, int count, DataOutputStream out) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(count * Integer.BYTES);
        bytes.asIntBuffer().put(values, 0, count);
        out.writeInt(count);
        out.write(bytes.array());
    }

    private static int[] readInts(DataInputStream in) throws IOException {
        int[] values = new int[in.readInt()];
        byte[] bytes = new byte[values.length * Integer.BYTES];
        in.readFully(bytes);
        ByteBuffer.wrap(bytes).asIntBuffer().get(values);
        return values;
    }
}
