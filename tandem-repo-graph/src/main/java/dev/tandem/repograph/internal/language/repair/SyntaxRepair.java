package dev.tandem.repograph.internal.language.repair;

import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.syntax.SyntaxTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Keeps a half-typed part from hiding the rest of a file. An open bracket or quote makes a grammar misread everything after
 * it, so the file is parsed again with the missing closers put in, or with a suspect line blanked. Every line keeps its
 * number.
 */
public final class SyntaxRepair {
    /** An error that spans no more lines than this has lost only the broken part. */
    private static final int SMALL_ERROR_LINES = 2;

    /** How many lines of each suspect kind are blanked in turn. */
    private static final int MAX_SUSPECTS = 2;

    /** One parse of the file. */
    private static final class Attempt {
        final SyntaxTree tree;
        final Brackets brackets;
        final List<Node> largeErrors = new ArrayList<>();

        /** Roughly how many bytes were misread. */
        long damage;

        Attempt(SyntaxTree tree, byte[] text, boolean closesWithEnd) {
            this.tree = tree;
            brackets = new Brackets(tree.root(), text, closesWithEnd);
            // On average, an unpaired bracket makes the grammar misread half the file.
            damage = (long) brackets.unpaired() * (text.length / 2) + (tree.isBroken() ? 1 : 0);
            for (Node error : tree.errors()) {
                if (error.endLine() - error.line() >= SMALL_ERROR_LINES) {
                    largeErrors.add(error);
                }
                damage += error.endByte() - error.startByte();
            }
        }
    }

    private SyntaxRepair() {}

    /** The least damaged of this tree and a few that are made from repaired texts. */
    public static SyntaxTree best(
            SyntaxTree tree, byte[] text, boolean closesWithEnd, Function<byte[], Optional<SyntaxTree>> parser) {
        if (!tree.isBroken()) {
            return tree;
        }
        Attempt best = new Attempt(tree, text, closesWithEnd);
        if (!hasAllLines(text, tree)) {
            return tree;
        }
        for (byte[] repaired : attempts(best, text)) {
            Optional<SyntaxTree> parsed = parser.apply(repaired);
            if (parsed.isEmpty()) {
                // It ran out of time or was refused, and the next would fare no better.
                break;
            }
            Attempt other = new Attempt(parsed.get(), repaired, closesWithEnd);
            best = other.damage < best.damage ? other : best;
            if (best.damage == 0) {
                break;
            }
        }
        return best.tree;
    }

    /** The texts to try. A syntax error alone gives none, since a grammar also fails on valid syntax that it lacks. */
    private static List<byte[]> attempts(Attempt broken, byte[] text) {
        List<Node> errors = broken.largeErrors.isEmpty() ? broken.tree.errors() : broken.largeErrors;
        OpenLines lines =
                new OpenLines(text, errors.isEmpty() ? 0 : errors.get(0).startByte());
        List<byte[]> attempts = new ArrayList<>(lines.withoutOpenString(MAX_SUSPECTS));
        if (broken.brackets.unpaired() > 0) {
            attempts.addAll(broken.brackets.closed());
            attempts.addAll(lines.withoutOpenBracket(MAX_SUSPECTS));
        }
        if (!broken.largeErrors.isEmpty() || broken.brackets.unpaired() > 0) {
            attempts.addAll(lines.withoutOtherQuote(MAX_SUSPECTS));
        }
        return attempts;
    }

    /** A repaired text gives the tree its lines, so it cannot be one in which the language joined some. */
    private static boolean hasAllLines(byte[] text, SyntaxTree tree) {
        int lines = 1;
        for (byte each : text) {
            lines += each == '\n' ? 1 : 0;
        }
        return lines == tree.line(text.length);
    }
}
