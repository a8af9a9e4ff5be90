package dev.tandem.core.run;

import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.session.SessionStoreException;
import dev.tandem.core.window.BudgetExceededException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The work of one run, on its own thread: call the model, run its tools, and repeat until there is a reason to stop. */
final class RunLoop {
    private static final System.Logger LOG = System.getLogger(RunLoop.class.getName());

    /** Unless the window is tiny, a shorter prompt is stored unchecked, so that starting a run seldom waits for the provider. */
    private static final int CHECKED_PROMPT_CHARS = 2000;

    private static final int MAX_QUERY_CHARS = 4000;

    private final Member member;
    private final Setup setup;
    private final Run run;
    private final Transcript transcript;
    private final String task;
    private final Planning planning;
    private final Ending ending;
    private String lastText = "";
    private Optional<BudgetExceededException> refusal = Optional.empty();

    RunLoop(Member member, Transcript transcript, String task) {
        this.member = member;
        this.setup = member.setup;
        this.run = member.run;
        this.transcript = transcript;
        this.task = Clip.head(task, MAX_QUERY_CHARS);
        this.planning = new Planning(member);
        this.ending = new Ending(member, transcript);
        run.inbox.admitWith(this::admit);
    }

    /** Stores the prompt, unless it cannot fit the window. Then the run ends at once, and the session is unchanged. */
    void storePrompt(Message prompt) {
        refusal = overflow(prompt);
        if (refusal.isEmpty()) {
            transcript.append(prompt);
        }
    }

    private Message admit(String text) {
        Message message = Message.user(member.redact(text));
        overflow(message).ifPresent(e -> {
            throw new IllegalArgumentException("The message is too long. " + e.getMessage(), e);
        });
        return message;
    }

