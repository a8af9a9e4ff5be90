package dev.tandem.engine.run;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.run.Approval;
import dev.tandem.engine.support.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Asks the person at the terminal about tool calls. */
final class ApprovalPrompt {

    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final BufferedReader in;
    private final PrintWriter err;

    ApprovalPrompt(BufferedReader in, PrintWriter err) {
        this.in = in;
        this.err = err;
    }

    /** Standard output is often a pipe while a person is still there to ask. */
    static Optional<ApprovalPrompt> attached(PrintWriter err) {
        return Terminal.isAttached(0, 2)
                ? Optional.of(new ApprovalPrompt(
                        new BufferedReader(new InputStreamReader(System.in, Terminal.charset())), err))
                : Optional.empty();
    }

    void ask(Approval approval) throws IOException {
        if (approval.answer().isPresent()) {
            return;
        }
        err.println(Terminal.exact("%s wants to use %s, which asks because %s:"
                .formatted(approval.run().agent(), approval.call().name(), approval.reason())));
        MAPPER.readTree(approval.call().argumentsJson()).properties().forEach(argument -> {
            String value = argument.getValue().isTextual()
                    ? argument.getValue().asText()
                    : argument.getValue().toString();
            err.println(Terminal.exact("  " + argument.getKey() + ": " + value).replace("\n", "\n    | "));
        });
        err.print("Allow? [y]es, [a]lways, [N]o, or say what to do instead: ");
        err.flush();
        String answer = Objects.requireNonNullElse(in.readLine(), "").strip();
        boolean inTime = switch (answer.toLowerCase(Locale.ROOT)) {
            case "y", "yes" -> approval.allow();
            case "a", "always" -> approval.allowAlways();
            case "", "n", "no" -> approval.deny();
            default -> approval.deny(answer);
        };
        if (!inTime) {
            err.println("That did nothing: the question had expired, or was answered elsewhere.");
        }
    }
}
