package dev.tandem.repograph.internal.query;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.Chain;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Hit;
import dev.tandem.repograph.Neighbor;
import dev.tandem.repograph.OutlineEntry;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.Span;
import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.bundle.Bundle;
import dev.tandem.repograph.internal.bundle.Bundler;
import dev.tandem.repograph.internal.bundle.Models;
import dev.tandem.repograph.internal.gaps.Gaps;
import dev.tandem.repograph.internal.gaps.Mentions;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.graph.Neighborhood;
import dev.tandem.repograph.internal.graph.Node;
import dev.tandem.repograph.internal.graph.ShortestChains;
import dev.tandem.repograph.internal.history.FileChange;
import dev.tandem.repograph.internal.impact.ImpactAssessment;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.live.Tracker;
import dev.tandem.repograph.internal.live.View;
import dev.tandem.repograph.internal.outline.FileOutline;
import dev.tandem.repograph.internal.outline.FolderMap;
import dev.tandem.repograph.internal.render.Layout;
import dev.tandem.repograph.internal.render.Layouts;
import dev.tandem.repograph.internal.result.Caveats;
import dev.tandem.repograph.internal.result.FoundSymbol;
import dev.tandem.repograph.internal.result.ImpactReport;
import dev.tandem.repograph.internal.result.LimitedList;
import dev.tandem.repograph.internal.result.Page;
import dev.tandem.repograph.internal.result.QuotedSpan;
import dev.tandem.repograph.internal.runner.TestCommands;
import dev.tandem.repograph.internal.scan.RelativePaths;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.search.Search;
import dev.tandem.repograph.internal.search.SymbolSearch;
import dev.tandem.repograph.internal.syntax.ParserFactory;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One open graph, as both the Java API and the tools use it. The caller has cleaned the paths and checked the limits. Safe
 * for many threads. Closing it closes the tracker and the parsers.
 */
public record Queries(Workspace workspace, Tracker tracker, ParserFactory parsers) implements AutoCloseable {

    public TreeState state() {
        return tracker.view().state(List.of());
    }

    public Bundle bundle(Bundler.Request request) {
        return tracker.ask(view -> {
            Gaps gaps = new Gaps(workspace, view.snapshot(), request.scope());
            gaps.addIf(
                    view.commit().isEmpty() && workspace.quickStat(".git").isPresent(),
                    "Git gives no commit here, so there is no history to rank by; git log says why.");
            return Bundler.gather(view.corpus(), Models.SHIPPED, request, gaps, view::state);
        });
    }

    public Page<Hit> search(String text, Scope scope, int limit) {
        return tracker.ask(view -> {
            Gaps gaps = new Gaps(workspace, view.snapshot(), scope);
            LimitedList<Hit> hits = Search.find(view.corpus(), text, scope, limit, gaps);
            noteScope(hits, gaps);
            if (foundNothing(hits)) {
                gaps.noSuchText(text);
            }
            gaps.unread(path -> true);
            return page(
                    view,
                    hits,
                    gaps.with(new Mentions(view.graph(), scope).inLargeFilesOnly(text)),
                    Hit::path,
                    Layouts::hits);
        });
    }

    /** {@link SymbolKind#FUNCTION} includes methods, and no kind means any. An empty name fits all. */
    public Page<Symbol> symbol(String name, @Nullable SymbolKind kind, Scope scope, int limit) {
        Set<SymbolKind> all = EnumSet.complementOf(EnumSet.of(SymbolKind.KEY, SymbolKind.TEMPLATE));
        Set<SymbolKind> kinds = kind == null
                ? all
                : kind == SymbolKind.FUNCTION ? EnumSet.of(kind, SymbolKind.METHOD) : EnumSet.of(kind);
        return tracker.ask(view -> {
            Snapshot snapshot = view.snapshot();
            LimitedList<Symbol> symbols = LimitedList.of(
                    SymbolSearch.find(snapshot, name, kinds), symbol -> scope.covers(symbol.path()), limit);
            Gaps gaps = gapsOf(view, scope, symbols);
            if (kind == SymbolKind.ROUTE && (name.isEmpty() || symbols.items().isEmpty())) {
                gaps.add("Routes that code computes, or that a library adds, are not listed.");
            } else if (foundNothing(symbols) && (kind == SymbolKind.TABLE || kind == SymbolKind.COLUMN)) {
                gaps.add("Only what a .sql file defines is listed. Ask neighbors for a table that code declares.");
            } else if (foundNothing(symbols) && name.startsWith("@")) {
                gaps.add("No symbol carries " + name + ".");
            } else if (foundNothing(symbols) && !name.isEmpty()) {
                if (kind != null
                        && SymbolSearch.find(snapshot, name, all).stream()
                                .anyMatch(symbol -> scope.covers(symbol.path()))) {
                    gaps.add("The symbols of that name are of other kinds.");
                } else {
                    gaps.noSuchName("symbol", Node.dotted(name), false);
                }
            }
            gaps.unread(path -> snapshot.family(path).isPresent());
            Mentions mentions = new Mentions(view.graph(), scope);
            if (!name.isEmpty()) {
                mentions.ofSymbol(
                        Node.dotted(name),
                        symbols.items().stream()
                                .filter(symbol -> name.endsWith(symbol.name()))
                                .map(Symbol::path)
                                .toList(),
                        false);
            }
            return page(view, symbols, gaps.with(mentions), Symbol::path, Layouts::symbols);
        });
    }