    private Optional<BudgetExceededException> overflow(Message prompt) {
        int checkedChars = Math.min(CHECKED_PROMPT_CHARS, setup.contextWindow.orElse(Integer.MAX_VALUE) / 8);
        if (prompt.text().length() < checkedChars && prompt.parts().stream().allMatch(TextPart.class::isInstance)) {
            return Optional.empty();
        }
        try {
            RequestSizer sizer = new RequestSizer(member);
            sizer.build(new RequestSizer.Content(
                    system(new ProjectInstructions(member, transcript, sizer.room(), warning -> {}).root()),
                    new Toolbox(member).offered(),
                    List::of,
                    request -> request.history(List.of(prompt))));
        } catch (BudgetExceededException e) {
            return Optional.of(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            // The run meets the same fault at its first step, and reports it in its result.
        }
        return Optional.empty();
    }

    /** Never throws. */
    RunResult run() {
        run.enter();
        Run.Stop stop;
        try (Tracer.Scope scope = member.span.makeCurrent()) {
            run.checkStop();
            member.acquireSlot();
            stop = steps();
        } catch (Throwable e) {
            stop = explain(e);
        }
        // A final answer that is stored already stands, even if a cancellation came just after it.
        Optional<Run.Stop> asked = run.leave();
        stop = stop.reason() == StopReason.COMPLETED ? stop : asked.orElse(stop);
        member.releaseSlot();
        storeUnread();
        try {
            planning.end(stop.reason());
            stop = new Run.Stop(stop.reason(), member.redact(stop.detail()));
        } catch (Throwable e) {
            stop = new Run.Stop(StopReason.INTERNAL_ERROR, e.getClass().getName() + " while ending the run");
        }
        return new RunResult(
                stop.reason(),
                stop.detail(),
                ending.accepted().orElse(lastText),
                member.budget.steps(),
                member.budget.usage());
    }

    /** Keeps what was sent to a run that failed or was cancelled, for the session's next run. */
    private void storeUnread() {
        try {
            List<Message> unread = run.inbox.close();
            if (!unread.isEmpty() && !member.journal.isSuspended()) {
                transcript.closeOpenCalls();
                unread.forEach(this::deliver);
            }
        } catch (RuntimeException e) {
            member.warn("A message that was sent to the run could not be stored: " + e.getMessage());
        }
    }

    private void deliver(Message sent) {
        transcript.append(sent);
        member.journal.delivered(sent);
    }

    private Run.Stop steps() throws InterruptedException {
        if (refusal.isPresent()) {
            throw refusal.get();
        }
        RequestSizer sizer = new RequestSizer(member);
        ModelCaller caller = new ModelCaller(member, transcript, sizer);
        Toolbox toolbox = new Toolbox(member);
        Optional<ModelResponse> stored = member.journal.openAnswer(transcript);
        int firstStep = member.journal.firstStep(transcript);
        if (firstStep == 1 && stored.isEmpty()) {
            planning.gather(task, sizer.room()).ifPresent(transcript::annotateLatest);
        }
        ProjectInstructions project = new ProjectInstructions(member, transcript, sizer.room(), member::warn);
        Recall recall = new Recall(member, task);
        RequestSizer.Content content =
                new RequestSizer.Content(system(project.root()), toolbox.offered(), recall::memories, transcript::into);
        RepeatGuard guard = new RepeatGuard();
        for (int step = firstStep; ; step++) {
            if (step > member.agent.maxSteps().orElse(Integer.MAX_VALUE)) {
                return new Run.Stop(
                        StopReason.STEP_LIMIT,
                        "The agent '%s' used its %d steps".formatted(member.agent.name(), step - 1));
            }
            boolean mustCall = member.toolChoice(step) == ToolChoice.REQUIRED;
            if (mustCall && toolbox.offered().isEmpty()) {
                return new Run.Stop(StopReason.MODEL_ERROR, "A tool call is required, but the run has no tools");
            }
            ModelResponse response;
            if (step == firstStep && stored.isPresent()) {
                response = stored.get();
            } else {
                Optional<Run.Stop> spent = member.budget.claimStep();
                if (spent.isPresent()) {
                    return spent.get();
                }
                run.inbox.take().forEach(this::deliver);
                response = keep(step, caller.call(step, content, recall));
            }
            Message answer = response.message();
            lastText = answer.text();
            if (response.finishReason() == FinishReason.TRUNCATED) {
                return new Run.Stop(
                        StopReason.TRUNCATED,
                        "The answer was cut short. The limit on output was %d tokens.".formatted(sizer.answerTokens()));
            } else if (response.finishReason() == FinishReason.REFUSED) {
                return new Run.Stop(StopReason.REFUSED, "The model declined to answer");
            } else if (mustCall && answer.toolCalls().isEmpty()) {
                return new Run.Stop(StopReason.MODEL_ERROR, "A tool call was required, but the model made none");
            } else if (answer.toolCalls().isEmpty()) {
                if (answer.text().isBlank()) {
                    member.warn("The model's answer is empty");
                }
                Optional<Run.Stop> end = ending.judge(answer.text(), sizer.room());
                if (end.isPresent()) {
                    return end.get();
                }
                continue;
            }
            new ToolRound(member, toolbox, transcript, guard, project).run(answer.toolCalls());
            if (guard.endRound()) {
                return new Run.Stop(
                        StopReason.REPEATED_CALLS,
                        "The model kept repeating its call of '%s'"
                                .formatted(answer.toolCalls().get(0).name()));
            }
        }
    }

    /** Stores the answer. Of one that is not complete only the text is kept, since its calls may be half written. */
    private ModelResponse keep(int step, ModelResponse response) {
        Message answer = response.finishReason() == FinishReason.COMPLETE
                ? response.message()
                : Message.of(
                        Role.ASSISTANT,
                        response.message().parts().stream()
                                .filter(TextPart.class::isInstance)
                                .toList());
        member.journal.answered(step, transcript.end(), response.finishReason());
        if (!answer.parts().isEmpty()) {
            transcript.append(answer);
        }
        return ModelResponse.of(answer).withFinishReason(response.finishReason());
    }

    private String system(String projectInstructions) {
        String place = member.workspace()
                .map(workspace -> "The workspace is %s, on %s."
                        .formatted(FileNames.text(workspace.root()), System.getProperty("os.name")))
                .orElse("");
        return Stream.of(
                        member.agent.prompt(),
                        setup.instructions,
                        member.team.request.instructions,
                        place,
                        projectInstructions,
                        member.answerFormat().map(AnswerFormat::instructions).orElse(""))
                .filter(text -> !text.isBlank())
                .collect(Collectors.joining("\n\n"));
    }

    private static Run.Stop explain(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof InterruptedException || failure instanceof CancellationException) {
            return new Run.Stop(StopReason.CANCELLED, "The run was interrupted");
        } else if (failure instanceof ModelException model) {
            return new Run.Stop(
                    model.kind() == ModelException.Kind.OVERFLOW ? StopReason.CONTEXT_OVERFLOW : StopReason.MODEL_ERROR,
                    message);
        } else if (failure instanceof BudgetExceededException) {
            return new Run.Stop(
                    StopReason.CONTEXT_OVERFLOW,
                    message
                            + ". Shorten the prompt, or use a larger context window (for Ollama, set OLLAMA_CONTEXT_LENGTH).");
        } else if (failure instanceof SessionStoreException) {
            return new Run.Stop(StopReason.STORAGE_ERROR, message);
        }
        // The frames alone: a message may hold a key, and reaches the host redacted.
        LOG.log(
                System.Logger.Level.ERROR,
                "A run failed with {0} at {1}",
                failure.getClass().getName(),
                Arrays.toString(failure.getStackTrace()));
        return new Run.Stop(StopReason.INTERNAL_ERROR, failure.toString());
    }
}
