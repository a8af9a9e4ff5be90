package dev.tandem.core.run;

import dev.tandem.core.message.ToolCallPart;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A question about one tool call. Any thread may answer; the first answer counts, and its method returns true. */
public final class Approval {
    /** How a question was settled. */
    public enum Answer {
        ONCE,
        ALWAYS,
        DENIED,
        /** Nobody answered in time, or the run ended first. */
        EXPIRED
    }

    private record Settlement(Answer answer, String note) {}

    private final String id = "apr_" + Ids.next();
    private final Run run;
    private final ToolCallPart call;
    private final String subject;
    private final String reason;
    private final Instant requested = Instant.now();
    private final Duration timeout;
    private final AtomicReference<@Nullable Settlement> settlement = new AtomicReference<>();
    private final CountDownLatch settled = new CountDownLatch(1);

    Approval(Run run, ToolCallPart call, String subject, String reason, Duration timeout) {
        this.run = run;
        this.call = call;
        this.subject = subject;
        this.reason = reason;
        this.timeout = timeout;
    }

    public String id() {
        return id;
    }

    /** The run that wants to make the call, which may be a subagent's. */
    public Run run() {
        return run;
    }

    /** The call, with its arguments as the tool will get them. */
    public ToolCallPart call() {
        return call;
    }

    /** The call's main argument, such as its command or path. The model wrote it, so show it as text. */
    public String subject() {
        return subject;
    }

    /** Why the policy asks. */
    public String reason() {
        return reason;
    }

    public Instant requested() {
        return requested;
    }

    /** When the question lapses: after the limit on an approval's time, or at the run's own time limit if that is earlier. */
    public Instant expires() {
        return Collections.min(List.of(requested.plus(timeout), run.deadline()));
    }

    /** Empty while the question is open. */
    public Optional<Answer> answer() {
        return Optional.ofNullable(settlement.get()).map(Settlement::answer);
    }

    public boolean allow() {
        return settle(Answer.ONCE, "");
    }

    /**
     * Also allows this session's later calls that ask for the same reason, while the {@link Tandem} lasts. For
     * {@code bash} that is the very same command, and for a guarded file the same file.
     */
    public boolean allowAlways() {
        return settle(Answer.ALWAYS, "");
    }

    public boolean deny() {
        return deny("");
    }

    /** Denies the call, and tells the model why or what to do instead. */
    public boolean deny(String note) {
        return settle(Answer.DENIED, note);
    }

    boolean settle(Answer answer, String note) {
        boolean first = settlement.compareAndSet(null, new Settlement(answer, note));
        settled.countDown();
        return first;
    }

    boolean await() throws InterruptedException {
        return settled.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
    }

    String note() {
        return Optional.ofNullable(settlement.get()).map(Settlement::note).orElse("");
    }

    @Override
    public String toString() {
        return call.name() + " " + subject;
    }
}
