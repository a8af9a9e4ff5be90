package dev.tandem.repograph.syntax;

import java.nio.file.Path;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSReader;
import org.treesitter.TSSymbolType;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;

/** Calls tree-sitter through JNI, which every supported JDK has. */
final class JniBinding implements Binding {
    private static final int CHUNK_BYTES = 16 * 1024;

    private JniBinding() {}

    static Binding create() {
        try {
            new TSParser().close();
        } catch (LinkageError e) {
            throw NativeLibraries.failure("tree-sitter", e);
        }
        return new JniBinding();
    }

    @Override
    public LoadedGrammar load(Path library, String entryPoint) {
        TSLanguage language = TSLanguage.load(library.toString(), entryPoint);
        return new JniGrammar(
                language,
                new Vocabulary(
                        language.symbolCount(),
                        language::symbolName,
                        symbol -> language.symbolType(symbol) == TSSymbolType.TSSymbolTypeRegular,
                        language.fieldCount(),
                        language::fieldNameForId));
    }

    private record JniGrammar(TSLanguage language, Vocabulary vocabulary) implements LoadedGrammar {
        @Override
        public NativeParser newParser() {
            JniParser parser = new JniParser();
            if (!parser.setLanguage(language)) {
                parser.close();
                throw Vocabulary.incompatible(language.abiVersion());
            }
            return parser;
        }
    }

    /** A subclass may read a node directly, where each getter of {@link TSNode} crosses into native code twice. */
    private static final class JniParser extends TSParser implements NativeParser {
        private final byte[] chunk = new byte[CHUNK_BYTES];

        @Override
        public boolean parse(byte[] utf8, Deadline deadline, TreeCopier copier) {
            TSReader reader = (buffer, offset, position) -> {
                int length = Math.max(0, Math.min(buffer.length, utf8.length - offset));
                System.arraycopy(utf8, Math.min(offset, utf8.length), buffer, 0, length);
                return length;
            };
            try (TSTree tree = parseWithOptions(
                    chunk, null, reader, TSInputEncoding.TSInputEncodingUTF8, state -> deadline.hasPassed())) {
                if (tree == null) {
                    reset();
                    return false;
                }
                TSNode root = tree.getRootNode();
                try (TSTreeCursor cursor = new TSTreeCursor(root)) {
                    copier.copy(new JniCursor(cursor, root));
                }
                return true;
            }
        }

        private static final class JniCursor implements Cursor {
            private final TSTreeCursor cursor;
            private TSNode node;

            JniCursor(TSTreeCursor cursor, TSNode root) {
                this.cursor = cursor;
                this.node = root;
            }

            @Override
            public boolean toFirstChild() {
                return cursor.gotoFirstChild();
            }

            @Override
            public boolean toNextSibling() {
                return cursor.gotoNextSibling();
            }

            @Override
            public boolean toParent() {
                return cursor.gotoParent();
            }

            @Override
            public int readSymbol() {
                node = cursor.currentNode();
                return ts_node_symbol(node);
            }

            @Override
            public int startByte() {
                return ts_node_start_byte(node);
            }

            @Override
            public int endByte() {
                return ts_node_end_byte(node);
            }

            @Override
            public int fieldId() {
                return cursor.currentFieldId();
            }
        }
    }
}
