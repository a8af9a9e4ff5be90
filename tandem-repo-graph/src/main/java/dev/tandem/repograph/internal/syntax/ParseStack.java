package dev.tandem.repograph.internal.syntax;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * Measures a native parser's stack, from its progress callback, where the stack stands still. The layout is private to
 * tree-sitter, so this serves only {@linkplain CoreLibrary#hasKnownLayout a known build}.
 */
final class ParseStack {
    /**
     * A measurement.
     *
     * @param scannerStateBytes what each token of the grammar's own scanner now allocates to save that scanner's state
     */
    record Size(long entries, long forks, long scannerStateBytes) {}

    private static final int PARSER_STACK = 1216;
    private static final int STACK_HEAD_COUNT = 8;
    private static final int HEAD_BYTES = 48;
    private static final int HEAD_LAST_SCANNER_TOKEN = 24;
    private static final int TOKEN_STATE_LENGTH = 72;
    private static final int MAX_STATE_INSIDE_TOKEN = 24;
    private static final int ENTRY_LINKS = 16;
    private static final int LINK_BYTES = 24;

    /** The count of its links in the low 16 bits, and of the references to it in the high 32. */
    private static final int ENTRY_COUNTS = 208;

    private final NativeMemory memory;
    private final long parser;
    private long[] waiting = new long[64];

    ParseStack(NativeMemory memory, long parser) {
        this.memory = memory;
        this.parser = parser;
    }

    /** Stops counting once forks times entries passes the limit. */
    Size measure(long limit) {
        long stack = memory.int64(parser + PARSER_STACK);
        int pending = 0;
        int stateBytes = 0;
        int heads = (int) memory.int64(stack + STACK_HEAD_COUNT);
        for (long i = 0; i < heads; i++) {
            long head = memory.int64(stack) + i * HEAD_BYTES;
            push(pending++, memory.int64(head));
            stateBytes = Math.max(stateBytes, stateBytes(memory.int64(head + HEAD_LAST_SCANNER_TOKEN)));
        }
        Set<Long> shared = new HashSet<>();
        long entries = 0;
        long forks = 0;
        while (pending > 0 && entries * forks <= limit) {
            long entry = waiting[--pending];
            long counts = memory.int64(entry + ENTRY_COUNTS);
            if (counts >>> Integer.SIZE > 1 && !shared.add(entry)) {
                continue;
            }
            int links = (char) counts;
            entries++;
            forks += Math.max(0, links - 1);
            for (long link = 0; link < links; link++) {
                push(pending++, memory.int64(entry + ENTRY_LINKS + link * LINK_BYTES));
            }
        }
        return new Size(entries, forks, stateBytes);
    }

    /** A scanner's token is never packed in place, and its state has at most 1,024 bytes. */
    private int stateBytes(long token) {
        int length = token == 0 ? 0 : memory.uint16(token + TOKEN_STATE_LENGTH);
        return length > MAX_STATE_INSIDE_TOKEN ? length : 0;
    }

    private void push(int place, long entry) {
        waiting = place < waiting.length ? waiting : Arrays.copyOf(waiting, 2 * place);
        waiting[place] = entry;
    }
}
