package dev.tandem.core.run;

import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.message.Message;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/** Decides whether an answer with no tool call ends its run: it must fit the host's format and pass the host's hooks. */
final class Ending {
    private static final int MAX_ANSWER_RETRIES = 3;

    private final Member member;
    private final Transcript transcript;
    private int misfits;
    private Optional<String> accepted = Optional.empty();

    Ending(Member member, Transcript transcript) {
        this.member = member;
        this.transcript = transcript;
    }

    /** The answer that completed the run. If the host asked for JSON, it is that alone. */
    Optional<String> accepted() {
        return accepted;
    }

    /** Empty if the run goes on, because the model has a new message to answer. */
    Optional<Run.Stop> judge(String text, int roomTokens) throws InterruptedException {
        String answer;
        try {
            answer = member.answerFormat().map(format -> format.check(text)).orElse(text);
        } catch (IllegalArgumentException e) {
            if (++misfits > MAX_ANSWER_RETRIES) {
                return Optional.of(new Run.Stop(
                        StopReason.INVALID_ANSWER,
                        "%d answers in a row did not fit. The last: %s".formatted(misfits, e.getMessage())));
            }
            return sendBack(
                    "That answer does not fit the JSON Schema: %s\nAnswer again, with the JSON object alone."
                            .formatted(e.getMessage()),
                    roomTokens);
        }
        misfits = 0;
        try {
            Optional<String> objection = member.depth == 0 ? new Hooks(member).beforeEnd(answer) : Optional.empty();
            if (objection.isPresent()) {
                return sendBack(objection.get(), roomTokens);
            }
        } catch (ExecutionException e) {
            return Optional.of(new Run.Stop(StopReason.INTERNAL_ERROR, "A hook before the end " + e.getMessage()));
        }
        if (!member.run.inbox.closeIfEmpty()) {
            return Optional.empty();
        }
        accepted = Optional.of(answer);
        return Optional.of(new Run.Stop(StopReason.COMPLETED, ""));
    }

    /** The window never shortens a request, so a long one, such as a build's log, is shortened here. */
    private Optional<Run.Stop> sendBack(String message, int roomTokens) {
        int maxChars = Math.min(member.team.limits.toolOutputChars, roomTokens);
        transcript.append(Message.user(Clip.middle(member.redact(message), maxChars)));
        return Optional.empty();
    }
}