    public Page<Neighbor> neighbors(String node, Neighborhood.Walk walk) {
        Optional<String> path = new RelativePaths(workspace).tryClean(node);
        return tracker.ask(view -> {
            List<Node> starts = Neighborhood.starts(view.snapshot(), path, node);
            LimitedList<Neighbor> neighbors = Neighborhood.of(view.graph(), starts, node, walk);
            Gaps gaps = gapsOf(view, walk.scope(), neighbors);
            Caveats caveats =
                    new NeighborCaveats(workspace, view.graph(), walk, gaps).of(node, path, starts, neighbors);
            return page(view, neighbors, caveats, neighbor -> neighbor.edge().source(), Layouts::neighbors);
        });
    }

    public Page<Span> source(String symbol, Scope scope, int limit) {
        return tracker.ask(view -> {
            Snapshot snapshot = view.snapshot();
            List<Node> overloads = new Subjects(workspace, view.graph(), scope)
                    .symbol(symbol).stream()
                            .flatMap(node -> Stream.concat(Stream.of(node), handlerElsewhere(view.graph(), node)))
                            .filter(node -> scope.covers(snapshot.path(node.file())))
                            .toList();
            List<Span> spans = overloads.stream()
                    .flatMap(node -> code(snapshot, node).stream())
                    .toList();
            LimitedList<Span> found =
                    overloads.isEmpty() ? LimitedList.empty(1) : LimitedList.of(spans, any -> true, limit);
            Gaps gaps = gapsOf(view, scope, found);
            gaps.addIf(
                    spans.size() < overloads.size(),
                    "The file has changed since the graph read it, so it is not quoted.");
            return page(view, found, new Caveats(gaps.sentences(), List.of()), Span::path, Layouts::source);
        });
    }

    /** The handler that a route names, unless the route's own lines are the handler's. */
    private static Stream<Node> handlerElsewhere(Graph graph, Node node) {
        Definition route = node.in(graph.snapshot());
        return (route.kind() == SymbolKind.ROUTE ? graph.uses(node.file()) : List.<Link>of())
                .stream()
                        .filter(link -> link.from() == node.definition()
                                && route.signature()
                                        .matches(".* -> (.*\\.)?" + Pattern.quote(link.name()) + "(\\..*)?"))
                        .map(link -> new Node(link.targetFile(), link.target()))
                        .filter(handler -> handler.file() != node.file()
                                || handler.in(graph.snapshot()).endLine() != route.endLine())
                        .filter(handler ->
                                ScopeKind.of(handler.in(graph.snapshot()).kind()) != ScopeKind.VALUE);
    }

    private static Optional<Span> code(Snapshot snapshot, Node node) {
        String path = snapshot.path(node.file());
        Symbol symbol = FoundSymbol.of(path, node.in(snapshot));
        int first = symbol.startLine();
        int last = symbol.endLine();
        return snapshot.lines(node.file())
                .map(text -> new QuotedSpan(path, first, last, Optional.of(symbol), text.quote(first, last)));
    }

    /** The path is a file, the end of a file's path, or a folder. */
    public Page<OutlineEntry> outline(String path, Scope scope, int limit) {
        return tracker.ask(view -> {
            Gaps gaps = new Gaps(workspace, view.snapshot(), scope);
            LimitedList<OutlineEntry> entries = outline(view.graph(), path, scope, limit, gaps);
            gaps.addIf(entries.outsideScope() > 0, "The path is outside the scope.");
            return page(view, entries, new Caveats(gaps.sentences(), List.of()), OutlineEntry::path, Layouts::outline);
        });
    }

