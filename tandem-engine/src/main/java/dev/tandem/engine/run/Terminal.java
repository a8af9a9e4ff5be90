package dev.tandem.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.run.Approval;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Asks the person at the terminal about tool calls. */
final class Terminal {
    /** What could move the cursor, or reorder or hide text, and so make a command look like another. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\n\\t]]");

    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final BufferedReader in;
    private final PrintWriter err;

    Terminal(BufferedReader in, PrintWriter err) {
        this.in = in;
        this.err = err;
    }

    static Optional<Terminal> attached(PrintWriter err) {
        return isAttached()
                ? Optional.of(new Terminal(new BufferedReader(new InputStreamReader(System.in, UTF_8)), err))
                : Optional.empty();
    }

    /** Java's own console also wants standard output, which is often a pipe while a person is still there to ask. */
    private static boolean isAttached() {
        try {
            return new ProcessBuilder("sh", "-c", "test -t 0 && test -t 2")
                            .inheritIO()
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException noShell) {
            return hasConsole();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @SuppressWarnings("SystemConsoleNull") // Its successor, isTerminal, needs Java 22.
    static boolean hasConsole() {
        return System.console() != null;
    }

    static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(match -> "<U+%04X>".formatted(match.group().codePointAt(0)));
    }

    void ask(Approval approval) throws IOException {
        if (approval.answer().isPresent()) {
            return;
        }
        err.println(printable("%s wants to use %s, which asks because %s:"
                .formatted(approval.run().agent(), approval.call().name(), approval.reason())));
        MAPPER.readTree(approval.call().argumentsJson()).properties().forEach(argument -> {
            String value = argument.getValue().isTextual()
                    ? argument.getValue().asText()
                    : argument.getValue().toString();
            err.println(printable("  " + argument.getKey() + ": " + value).replace("\n", "\n    | "));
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
            err.println("The question had expired, so the call was denied.");
        }
    }
}
