package dev.tandem.benchmarks.resume;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRecord;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.tool.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * The process that is killed. It resumes what it finds unfinished, and then runs new jobs, unless it is told only to
 * finish. Each job makes calls that are allowed and calls that ask, starts a subagent, and is sent a message. It prints
 * a line for each message that Tandem has acknowledged.
 */
public final class Host {
    static final String LEDGER = "ledger";
    private static final int STEPS = 6;

    public record Payment(String name) {}

    private Host() {}

    public static void main(String[] args) throws InterruptedException {
        Path folder = Path.of(args[0]);
        SessionStore store = FileSessionStore.open(folder);
        try (Tandem tandem = Tandem.builder(Host::answer)
                .contextWindow(100_000)
                .sessions(store)
                .tool(Tools.of("pay", "Pays.", Payment.class, payment -> {
                    Files.writeString(folder.resolve(LEDGER), payment.name() + "\n", StandardOpenOption.APPEND);
                    Thread.sleep(2);
                    return "paid " + payment.name();
                }))
                .policy(Policy.standard().allow("pay").ask("pay", "* asks"))
                .approver(Approver.ALLOW_ALL)
                .listener(Host::report)
                .build()) {
            for (RunRecord cutOff : RunRecord.unfinished(store)) {
                try {
                    requireCompleted(tandem.run(RunRequest.resume(cutOff.sessionId())));
                } catch (IllegalStateException e) {
                    // Only a run whose prompt was never stored, and so never acknowledged, may be refused.
                    if (store.get(cutOff.sessionId()).messageCount() > 0) {
                        throw e;
                    }
                }
            }
            for (int job = 0; !args[1].equals("finish"); job++) {
                Run run = tandem.start(RunRequest.of("job %s.%d".formatted(args[1], job)));
                String note = "note for " + run.id();
                if (run.send(note)) {
                    System.out.println("sent " + run.sessionId() + " " + note);
                }
                requireCompleted(run.await());
            }
        }
    }

    private static void requireCompleted(RunResult result) {
        if (!result.isCompleted()) {
            throw new IllegalStateException(result.toString());
        }
    }

    private static void report(RunEvent event) {
        if (event instanceof RunEvent.MessageStored stored) {
            System.out.println("stored %s %d %s"
                    .formatted(
                            event.run().sessionId(),
                            stored.position(),
                            stored.message().toJson()));
        }
    }

    /** Each call's name comes from its place in the conversation, so the model never asks for one twice. */
    private static ModelResponse answer(ModelRequest request, ModelListener listener) {
        long step = request.messages().stream()
                .filter(message -> message.role() == Role.ASSISTANT)
                .count();
        String task = request.messages().get(0).text();
        boolean isSubagent = task.endsWith("part");
        if (step >= (isSubagent ? 2 : STEPS)) {
            return ModelResponse.of(Message.assistant(TextPart.of("Done")));
        }
        ToolCallPart second = step == 2
                ? ToolCallPart.of("task", "task", "{\"agent\":\"general\",\"prompt\":\"" + task + " part\"}")
                : pay(task + " " + step + " asks");
        return ModelResponse.of(Message.assistant(pay(task + " " + step), second));
    }

    private static ToolCallPart pay(String name) {
        return ToolCallPart.of(name, "pay", "{\"name\":\"" + name + "\"}");
    }
}
