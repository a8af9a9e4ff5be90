package dev.tandem.repograph.internal.syntax;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds one parse to its limits, from the callback that tree-sitter makes after every 100 steps.
 *
 * <p>tree-sitter does not report its memory, so that is estimated: from the number of steps, each of which makes about
 * one node, and from the {@linkplain ParseStack stack} where that can be read.
 *
 * <p>Where a text has two readings, the stack forks until the construct is closed. If the text ends first, tree-sitter
 * copies the stack along up to 64 paths for each fork, in one step that makes no callback: 4 KB of {@code *a=} take
 * seconds, and 40 KB of {@code a<} gigabytes. The text alone does not show this, since comments, literals and error
 * recovery all affect the stack. So the parse is stopped while its end is still affordable.
 */
final class ParseMonitor {
    enum Limit {
        TIME,
        MEMORY,
        AMBIGUITY
    }

    /** The most that the stack's forks times its entries may be. */
    private static final long MAX_AMBIGUITY = 250_000;

    /** What ending the parse costs for each fork and entry, besides under a microsecond. */
    private static final int BYTES_PER_AMBIGUITY = 512;

    /** The trees of the bundled grammars take 55 to 90. */
    private static final int BYTES_PER_STEP = 88;

    private static final int BYTES_PER_STACK_ENTRY = 240;
    private static final int STEPS_PER_CALL = 100;

    /** A step adds an entry or a fork at most, so the stack need not be measured at every call. */
    private static final int CALLS_PER_MEASUREMENT = 2;

    private final Deadline deadline;
    private final MemoryReservation memory;
    private final Optional<ParseStack> stack;
    private int calls;
    private int lastOffset = -1;
    private long treeBytes;
    private ParseStack.Size stackSize = new ParseStack.Size(0, 0, 0);
    private @Nullable Limit exceeded;

    ParseMonitor(Duration time, MemoryReservation memory, Optional<ParseStack> stack) {
        this.deadline = new Deadline(time);
        this.memory = memory;
        this.stack = stack;
    }

    /** Takes the offset that the parser has reached. */
    boolean mustStop(int offset) {
        if (++calls % CALLS_PER_MEASUREMENT == 0 && stack.isPresent()) {
            stackSize = stack.get().measure(MAX_AMBIGUITY);
        }
        // Steps that read no text close open nodes or balance the finished tree, and need no more memory.
        if (offset != lastOffset) {
            lastOffset = offset;
            treeBytes += STEPS_PER_CALL * (BYTES_PER_STEP + stackSize.scannerStateBytes());
        }
        long ambiguity = stackSize.entries() * stackSize.forks();
        long bytes = treeBytes + stackSize.entries() * BYTES_PER_STACK_ENTRY + ambiguity * BYTES_PER_AMBIGUITY;
        if (ambiguity > MAX_AMBIGUITY) {
            exceeded = Limit.AMBIGUITY;
        } else if (!memory.allows(bytes)) {
            exceeded = Limit.MEMORY;
        } else if (deadline.hasPassed()) {
            exceeded = Limit.TIME;
        }
        return exceeded != null;
    }

    /** The limit that stopped the parse. */
    Limit exceeded() {
        return Objects.requireNonNull(exceeded, "tree-sitter gave no tree");
    }
}
