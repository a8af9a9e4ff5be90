package dev.tandem.repograph.internal.language.mending;

import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.syntax.SyntaxTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Saves the rest of a file from a half-typed part. An open bracket or quote makes a grammar misread everything after
 * it, so the file is parsed again with the missing closers put in, or with a suspect line blanked. Every line keeps its
 * number.
 */
public final class Mending {
    /** An error that spans no more lines than this has lost only the broken part. */
    private static final int SMALL_ERROR_LINES = 2;

    /** How many lines of each suspect kind are blanked in turn. */
    private static final int MAX_SUSPECTS = 2;

    /** One reading of the file. */
    private static final class Reading {
        final SyntaxTree tree;
        final Brackets brackets;
        final List<Node> largeErrors = new ArrayList<>();

        /** Roughly how many bytes were misread. */
        long damage;

        Reading(SyntaxTree tree, byte[] text, boolean closesWithEnd) {
            this.tree = tree;
            brackets = new Brackets(tree.root(), text, closesWithEnd);
            // On average, a bracket without a partner spoils half the file.
            damage = (long) brackets.unpaired() * (text.length / 2) + (tree.isBroken() ? 1 : 0);
            for (Node error : tree.errors()) {
                if (error.endLine() - error.line() >= SMALL_ERROR_LINES) {
                    largeErrors.add(error);
                }
                damage += error.endByte() - error.startByte();
            }
        }
    }

    private Mending() {}

    /** The least damaged of this tree and a few that are made from mended texts. */
    public static SyntaxTree best(
            SyntaxTree tree, byte[] text, boolean closesWithEnd, Function<byte[], Optional<SyntaxTree>> parser) {
        if (!tree.isBroken()) {
            return tree;
        }
        Reading best = new Reading(tree, text, closesWithEnd);
        if (!hasAllLines(text, tree)) {
            return tree;
        }
        for (byte[] mended : attempts(best, text)) {
            Optional<SyntaxTree> parsed = parser.apply(mended);
            if (parsed.isEmpty()) {
                // It ran out of time or was refused, and the next would fare no better.
                break;
            }
            Reading other = new Reading(parsed.get(), mended, closesWithEnd);
            best = other.damage < best.damage ? other : best;
            if (best.damage == 0) {
                break;
            }
        }
        return best.tree;
    }

    /** Errors alone justify none: a grammar also fails on sound code that it does not know. */
    private static List<byte[]> attempts(Reading broken, byte[] text) {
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

    /** A mended text gives the tree its lines, so it cannot be one in which the language joined some. */
    private static boolean hasAllLines(byte[] text, SyntaxTree tree) {
        int lines = 1;
        for (byte each : text) {
            lines += each == '\n' ? 1 : 0;
        }
        return lines == tree.line(text.length);
    }
}
