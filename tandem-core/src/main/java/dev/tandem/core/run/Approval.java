package dev.tandem.core.run;

import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.SessionStoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A live run's question about one tool call. Any thread may answer; the first answer counts, and its method returns true.
 * The question is also stored, so another process can answer it as a {@link PendingApproval}.
 */
public final class Approval {
    /** How a question was settled. */
    public enum Answer {
        ONCE,
        ALWAYS,
        DENIED,
        /** Nobody answered in time, or the run ended first. */
        EXPIRED
    }

    private static final System.Logger LOG = System.getLogger(Approval.class.getName());

    /** The store is asked for an answer this often at first, and then half as often each time. */
    private static final Duration FIRST_POLL = Duration.ofMillis(50);

    private static final Duration LONGEST_POLL = Duration.ofSeconds(1);

    private final Run run;

    /** Where the question is stored. The store then decides which answer came first. */
    private final Optional<SessionStore> store;

    private final CountDownLatch settled = new CountDownLatch(1);
    private volatile StoredApproval question;

    Approval(Run run, StoredApproval question, Optional<SessionStore> store) {
        this.run = run;
        this.question = question;
        this.store = store;
    }

    public String id() {
        return question.id();
    }

    /** The run that wants to make the call, which may be a subagent's. */
    public Run run() {
        return run;
    }

    /** The call, with its arguments as the tool will get them. */
    public ToolCallPart call() {
        return question.call().toPart();
    }

    /** The call's main argument, such as its command or path. The model wrote it, so show it as text. */
    public String subject() {
        return question.subject();
    }

    /** Why the policy asks. */
    public String reason() {
        return question.reason();
    }

    public Instant requested() {
        return Instant.parse(question.requested());
    }

    /** When the question lapses: after the limit on an approval's time, or at the run's own time limit if that is earlier. */
    public Instant expires() {
        return Collections.min(List.of(Instant.parse(question.expires()), run.deadline()));
    }

    /** Empty while the question is open. */
    public Optional<Answer> answer() {
        return Optional.ofNullable(question.answer());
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

    synchronized boolean settle(Answer answer, String note) {
        if (answer().isPresent()) {
            return false;
        }
        StoredApproval mine = question.isLate() ? question.settled(Answer.EXPIRED, "") : question.settled(answer, note);
        try {
            if (store.map(mine::saveIfOpen).orElse(true)) {
                adopt(mine);
                return mine.answer() == answer;
            }
            stored().ifPresent(this::adopt);
            withdraw();
        } catch (SessionStoreException e) {
            // Another process may have denied the call, so an answer that could not be stored allows nothing.
            adopt(question.settled(Answer.DENIED, "The answer could not be stored."));
        }
        return false;
    }

    /** Ends the question for this process, and leaves the stored one as it is. */
    void withdraw() {
        adopt(question.settled(Answer.EXPIRED, ""));
    }

    private synchronized void adopt(StoredApproval latest) {
        if (answer().isEmpty() && latest.answer() != null) {
            question = latest;
            settled.countDown();
        }
    }

    private Optional<StoredApproval> stored() {
        return store.flatMap(sessions -> StoredApproval.find(sessions, run.sessionId(), id()));
    }

    /** Waits for an answer from this process or another. Returns false if none came in time. */
    boolean await() throws InterruptedException {
        long poll = FIRST_POLL.toMillis();
        // A question that lasts as long as its run is ended by the run's own time limit.
        while (!question.isLate() || !expires().isBefore(run.deadline())) {
            long left = Duration.between(Instant.now(), expires()).toMillis();
            if (settled.await(left < 0 ? poll : Math.min(poll, left + 1), TimeUnit.MILLISECONDS)) {
                return true;
            }
            try {
                stored().ifPresent(this::adopt);
            } catch (SessionStoreException e) {
                LOG.log(System.Logger.Level.DEBUG, "Could not look for an answer to " + id(), e);
            }
            poll = Math.min(2 * poll, LONGEST_POLL.toMillis());
        }
        return false;
    }

    String note() {
        return question.note();
    }

    @Override
    public String toString() {
        return call().name() + " " + subject();
    }
}