    private LimitedList<OutlineEntry> outline(Graph graph, String path, Scope scope, int limit, Gaps gaps) {
        Snapshot snapshot = graph.snapshot();
        boolean reachesScope = scope.covers(path) || scope.paths().stream().anyMatch(new Scope(Set.of(path))::covers);
        if (snapshot.file(path) == Sources.NO_FILE && snapshot.paths().hasFileAtOrBelow(path) && reachesScope) {
            gaps.unread(file ->
                    RepoPaths.contains(path, file) && snapshot.family(file).isPresent());
            return new FolderMap(graph, path, scope).entries(limit, gaps);
        }
        Optional<Integer> file = workspace.stat(path).isPresent() && snapshot.file(path) == Sources.NO_FILE
                ? Optional.empty()
                : new Subjects(workspace, graph, scope).file(path).filter(found -> scope.covers(snapshot.path(found)));
        if (file.isEmpty() && reachesScope) {
            gaps.notIndexed(List.of(path));
            throw new IllegalArgumentException(String.join(" ", gaps.sentences()));
        }
        gaps.notParsed(file.filter(found -> !snapshot.isParsed(found)).map(snapshot::path).stream());
        return file.map(found -> FileOutline.of(snapshot, found, limit)).orElse(LimitedList.empty(1));
    }

    public Page<Chain> path(String from, String to, Relation relation, Scope scope, int limit) {
        return tracker.ask(view -> {
            Subjects subjects = new Subjects(workspace, view.graph(), scope);
            List<Node> starts = subjects.fileOrSymbol(from);
            List<Node> ends = subjects.fileOrSymbol(to);
            ShortestChains.Outcome outcome = starts.isEmpty() || ends.isEmpty()
                    ? new ShortestChains.Outcome(LimitedList.empty(1), OptionalInt.empty())
                    : new ShortestChains(view.graph(), followed(relation, ends, view.snapshot()), scope)
                            .between(starts, ends, limit);
            Gaps gaps = new Gaps(workspace, view.snapshot(), scope);
            Mentions mentions = new Mentions(view.graph(), scope);
            outcome.gaveUpAt()
                    .ifPresent(length -> gaps.add(
                            "The search gave up after %s symbols. No chain has %s steps or fewer; start nearer, or narrow the scope."
                                    .formatted(ShortestChains.MAX_VISITED, length)));
            if (outcome.chains().items().isEmpty()) {
                gaps.addIf(outcome.chains().outsideScope() > 0, "A chain may lie outside the scope.");
                gaps.add("The graph does not see what reflection, callbacks or a framework connect.");
                gaps.unread(path -> view.snapshot().family(path).isPresent());
                ends.stream()
                        .filter(end -> !end.isFile())
                        .findFirst()
                        .ifPresent(end -> mentions.ofSymbol(
                                end.in(view.snapshot()).qualifiedName(),
                                List.of(view.snapshot().path(end.file())),
                                false));
            }
            TreeState state = view.state(outcome.chains().items().stream()
                    .flatMap(chain -> chain.edges().stream())
                    .map(Edge::source)
                    .toList());
            return new Page<>(outcome.chains(), gaps.with(mentions), state, Layouts::chains);
        });
    }

    /** Nothing calls a table, a key or a template, so the way to one takes references too. */
    private static Set<Relation> followed(Relation asked, List<Node> ends, Snapshot snapshot) {
        return asked == Relation.CALLS && ends.stream().noneMatch(end -> snapshot.isCode(end.file()))
                ? Set.of(Relation.CALLS, Relation.REFERENCES)
                : Set.of(asked);
    }

    /** A query since a commit refreshes even a pinned graph, so that its lines are git's. */
    public ImpactReport impact(List<FileChange> changes, @Nullable String since, Scope scope, int limit) {
        Function<View, ImpactAssessment> assess = view -> new ImpactAssessment(
                view.corpus(), workspace, changes, since, scope, files -> tracker.suppose(view, files));
        View view = since == null ? tracker.view() : tracker.freshView();
        Lazy<ImpactAssessment> second = new Lazy<>(() -> assess.apply(tracker.view()));
        ImpactAssessment first = tracker.retryIfCorrupt(() -> assess.apply(view), second);
        return new ImpactReport(
                first.changedFiles(),
                first.caveats(),
                part -> tracker.retryIfCorrupt(
                        () -> first.list(part, limit), () -> second.get().list(part, limit)),
                tests -> TestCommands.of(view.snapshot(), scope, tests),
                view::state);
    }

    private Gaps gapsOf(View view, Scope scope, LimitedList<?> found) {
        Gaps gaps = new Gaps(workspace, view.snapshot(), scope);
        noteScope(found, gaps);
        return gaps;
    }

    private static void noteScope(LimitedList<?> found, Gaps gaps) {
        gaps.addIf(found.items().isEmpty() && found.outsideScope() > 0, "All that was found is outside the scope.");
    }

    private static boolean foundNothing(LimitedList<?> found) {
        return found.items().isEmpty() && found.outsideScope() == 0;
    }

    private static <T> Page<T> page(
            View view, LimitedList<T> found, Caveats caveats, Function<T, String> path, Layout<T> layout) {
        return new Page<>(
                found, caveats, view.state(found.items().stream().map(path).toList()), layout);
    }

    @Override
    public void close() {
        tracker.close();
        parsers.close();
    }
}
