package dev.tandem.repograph.internal.syntax;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Reads memory through a buffer laid over the gigabyte around an address. Until the optimising compiler has run, a
 * buffer is several times quicker than a segment.
 */
final class ForeignMemory implements NativeMemory {
    private static final int WINDOW_BITS = 30;
    private static final int IN_WINDOW = (1 << WINDOW_BITS) - 1;

    private long number = -1;
    private ByteBuffer window = ByteBuffer.allocate(0);

    @Override
    public long int64(long address) {
        return window(address).getLong((int) address & IN_WINDOW);
    }

    @Override
    public char uint16(long address) {
        return window(address).getChar((int) address & IN_WINDOW);
    }

    private ByteBuffer window(long address) {
        return address >>> WINDOW_BITS == number ? window : move(address);
    }

    @SuppressWarnings("restricted")
    private ByteBuffer move(long address) {
        number = address >>> WINDOW_BITS;
        window = MemorySegment.ofAddress(number << WINDOW_BITS)
                .reinterpret(IN_WINDOW + Long.BYTES)
                .asByteBuffer()
                .order(ByteOrder.nativeOrder());
        return window;
    }
}
