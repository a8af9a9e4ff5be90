package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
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
final class Body implements HttpResponse.BodySubscriber<Body>, AutoCloseable {
    static final int MAX_BYTES = 64 << 20;

    /** A connection can be used again only if it is read to its end, which follows the last event closely. */
    private static final long DRAIN_MILLIS = 200;

    private static final byte[] END = new byte[0];

    private final BlockingQueue<byte[]> chunks = new LinkedBlockingQueue<>();
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Duration idleLimit;
    private final AtomicLong received = new AtomicLong();
    private volatile @Nullable Throwable failure;

    Body(Duration idleLimit) {
        this.idleLimit = idleLimit;
    }

    /** The next bytes; none at the end. */
    byte[] next() throws IOException, InterruptedException {
        byte[] chunk = chunks.poll(idleLimit.toMillis(), TimeUnit.MILLISECONDS);
        if (chunk == null) {
            throw new HttpTimeoutException("nothing arrived for " + idleLimit.toMillis() + " ms");
        }
        Throwable cause = failure;
        if (chunk.length == 0 && cause != null) {
            throw cause instanceof IOException io ? io : new IOException(cause);
        }
        return chunk;
    }

    /** The text from here on, or its beginning if there is more than {@code maxBytes}. */
    String text(int maxBytes) throws IOException, InterruptedException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        while (all.size() < maxBytes) {
            byte[] chunk = next();
            if (chunk.length == 0) {
                break;
            }
            all.writeBytes(chunk);
        }
        return all.toString(UTF_8);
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
    public CompletionStage<Body> getBody() {
        return CompletableFuture.completedFuture(this);
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
        subscription.complete(given);
        given.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        ByteBuffer joined = ByteBuffer.allocate(
                buffers.stream().mapToInt(ByteBuffer::remaining).sum());
        buffers.forEach(joined::put);
        if (received.addAndGet(joined.capacity()) > MAX_BYTES) {
            close();
            onError(new IOException("the answer is larger than " + (MAX_BYTES >> 20) + " MB"));
        } else if (joined.capacity() > 0) {
            chunks.add(joined.array());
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
        chunks.add(END);
    }
}
