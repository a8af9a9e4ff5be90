package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.ContextBundle;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.FileLines;
import dev.tandem.repograph.RankedFile;
import dev.tandem.repograph.Span;
import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.TreeState;
import java.util.List;

/**
 * All that was gathered for a task, before it is fitted to the budget.
 *
 * @param excerpts the code in order of worth, more of it than the budget can hold
 */
public record Bundle(
        String task,
        List<RankedFile> files,
        int pinnedFiles,
        int omittedFiles,
        int outsideScope,
        List<Symbol> symbols,
        List<Span> spans,
        List<Excerpt> excerpts,
        List<Edge> edges,
        List<AffectedFile> testTargets,
        List<String> gaps,
        TreeState state,
        Budget budget)
        implements ContextBundle {

    @Override
    public List<FileLines> quotedLines() {
        return Fitting.of(this).quotedLines();
    }

    @Override
    public String toMarkdown() {
        return Fitting.of(this).text();
    }

    @Override
    public String toString() {
        return "ContextBundle" + suggestedFirstReads();
    }
}
