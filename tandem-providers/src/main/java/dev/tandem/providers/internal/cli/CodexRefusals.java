package dev.tandem.providers.internal.cli;

import dev.tandem.core.fleet.Permissions;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises the tool calls that Codex refused in one turn. Codex has no event for a refusal: it tells only its model,
 * in the tool's output.
 */
final class CodexRefusals {
    /** How Codex begins its answer to a call that it never ran. */
    private static final Pattern NOT_RUN =
            Pattern.compile("patch rejected|approval policy is |\\w+ failed[^\\n]{0,200}\\bRejected\\(");

    /** The header above a command's own output. */
    private static final Pattern EXIT_CODE = Pattern.compile("(?:Process exited with code|Exit code:) (-?\\d+)");

    /** The sandbox shows only as an error of the operating system, or as the error of the program that builds it. */
    private static final Pattern SANDBOX_ERROR =
            Pattern.compile("(?i)read-only file system|operation not permitted|permission denied|^bwrap: ");

    private final boolean sandboxed;
    private Optional<String> first = Optional.empty();

    CodexRefusals(Permissions permissions) {
        this.sandboxed = permissions != Permissions.BYPASS;
    }

    /** Reads a tool's output as the model got it. */
    void readToolOutput(String output) {
        Matcher exit = EXIT_CODE.matcher(output);
        if (NOT_RUN.matcher(output).lookingAt()) {
            first = first.or(() -> output.lines().findFirst());
        } else if (exit.find() && !exit.group(1).equals("0")) {
            readFailedCommand(output);
        }
    }

    void readFailedCommand(String output) {
        if (sandboxed) {
            first = first.or(
                    () -> output.lines().filter(SANDBOX_ERROR.asPredicate()).findFirst());
        }
    }

    void clear() {
        first = Optional.empty();
    }

    /** Why the turn is blocked, if it is. */
    Optional<String> cause() {
        return first.map(line -> "Codex refused a tool call: " + line);
    }
}
