package dev.tandem.repograph.internal.syntax;

import java.nio.file.Path;

/** A way to call tree-sitter. Safe for many threads. */
interface Binding {
    /** Opens the grammar's library, which stays loaded. */
    LoadedGrammar load(Path library, String entryPoint);

    /** A grammar in native memory. */
    interface LoadedGrammar {
        Vocabulary vocabulary();

        NativeParser newParser();
    }

    /** A parser for one grammar and one thread at a time. */
    interface NativeParser extends AutoCloseable {
        /** Parses the text and copies the tree; false if the deadline passed first. */
        boolean parse(byte[] utf8, Deadline deadline, TreeCopier copier);

        @Override
        void close();
    }

    /** A position in a native tree. */
    interface Cursor {
        boolean toFirstChild();

        boolean toNextSibling();

        boolean toParent();

        /** Reads the node at this position, for the methods below, and gives its symbol. */
        int readSymbol();

        int startByte();

        int endByte();

        int fieldId();
    }
}
