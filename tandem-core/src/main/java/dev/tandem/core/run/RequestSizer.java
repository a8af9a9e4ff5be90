package dev.tandem.core.run;

import dev.tandem.core.memory.Memory;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.run.RunEvent.WindowSource;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.core.window.BudgetExceededException;
import dev.tandem.core.window.Payload;
import dev.tandem.core.window.WindowRequest;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Builds payloads that fit a run's model, and corrects their size by what the provider counts and refuses. */
final class RequestSizer {
    /** Small enough for nearly any model that can call tools. */
    private static final int DEFAULT_WINDOW_TOKENS = 32_000;

    private static final int DEFAULT_OUTPUT_TOKENS = 16_000;

    /** The share of a refused request that the next attempt may fill. */
    private static final double AFTER_OVERFLOW = 0.7;

    /** The next request's text is not quite like the last one's. */
    private static final double RATIO_MARGIN = 1.05;

    private static final double MAX_RATIO = 3;

    /** What a run's requests are made of. {@code history} adds the conversation as it is at that moment. */
    record Content(
            String system,
            List<ToolSpec> tools,
            Supplier<List<Memory>> memories,
            UnaryOperator<WindowRequest.Builder> history) {}

    private final Setup setup;
    private final Optional<String> modelName;
    private final OptionalInt reportedWindow;
    private final int reportedOutput;
    private final SessionNotes.Learned learned;

    /** The window for which the next payload is built. */
    private int size;

    private boolean shrunk;

    RequestSizer(Member member) throws InterruptedException {
        setup = member.setup;
        modelName = member.model.name();
        reportedWindow = member.model.contextWindow();
        reportedOutput = member.model.maxOutputTokens().orElse(Integer.MAX_VALUE);
        learned = member.notes.learned(member.model, reportedWindow);
        size = Math.min(window(), learned.workingWindow);
    }

    SessionNotes.Learned learned() {
        return learned;
    }

    private OptionalInt providersWindow() {
        return learned.statedWindow.isPresent() ? learned.statedWindow : reportedWindow;
    }

    WindowSource windowSource() {
        if (setup.contextWindow.isPresent()
                && setup.contextWindow.getAsInt() <= providersWindow().orElse(Integer.MAX_VALUE)) {
            return WindowSource.HOST;
        }
        return providersWindow().isPresent() ? WindowSource.PROVIDER : WindowSource.DEFAULT;
    }

    /** The smaller of the host's size and the provider's. */
    int window() {
        return (windowSource() == WindowSource.HOST ? setup.contextWindow : providersWindow())
                .orElse(DEFAULT_WINDOW_TOKENS);
    }

    /** Whether the model itself says how large its window is. */
    boolean isWindowReported() {
        return reportedWindow.isPresent();
    }

    /** The tokens that a request may hold. */
    int room() {
        return size - answerTokens();
    }

    int answerTokens() {
        int wanted = setup.maxOutputTokens.isPresent()
                ? Math.min(setup.maxOutputTokens.getAsInt(), size / 2)
                : Math.min(DEFAULT_OUTPUT_TOKENS, size / 4);
        return Math.max(1, Math.min(wanted, Math.min(reportedOutput, learned.maxOutputTokens)));
    }

    Payload build(Content content) {
        try {
            return build(answerTokens() + (int) (room() / learned.tokenRatio), content);
        } catch (BudgetExceededException e) {
            // Only a call can correct the ratio, so the ratio alone must not forbid every call.
            if (learned.tokenRatio == 1) {
                throw e;
            }
            return build(size, content);
        }
    }

    private Payload build(int windowTokens, Content content) {
        WindowRequest.Builder request = WindowRequest.builder(windowTokens)
                .answerTokens(answerTokens())
                .system(content.system())
                .tools(content.tools())
                .memories(content.memories().get());
        modelName.ifPresent(request::model);
        return setup.window.build(content.history().apply(request).build());
    }

    /** The payload to send in place of one that was refused for its size, if there is a smaller one. */
    Optional<Payload> afterRefusal(ModelException refusal, Payload refused, Content content) {
        if (refusal.maxOutputTokens().orElse(Integer.MAX_VALUE) < answerTokens()) {
            learned.maxOutputTokens = refusal.maxOutputTokens().getAsInt();
        } else if (refusal.kind() == ModelException.Kind.OVERFLOW) {
            shrink(refusal.contextWindow(), refused);
        } else {
            return Optional.empty();
        }
        try {
            return Optional.of(build(content)).filter(payload -> !payload.equals(refused));
        } catch (BudgetExceededException e) {
            return Optional.empty();
        }
    }

    private void shrink(OptionalInt statedWindow, Payload refused) {
        double used = Math.min(size, refused.tokens().total() * learned.tokenRatio + answerTokens());
        if (statedWindow.isPresent()) {
            learned.statedWindow = statedWindow;
        }
        if (window() < used) {
            size = window();
        } else {
            size = Math.max(1, (int) (AFTER_OVERFLOW * used));
            shrunk = true;
        }
    }

    /** Notes that the provider took a payload, and how many tokens it counted there, which is 0 if it did not say. */
    void accepted(Payload payload, long countedTokens) {
        if (shrunk) {
            learned.workingWindow = size;
        }
        if (countedTokens > 0) {
            double ratio =
                    RATIO_MARGIN * countedTokens / Math.max(1, payload.tokens().total());
            learned.tokenRatio = Math.max(1, Math.min(MAX_RATIO, ratio));
        }
    }
}
