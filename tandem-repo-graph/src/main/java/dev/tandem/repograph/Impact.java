package dev.tandem.repograph;

import java.util.List;

/**
 * What a change may affect. Each list is ranked, and a file may be in more than one. A list is worked out when first
 * asked for, from the state that the query saw, so keep the lists rather than this if the graph's memory should be freed.
 */
public interface Impact {
    /** Sorted, without repeats. */
    List<String> changedFiles();

    /** Files that use what changed. */
    Results<AffectedFile> directlyAffected();

    /** Files that import a changed file, then those that depend on the change through other files. */
    Results<AffectedFile> importNeighbors();

    /** Config files and documents that changed, or that name what changed. */
    Results<AffectedFile> configOrDocs();

    Results<AffectedFile> testTargets();

    /** Why the lists may be incomplete, as in {@link Results#gaps()}. A list has these, and one more if a scope emptied it. */
    List<String> gaps();

    /** Files that name a changed file or its symbols, as in {@link Results#mentions()}. */
    List<MatchedLine> mentions();

    /** The commands that run just the {@link #testTargets()}. Helpers, data and tests of an unknown runner are in none. */
    List<TestCommand> testCommands();

    TreeState state();

    /** As {@link Results#toText}. Each file is listed once. */
    String toText(int budgetChars);
}
