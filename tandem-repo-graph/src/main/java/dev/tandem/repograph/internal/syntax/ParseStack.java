package dev.tandem.repograph.internal.syntax;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * Watches a native parser's stack, and has the parse stopped before its end could run away.
 *
 * <p>Where a text has two readings, the stack forks, and it stays so until the construct is closed. If the text ends
 * first, tree-sitter copies the stack along up to 64 ways for each fork, in one step that checks no deadline: 4 KB of
 * {@code *a=} take seconds, and 40 KB of {@code a<} gigabytes. No look at a text tells how tangled its stack will be,
 * since comments, literals and error recovery all have a say. The stack itself does. Its layout is private to
 * tree-sitter, so this serves only {@linkplain CoreLibrary#hasKnownLayout a known build}.
 */
final class ParseStack {
    /** Of forks times entries. The end of a parse takes under a microsecond and 512 bytes for each. */
    private static final long MAX_TANGLE = 250_000;

    /** The parser calls back after every 100 steps, each of which adds an entry or a fork at most. */
    private static final int CALLS_PER_LOOK = 2;

    private static final int PARSER_STACK = 1216;
    private static final int STACK_HEAD_COUNT = 8;
    private static final int HEAD_BYTES = 48;
    private static final int ENTRY_LINKS = 16;
    private static final int LINK_BYTES = 24;

    /** The count of its links in the low 16 bits, and of the references to it in the high 32. */
    private static final int ENTRY_COUNTS = 208;

    private final NativeMemory memory;
    private final long parser;
    private long[] waiting = new long[64];
    private int calls;
    private boolean tangled;

    ParseStack(NativeMemory memory, long parser) {
        this.memory = memory;
        this.parser = parser;
    }

    void startParse() {
        calls = 0;
        tangled = false;
    }

    /** Called from the parser's progress callback, where the stack stands still. */
    boolean mustStop() {
        tangled = ++calls % CALLS_PER_LOOK == 0 && isTangled();
        return tangled;
    }

    /** Throws if it was this that stopped the parse. */
    void explainStop() {
        if (tangled) {
            throw new TangledTextException();
        }
    }

    private boolean isTangled() {
        long stack = memory.int64(parser + PARSER_STACK);
        int pending = 0;
        int heads = (int) memory.int64(stack + STACK_HEAD_COUNT);
        for (long head = 0; head < heads; head++) {
            push(pending++, memory.int64(memory.int64(stack) + head * HEAD_BYTES));
        }
        Set<Long> shared = new HashSet<>();
        long entries = 0;
        long forks = 0;
        while (pending > 0 && entries * forks <= MAX_TANGLE) {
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
        return entries * forks > MAX_TANGLE;
    }

    private void push(int place, long entry) {
        waiting = place < waiting.length ? waiting : Arrays.copyOf(waiting, 2 * place);
        waiting[place] = entry;
    }
}
