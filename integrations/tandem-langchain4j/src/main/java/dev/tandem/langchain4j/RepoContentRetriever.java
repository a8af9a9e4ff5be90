package dev.tandem.langchain4j;

import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.query.Query;
import dev.tandem.repograph.BundleQuery;
import dev.tandem.repograph.ContextBundle;
import dev.tandem.repograph.RepoGraph;
import java.util.List;
import java.util.function.UnaryOperator;

/** Retrieves the repo graph's bundle for the user's message: one piece of Markdown, or nothing if no file matches. */
public final class RepoContentRetriever implements ContentRetriever {
    private final RepoGraph graph;
    private final UnaryOperator<BundleQuery> options;

    private RepoContentRetriever(RepoGraph graph, UnaryOperator<BundleQuery> options) {
        this.graph = graph;
        this.options = options;
    }

    /** Retrieves with the defaults of {@link BundleQuery}. The host closes the graph. */
    public static RepoContentRetriever of(RepoGraph graph) {
        return of(graph, UnaryOperator.identity());
    }

    /** Adjusts each query first, as in {@code query -> query.budgetChars(16_000).scope("server")}. */
    public static RepoContentRetriever of(RepoGraph graph, UnaryOperator<BundleQuery> options) {
        return new RepoContentRetriever(graph, options);
    }

    @Override
    public List<Content> retrieve(Query query) {
        ContextBundle bundle = graph.contextBundle(options.apply(BundleQuery.of(query.text())));
        return bundle.files().isEmpty() ? List.of() : List.of(Content.from(bundle.toMarkdown()));
    }
}
