package dev.tandem.repograph;

import java.util.Optional;
import java.util.OptionalInt;

/** A line of one file that defines, imports or uses something. */
public interface Edge {
    /** The file. */
    String source();

    /** The qualified name of the symbol that holds the line. */
    Optional<String> sourceSymbol();

    int line();

    Relation relation();

    /** A symbol's bare name, an import's text, a config key or a heading. */
    String target();

    /** The target's qualified name, if it is a symbol. */
    Optional<String> targetSymbol();

    /** Empty if the target is outside the repository. */
    Optional<String> targetFile();

    OptionalInt targetLine();

    /**
     * For a call that may reach its target because the target overrides or implements the method that the line names:
     * that method's qualified name. Such an edge is never {@link Confidence#EXTRACTED}.
     */
    Optional<String> through();

    Confidence confidence();
}
