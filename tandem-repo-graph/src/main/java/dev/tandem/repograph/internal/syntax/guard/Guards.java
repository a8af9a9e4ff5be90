package dev.tandem.repograph.internal.syntax.guard;

import java.util.Optional;

/**
 * Stops the texts that would make a grammar abort the process, or stall where no deadline is checked.
 *
 * <p>A text that no real program would contain is refused. Where ordinary code can come close to a grammar's fault, the text is
 * instead rewritten so that the fault is out of reach, however the parser recovers from errors. Each guard describes
 * the version of the grammar that this jar holds, so read the scanner again when upgrading one.
 */
public final class Guards {
    private Guards() {}

    /** Why the grammar of this name must not be given the text, if so. */
    public static Optional<String> refusal(String grammar, byte[] utf8) {
        return switch (grammar) {
            case "python" -> PythonGuard.refusal(utf8);
            case "ruby" -> RubyGuard.refusal(utf8);
            case "kotlin" -> KotlinGuard.refusal(utf8).or(() -> UnclosedGuard.bracketsOrTypeArguments(utf8));
            case "java", "c_sharp", "cpp", "typescript", "tsx" -> UnclosedGuard.bracketsOrTypeArguments(utf8);
            default -> UnclosedGuard.brackets(utf8);
        };
    }

    /** The text to parse in place of one that was not refused. Every byte keeps its offset and line. */
    public static byte[] rewrite(String grammar, byte[] utf8) {
        return switch (grammar) {
            case "python" -> PythonGuard.rewrite(utf8);
            case "ruby" -> RubyGuard.rewrite(utf8);
            case "kotlin" -> KotlinGuard.rewrite(utf8);
            default -> utf8;
        };
    }
}
