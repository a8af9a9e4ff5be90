package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A response's bytes as they arrive. Unlike the JDK's own input stream, reading has a time limit and yields to an
 * interrupt. Closing before the end drops the connection, which is how a provider learns to stop writing.
 */
final class ResponseBody extends InputStream implements HttpResponse.BodySubscriber<ResponseBody> {
    static final int MAX_BYTES = 64 << 20;

    /** A connection can be used again only if it is read to its end, which follows the last event closely. */
    private static final long DRAIN_MILLIS = 200;

    /** An empty one marks the end. */
    private final BlockingQueue<ByteBuffer> chunks = new LinkedBlockingQueue<>();

    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Duration idleLimit;
    private final AtomicLong received = new AtomicLong();
    private volatile @Nullable Throwable failure;
    private ByteBuffer current = ByteBuffer.allocate(0);
    private boolean atEnd;

    ResponseBody(Duration idleLimit) {
        this.idleLimit = idleLimit;
    }

    /** An interrupt ends a read with an {@link InterruptedIOException}, and the thread stays interrupted. */
    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length > 0 && !current.hasRemaining() && !atEnd) {
            current = nextChunk();
            atEnd = !current.hasRemaining();
        }
        Throwable cause = failure;
        if (atEnd && cause != null) {
            throw cause instanceof IOException io ? io : new IOException(cause);
        }
        int count = Math.min(length, current.remaining());
        current.get(into, offset, count);
        return atEnd ? -1 : count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = readNBytes(1);
        return one.length == 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    private ByteBuffer nextChunk() throws IOException {
        try {
            return Optional.ofNullable(chunks.poll(idleLimit.toMillis(), TimeUnit.MILLISECONDS))
                    .orElseThrow(() -> new HttpTimeoutException("nothing arrived for " + idleLimit.toMillis() + " ms"));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** The text from here on, or its beginning if there is more than {@code maxBytes}. */
    String text(int maxBytes) throws IOException {
        return new String(readNBytes(maxBytes), UTF_8);
    }

    boolean drain() throws InterruptedException {
        return ended.await(DRAIN_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        if (ended.getCount() > 0) {
            CompletableFuture<Void> unused = subscription.thenAccept(Flow.Subscription::cancel);
        }
    }

    @Override
    public CompletionStage<ResponseBody> getBody() {
        return CompletableFuture.completedFuture(this);
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
        subscription.complete(given);
        given.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        if (received.addAndGet(buffers.stream().mapToLong(ByteBuffer::remaining).sum()) > MAX_BYTES) {
            close();
            onError(new IOException("the answer is larger than " + (MAX_BYTES >> 20) + " MB"));
        } else {
            buffers.stream().filter(ByteBuffer::hasRemaining).forEach(chunks::add);
        }
    }

    @Override
    public void onError(Throwable cause) {
        failure = cause;
        onComplete();
    }

    @Override
    public void onComplete() {
        ended.countDown();
        chunks.add(ByteBuffer.allocate(0));
    }
}
