package dev.tandem.repograph;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.Tool;
import dev.tandem.repograph.internal.bundle.Bundler;
import dev.tandem.repograph.internal.edit.ParsedEdit;
import dev.tandem.repograph.internal.graph.Neighborhood;
import dev.tandem.repograph.internal.history.FileChange;
import dev.tandem.repograph.internal.index.Indexer;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.live.Tracker;
import dev.tandem.repograph.internal.query.Queries;
import dev.tandem.repograph.internal.scan.RelativePaths;
import dev.tandem.repograph.internal.store.SharedCache;
import dev.tandem.repograph.internal.syntax.ParserFactory;
import dev.tandem.repograph.internal.tool.RepoTools;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A repository's files, symbols and the edges between them, with what to read first for a task.
 *
 * <pre>{@code
 * try (RepoGraph graph = RepoGraph.open(Path.of("."))) {
 *   String forThePrompt = graph.contextBundle("Cache keeps expired entries after resize").toMarkdown();
 * }
 * }</pre>
 *
 * <p>A query sees every change that was made before the call, unless the graph is {@linkplain RepoOptions#pinned()
 * pinned}. To keep that cheap on Linux, the graph watches its folders with one daemon thread, which ends with {@link
 * #close()}. Elsewhere each query scans the tree. A state that is asked about twice has its links resolved ahead
 * of need, by another daemon thread that ends when it is done.
 *
 * <p>Safe for many threads. A query sees one whole state of the tree, and its result says which. To cancel a call, interrupt its thread: it throws {@link
 * java.util.concurrent.CancellationException} and the graph stays as it was. Paths may be relative to the root or
 * absolute; one that leads outside is an {@link IllegalArgumentException}.
 */
public final class RepoGraph implements AutoCloseable {
    private final Workspace workspace;
    private final RepoOptions options;
    private final RelativePaths paths;

    private final Queries queries;

    private RepoGraph(Workspace workspace, RepoOptions options) {
        this.workspace = workspace;
        this.options = options;
        paths = new RelativePaths(workspace);
        ParserFactory parsers = options.parsers.get();
        Languages languages = languages(options, parsers);
        Optional<SharedCache> cache = Optional.ofNullable(options.cacheFolder)
                .map(folder -> new SharedCache(folder, languages.fingerprint()));
        Indexer.Settings settings =
                new Indexer.Settings(options.maxFileBytes, options.threads, cache, options.progress);
        try {
            queries = new Queries(
                    workspace, new Tracker(workspace, languages, settings, options.history, options.pinned), parsers);
        } catch (RuntimeException | Error e) {
            parsers.close();
            throw e;
        }
    }

    private static Languages languages(RepoOptions options, ParserFactory parsers) {
        return Languages.load(
                Optional.ofNullable(options.classLoader)
                        .or(() -> Optional.ofNullable(Thread.currentThread().getContextClassLoader()))
                        .orElse(RepoGraph.class.getClassLoader()),
                parsers);
    }

    /**
     * Reads a folder as it is now, starting from its stored index if that is sound. It leaves no file and starts no
     * program but git. Each native library is copied to {@code java.io.tmpdir} for the moment that loading it takes.
     *
     * @throws IllegalArgumentException if there is no such folder
     */
    public static RepoGraph open(Path root) {
        return open(root, RepoOptions.defaults());
    }

    /** Like {@link #open(Path)}. Writes only to the options' cache folder, if they name one. */
    public static RepoGraph open(Path root, RepoOptions options) {
        return new RepoGraph(Workspace.at(root), options);
    }

    /** Absolute, with links resolved. */
    public Path root() {
        return workspace.root();
    }

    /** Scans the whole tree for changes and new commits. Only a {@linkplain RepoOptions#pinned() pinned} graph needs this. */
    public IndexSummary refresh() {
        return queries.tracker().refresh();
    }

    /** Like {@link #update(Collection)}. */
    public IndexSummary update(String... changedPaths) {
        return update(Arrays.asList(changedPaths));
    }

    /**
     * Takes in the changes to these files or folders, which may be new or gone, and looks at no others. It becomes a
     * {@link #refresh()} if one of them is an ignore file, or another commit has been checked out.
     */
    public IndexSummary update(Collection<String> changedPaths) {
        return queries.tracker().update(Set.copyOf(paths.clean(changedPaths)));
    }

    /**
     * Refreshes, and stores the index in {@code .tandem} so that the next {@code open} is quick.
     *
     * @throws java.io.UncheckedIOException if it cannot be written; an older index then stays whole
     */
    public IndexSummary index() {
        return queries.tracker().store();
    }

    /** Opens a folder, stores its index and closes it, with one look at the tree where those calls take two. */
    public static IndexSummary index(Path root, RepoOptions options) {
        try (RepoGraph graph = open(root, options.pinned())) {
            return graph.queries.tracker().storeAsIs();
        }
    }

    /** What the graph holds, with the work and the problems of the latest open, refresh, update or index. */
    public IndexSummary summary() {
        return queries.tracker().latestSummary();
    }

    public TreeState state() {
        return queries.state();
    }

    /** The paths of the files whose text is searchable, sorted. */
    public List<String> paths() {
        return queries.tracker().view().snapshot().paths().all();
    }

    /** What to read first for a task, with the defaults of {@link BundleQuery}. */
    public ContextBundle contextBundle(String task) {
        return contextBundle(BundleQuery.of(task));
    }

    public ContextBundle contextBundle(BundleQuery query) {
        return queries.bundle(new Bundler.Request(
                query.task,
                query.limit,
                paths.scope(query.scope),
                query.budget,
                paths.clean(query.requiredFiles),
                paths.clean(query.changedFiles),
                query.seen.stream()
                        .map(lines -> FileLines.of(paths.clean(lines.path()), lines.first(), lines.last()))
                        .toList()));
    }

    public Results<Hit> search(String text) {
        return search(SearchQuery.of(text));
    }

    public Results<Hit> search(SearchQuery query) {
        return queries.search(query.text, paths.scope(query.scope), query.limit);
    }

    public Results<Symbol> symbol(String name) {
        return symbol(SymbolQuery.of(name));
    }

    public Results<Symbol> symbol(SymbolQuery query) {
        return queries.symbol(query.name, query.kind, paths.scope(query.scope), query.limit);
    }

    /** Like {@link #source(SourceQuery)}. */
    public Results<Span> source(String symbol) {
        return source(SourceQuery.of(symbol));
    }

    /**
     * A symbol's code, with one span for each overload.
     *
     * @throws IllegalArgumentException if the name fits no symbol, or several; the message lists candidates
     */
    public Results<Span> source(SourceQuery query) {
        return queries.source(query.symbol, paths.scope(query.scope), query.limit);
    }

    /** Like {@link #outline(OutlineQuery)}. */
    public Results<OutlineEntry> outline(String path) {
        return outline(OutlineQuery.of(path));
    }

    /**
     * A file's signatures, keys or headings in order; or a folder's modules, entry points and most used types.
     *
     * @throws IllegalArgumentException if no such file or folder is indexed; the message says why
     */
    public Results<OutlineEntry> outline(OutlineQuery query) {
        return queries.outline(paths.clean(query.path), paths.scope(query.scope), query.limit);
    }

    /** Like {@link #path(PathQuery)}. */
    public Results<Chain> path(String from, String to) {
        return path(PathQuery.of(from, to));
    }

    /**
     * The shortest chains of calls from one symbol or file to another. A gap says if the search gave up.
     *
     * @throws IllegalArgumentException if a name fits no symbol, or several; the message lists candidates
     */
    public Results<Chain> path(PathQuery query) {
        return queries.path(query.from, query.to, query.relation, paths.scope(query.scope), query.limit);
    }

    /** What a path, a name or {@code Type.member} uses, and what uses it. */
    public Results<Neighbor> neighbors(String node) {
        return neighbors(NeighborQuery.of(node));
    }

    public Results<Neighbor> neighbors(NeighborQuery query) {
        return queries.neighbors(
                query.node,
                new Neighborhood.Walk(
                        Optional.ofNullable(query.relation),
                        query.direction,
                        query.depth,
                        paths.scope(query.scope),
                        query.limit));
    }

    /** What a change to the whole of these files may affect. */
    public Impact impact(Collection<String> changedFiles) {
        return impact(ImpactQuery.of(changedFiles));
    }

    /** A query {@linkplain ImpactQuery#since since a commit} refreshes even a pinned graph, so that its lines are git's. */
    public Impact impact(ImpactQuery query) {
        List<FileChange> changes = query.changes.stream()
                .map(change -> new FileChange(paths.clean(change.path()), change.lines()))
                .toList();
        return queries.impact(changes, query.since, paths.scope(query.scope), query.limit);
    }

    /** The tests to run after a change to these files. */
    public Results<AffectedFile> testTargets(Collection<String> changedFiles) {
        return testTargets(ImpactQuery.of(changedFiles));
    }

    public Results<AffectedFile> testTargets(ImpactQuery query) {
        return impact(query).testTargets();
    }

    /** The {@code repo.*} tools on this graph. No argument makes them reach outside its root. */
    public List<Tool> tools() {
        return tools(workspace, Optional.of(queries), options);
    }

    /**
     * The {@code repo.*} tools for a process that may not live long, such as a command. They open a repository in the
     * workspace anew for each call, and their update stores the index.
     */
    public static List<Tool> toolsFor(Path workspace, RepoOptions options) {
        return tools(Workspace.at(workspace), Optional.empty(), options);
    }

    private static List<Tool> tools(Workspace workspace, Optional<Queries> graph, RepoOptions options) {
        return new RepoTools(workspace, graph, root -> open(root, options.pinned()).queries, edit -> {
                    try (ParserFactory parsers = options.parsers.get()) {
                        return ParsedEdit.of(edit, languages(options, parsers));
                    }
                })
                .all();
    }

    /** Stops watching, and frees the graph's memory. Later calls throw {@link IllegalStateException}; earlier results stay usable. */
    @Override
    public void close() {
        queries.close();
    }
}
