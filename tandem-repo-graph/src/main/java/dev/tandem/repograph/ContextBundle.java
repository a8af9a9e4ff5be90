package dev.tandem.repograph;

import java.util.List;

/** What to read first for a task. Every list is best first. */
public interface ContextBundle {
    String task();

    /** The paths of {@link #files()}. */
    default List<String> suggestedFirstReads() {
        return files().stream().map(RankedFile::path).toList();
    }

    List<RankedFile> files();

    /** How many more files match the task, past the limit. */
    int omittedFiles();

    /** How many more files match the task, outside the scope. */
    int outsideScope();

    List<Symbol> symbols();

    /** The functions and other parts of the files in which the work most likely is, whatever the budget. */
    List<Span> spans();

    /** How the files depend on each other. */
    List<Edge> edges();

    /** The tests of the changed files, or of the best files if the query names none as changed. */
    List<AffectedFile> testTargets();

    /** What the graph could not find or is unsure of. */
    List<String> gaps();

    TreeState state();

    /** The bundle for a prompt, with the likeliest lines quoted. Never over the query's budget; says what it left out. */
    String toMarkdown();

    /** The lines that {@link #toMarkdown()} quotes. Give them to {@link BundleQuery#seen} to get more. */
    List<FileLines> quotedLines();
}
