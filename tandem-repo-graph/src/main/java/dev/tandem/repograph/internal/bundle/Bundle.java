package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.ContextBundle;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.RankedFile;
import dev.tandem.repograph.Span;
import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.result.QuotedSpan;
import java.util.List;

record Bundle(
        String task,
        List<RankedFile> files,
        int omittedFiles,
        int outsideScope,
        List<Symbol> symbols,
        List<QuotedSpan> quoted,
        List<Edge> edges,
        List<AffectedFile> testTargets,
        List<String> gaps,
        TreeState state,
        Budget budget)
        implements ContextBundle {

    @Override
    public List<Span> spans() {
        return List.copyOf(quoted);
    }

    @Override
    public String toMarkdown() {
        return Markdown.of(this);
    }

    @Override
    public String toString() {
        return "ContextBundle" + suggestedFirstReads();
    }
}
