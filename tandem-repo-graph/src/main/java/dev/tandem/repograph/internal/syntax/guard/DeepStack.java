package dev.tandem.repograph.internal.syntax.guard;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/**
 * Gives a parse as much stack as its text could need.
 *
 * <p>tree-sitter recurses in native code once for each ambiguity on its parse stack, and an overflow there ends the
 * process. Their number cannot be predicted, but it is less than the number of bytes. A stack takes address
 * space, and memory only as far as it is used.
 */
public final class DeepStack {
    /** A native frame is about 112 bytes. */
    private static final long STACK_PER_TEXT_BYTE = 128;

    /** For the frames that do not repeat. */
    private static final long BASE_STACK = 2 << 20;

    private static final long MAX_STACK = 1 << 30;

    /** Any thread has the stack for a text this short. */
    private static final int SHORT_TEXT_BYTES = 1024;

    private static final int USUAL_MAX_TEXT_BYTES = 2 << 20;

    private DeepStack() {}

    private static final class DeepThread extends Thread {
        final long stackBytes;

        DeepThread(Runnable task, String name, long stackBytes) {
            super(null, task, name, stackBytes);
            this.stackBytes = stackBytes;
            setDaemon(true);
        }
    }

    /** An unstarted daemon thread on which {@link #call} needs no other, for texts of up to 2 MiB. */
    public static Thread newThread(Runnable task, String name) {
        return new DeepThread(task, name, stackFor(USUAL_MAX_TEXT_BYTES));
    }

    /** Runs the work on this thread if its stack is known to be enough, and else waits for it on a new one. */
    public static <T> T call(int textBytes, Supplier<T> work) {
        long needed = stackFor(textBytes);
        if (textBytes <= SHORT_TEXT_BYTES
                || (Thread.currentThread() instanceof DeepThread deep && deep.stackBytes >= needed)) {
            return work.get();
        }
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread thread = new DeepThread(task, "tandem-parse", needed);
        thread.start();
        return await(thread, task);
    }

    private static long stackFor(int textBytes) {
        return Math.min(MAX_STACK, BASE_STACK + STACK_PER_TEXT_BYTE * textBytes);
    }

    /** An interrupt is kept for later, since the caller would go on to free the parser that the work is using. */
    private static <T> T await(Thread thread, FutureTask<T> task) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    // Waiting for the task alone would let the thread outlive the call.
                    thread.join();
                    return task.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
