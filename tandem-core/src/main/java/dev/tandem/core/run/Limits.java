package dev.tandem.core.run;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What one run may spend, together with its subagents. Immutable. */
public final class Limits {
    private static final Duration LONGEST = Duration.ofDays(365);

    int steps = 200;
    long tokens = Long.MAX_VALUE;
    Duration time = Duration.ofHours(2);
    Duration toolTime = Duration.ofMinutes(10);
    Duration approvalTime = Duration.ofMinutes(10);
    int toolOutputChars = 30_000;

    private Limits() {}

    /** 200 steps, 2 hours and any number of tokens; 10 minutes for a tool or an approval; 30,000 characters of output. */
    public static Limits standard() {
        return new Limits();
    }

    private Limits with(String name, boolean positive, Consumer<Limits> change) {
        if (!positive) {
            throw new IllegalArgumentException("The limit on " + name + " must be positive");
        }
        Limits copy = new Limits();
        copy.steps = steps;
        copy.tokens = tokens;
        copy.time = time;
        copy.toolTime = toolTime;
        copy.approvalTime = approvalTime;
        copy.toolOutputChars = toolOutputChars;
        change.accept(copy);
        return copy;
    }

    private Limits with(String name, Duration limit, BiConsumer<Limits, Duration> change) {
        return with(
                name,
                limit.compareTo(Duration.ZERO) > 0,
                copy -> change.accept(copy, limit.compareTo(LONGEST) > 0 ? LONGEST : limit));
    }

    /** The lower of each limit. */
    Limits atMost(Limits other) {
        return withSteps(Math.min(steps, other.steps))
                .withTokens(Math.min(tokens, other.tokens))
                .withTime(Collections.min(List.of(time, other.time)))
                .withToolTime(Collections.min(List.of(toolTime, other.toolTime)))
                .withApprovalTime(Collections.min(List.of(approvalTime, other.approvalTime)))
                .withToolOutputChars(Math.min(toolOutputChars, other.toolOutputChars));
    }

    /** A step is one answer of the model, with the tool calls that it makes. */
    public Limits withSteps(int limit) {
        return with("steps", limit > 0, copy -> copy.steps = limit);
    }

    /** Input and output over all requests, failed ones too. It is checked before each, so the last one may pass it. */
    public Limits withTokens(long limit) {
        return with("tokens", limit > 0, copy -> copy.tokens = limit);
    }

    public Limits withTime(Duration limit) {
        return with("time", limit, (copy, value) -> copy.time = value);
    }

    /** For one call of any tool but {@code task}. The model is told of a call that took longer, and the run goes on. */
    public Limits withToolTime(Duration limit) {
        return with("a tool's time", limit, (copy, value) -> copy.toolTime = value);
    }

    /** An approval that is not answered in this time is denied. */
    public Limits withApprovalTime(Duration limit) {
        return with("an approval's time", limit, (copy, value) -> copy.approvalTime = value);
    }

    /** Longer output loses its middle. */
    public Limits withToolOutputChars(int limit) {
        return with("a tool's output", limit > 0, copy -> copy.toolOutputChars = limit);
    }
}
