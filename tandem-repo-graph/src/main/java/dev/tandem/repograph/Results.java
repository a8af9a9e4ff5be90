package dev.tandem.repograph;

import java.util.List;

/** A bounded answer that says what it left out. */
public interface Results<T> {
    /** Best first. */
    List<T> items();

    /** How many more were found past the limit. */
    int omitted();

    /** How many more were found outside the query's scope. */
    int outsideScope();

    /**
     * Why the answer may be incomplete, in sentences: a name or path that does not exist, with near ones, or skipped
     * files that could hide a result. An answer with no items and no gaps means that there is nothing to find.
     */
    List<String> gaps();

    /**
     * Up to ten files that have the name where the graph follows no code, such as templates, mapper XML or skipped files.
     * Each may hide a result, and a gap says so.
     */
    List<MatchedLine> mentions();

    TreeState state();

    /**
     * The answer for a prompt or a terminal, grouped by file, with its mentions and gaps. It is never longer than the
     * budget, and says what it left out.
     */
    String toText(int budgetChars);
}
