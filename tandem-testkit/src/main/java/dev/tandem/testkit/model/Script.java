package dev.tandem.testkit.model;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Gives the model's reply to each request. It may block, and is called by many threads at once if requests overlap. */
@FunctionalInterface
public interface Script {
    Reply reply(SeenRequest request) throws InterruptedException;

    /** Gives the replies in order, one a request. A request after the last is refused with HTTP 400. */
    static Script of(Reply... replies) {
        List<Reply> all = List.of(replies);
        AtomicInteger next = new AtomicInteger();
        return request -> {
            int index = next.getAndIncrement();
            return index < all.size()
                    ? all.get(index)
                    : Reply.httpError(
                            400, "Request %d, but the script has %d replies".formatted(index + 1, all.size()));
        };
    }
}
