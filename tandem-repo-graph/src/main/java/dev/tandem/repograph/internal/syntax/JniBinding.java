package dev.tandem.repograph.internal.syntax;

import java.lang.reflect.Field;
import java.util.Optional;
import java.util.function.IntPredicate;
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

    /** Later releases warn of {@link UnsafeMemory}, and have the other binding. */
    private static final int LAST_UNSAFE_RELEASE = 22;

    private final Optional<NativeMemory> memory = unsafeMemory();

    private JniBinding() {}

    private static Optional<NativeMemory> unsafeMemory() {
        try {
            return Runtime.version().feature() <= LAST_UNSAFE_RELEASE && CoreLibrary.hasKnownLayout(CoreLibrary.ofJni())
                    ? Optional.of(new UnsafeMemory())
                    : Optional.empty();
        } catch (LinkageError e) {
            return Optional.empty();
        }
    }

    static Binding create() {
        CoreLibrary.loadForJni();
        return new JniBinding();
    }

    @Override
    public LoadedGrammar load(Grammar grammar) {
        TSLanguage language = grammar.load(file -> TSLanguage.load(file.toString(), grammar.entryPoint()));
        return new JniGrammar(
                language,
                new Vocabulary(
                        language.symbolCount(),
                        language::symbolName,
                        symbol -> language.symbolType(symbol) == TSSymbolType.TSSymbolTypeRegular,
                        language.fieldCount(),
                        language::fieldNameForId),
                memory);
    }

    private record JniGrammar(TSLanguage language, Vocabulary vocabulary, Optional<NativeMemory> memory)
            implements LoadedGrammar {
        @Override
        public NativeParser newParser() {
            JniParser parser = new JniParser(memory);
            if (!parser.setLanguage(language)) {
                parser.close();
                throw Vocabulary.incompatible(language.abiVersion());
            }
            return parser;
        }
    }

    /** The binding keeps the native addresses of trees and parsers in private fields. */
    private static final class Address {
        private static final Field OF_TREE = pointer(TSTree.class);
        private static final Field OF_PARSER = pointer(TSParser.class);

        private Address() {}

        private static Field pointer(Class<?> owner) {
            try {
                Field field = owner.getDeclaredField("ptr");
                field.setAccessible(true);
                return field;
            } catch (NoSuchFieldException e) {
                throw new LinkageError(owner + " has no ptr", e);
            }
        }

        static long read(Field pointer, Object owner) {
            try {
                return pointer.getLong(owner);
            } catch (IllegalAccessException e) {
                throw new LinkageError(pointer + " is hidden", e);
            }
        }
    }

    /** A subclass may read a node directly, where each getter of {@link TSNode} crosses into native code twice. */
    private static final class JniParser extends TSParser implements NativeParser {
        private final byte[] chunk = new byte[CHUNK_BYTES];
        private final Optional<DirectReader> direct;
        private final Optional<ParseStack> stack;

        JniParser(Optional<NativeMemory> memory) {
            direct = memory.map(DirectReader::new);
            stack = memory.map(known -> new ParseStack(known, Address.read(Address.OF_PARSER, this)));
        }

        @Override
        public Optional<ParseStack> stack() {
            return stack;
        }

        @Override
        public boolean parse(byte[] utf8, IntPredicate mustStop, TreeCopier copier) {
            TSReader reader = (buffer, offset, position) -> {
                int length = Math.max(0, Math.min(buffer.length, utf8.length - offset));
                System.arraycopy(utf8, Math.min(offset, utf8.length), buffer, 0, length);
                return length;
            };
            try (TSTree tree = parseWithOptions(
                    chunk,
                    null,
                    reader,
                    TSInputEncoding.TSInputEncodingUTF8,
                    state -> mustStop.test(state.getCurrentByteOffset()))) {
                if (tree == null) {
                    reset();
                    return false;
                }
                if (direct.isPresent()) {
                    copier.copy(direct.get().cursor(Address.read(Address.OF_TREE, tree)));
                    return true;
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
