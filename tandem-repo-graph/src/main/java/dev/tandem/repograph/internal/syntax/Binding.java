package dev.tandem.repograph.internal.syntax;

import java.util.Optional;
import java.util.function.IntPredicate;

/** A way to call tree-sitter. Safe for many threads. */
interface Binding {
    /** Opens the grammar's library, which stays loaded. */
    LoadedGrammar load(Grammar grammar);

    /** A grammar in native memory. */
    interface LoadedGrammar {
        Vocabulary vocabulary();

        NativeParser newParser();
    }

    /** A parser for one grammar and one thread at a time. */
    interface NativeParser extends AutoCloseable {
        /**
         * Parses the text and copies the tree; false if it was stopped first.
         *
         * @param mustStop asked after every 100 steps, with the offset reached; it must not throw
         */
        boolean parse(byte[] utf8, IntPredicate mustStop, TreeCopier copier);

        /** Its stack, if that can be read in this build of tree-sitter. */
        Optional<ParseStack> stack();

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
