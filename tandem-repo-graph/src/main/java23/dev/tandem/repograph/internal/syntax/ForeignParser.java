package dev.tandem.repograph.internal.syntax;

import io.github.treesitter.jtreesitter.internal.TSInput;
import io.github.treesitter.jtreesitter.internal.TSNode;
import io.github.treesitter.jtreesitter.internal.TSParseOptions;
import io.github.treesitter.jtreesitter.internal.TSParseState;
import io.github.treesitter.jtreesitter.internal.TreeSitter;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.ValueLayout;
import java.util.Optional;
import java.util.function.IntPredicate;

/** A native parser with its two callbacks, which are made once because making one is slow. */
final class ForeignParser implements Binding.NativeParser {
    private final Arena arena = Arena.ofShared();
    private final MemorySegment parser = TreeSitter.ts_parser_new();
    private final MemorySegment input = TSInput.allocate(arena);
    private final MemorySegment options = TSParseOptions.allocate(arena);
    private final Optional<DirectReader> direct;
    private final Optional<ParseStack> stack;
    private MemorySegment text = MemorySegment.NULL;
    private IntPredicate mustStop = offset -> true;

    ForeignParser(boolean readsDirectly) {
        direct = readsDirectly ? Optional.of(new DirectReader(new ForeignMemory())) : Optional.empty();
        stack = readsDirectly ? Optional.of(new ParseStack(new ForeignMemory(), parser.address())) : Optional.empty();
        TSInput.encoding(input, TreeSitter.TSInputEncodingUTF8());
        TSInput.read(input, TSInput.read.allocate((payload, offset, point, length) -> read(offset, length), arena));
        TSParseOptions.progress_callback(
                options,
                TSParseOptions.progress_callback.allocate(
                        state -> mustStop.test(TSParseState.current_byte_offset(state)), arena));
    }

    boolean setLanguage(MemorySegment language) {
        return TreeSitter.ts_parser_set_language(parser, language);
    }

    @Override
    public Optional<ParseStack> stack() {
        return stack;
    }

    private MemorySegment read(int offset, MemorySegment length) {
        MemorySegment rest = text.asSlice(Math.min(Integer.toUnsignedLong(offset), text.byteSize()));
        length.set(ValueLayout.JAVA_INT, 0, (int) rest.byteSize());
        return rest;
    }

    @Override
    public boolean parse(byte[] utf8, IntPredicate stop, TreeCopier copier) {
        try (Arena scratch = Arena.ofConfined()) {
            text = scratch.allocateFrom(ValueLayout.JAVA_BYTE, utf8);
            mustStop = stop;
            MemorySegment tree = TreeSitter.ts_parser_parse_with_options(parser, MemorySegment.NULL, input, options);
            if (tree.address() == 0) {
                TreeSitter.ts_parser_reset(parser);
                return false;
            }
            try {
                if (direct.isPresent()) {
                    copier.copy(direct.get().cursor(tree.address()));
                } else {
                    walk(tree, scratch, copier);
                }
            } finally {
                TreeSitter.ts_tree_delete(tree);
            }
            return true;
        }
    }

    private static void walk(MemorySegment tree, Arena scratch, TreeCopier copier) {
        MemorySegment cursor = TreeSitter.ts_tree_cursor_new(scratch, TreeSitter.ts_tree_root_node(scratch, tree));
        try {
            copier.copy(new ForeignCursor(cursor, TSNode.allocate(scratch)));
        } finally {
            TreeSitter.ts_tree_cursor_delete(cursor);
        }
    }

    @Override
    public void close() {
        TreeSitter.ts_parser_delete(parser);
        arena.close();
    }

    /** It is its own allocator, so that every node is read into the same memory. */
    private record ForeignCursor(MemorySegment cursor, MemorySegment node) implements Binding.Cursor, SegmentAllocator {
        @Override
        public MemorySegment allocate(long byteSize, long byteAlignment) {
            return node;
        }

        @Override
        public boolean toFirstChild() {
            return TreeSitter.ts_tree_cursor_goto_first_child(cursor);
        }

        @Override
        public boolean toNextSibling() {
            return TreeSitter.ts_tree_cursor_goto_next_sibling(cursor);
        }

        @Override
        public boolean toParent() {
            return TreeSitter.ts_tree_cursor_goto_parent(cursor);
        }

        @Override
        public int readSymbol() {
            return TreeSitter.ts_node_symbol(TreeSitter.ts_tree_cursor_current_node(this, cursor));
        }

        @Override
        public int startByte() {
            return TreeSitter.ts_node_start_byte(node);
        }

        @Override
        public int endByte() {
            return TreeSitter.ts_node_end_byte(node);
        }

        @Override
        public int fieldId() {
            return TreeSitter.ts_tree_cursor_current_field_id(cursor);
        }
    }
}
