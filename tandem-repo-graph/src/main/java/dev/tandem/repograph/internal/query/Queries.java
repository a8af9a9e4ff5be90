package dev.tandem.repograph.internal.query;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.ContextBundle;
import dev.tandem.repograph.Hit;
import dev.tandem.repograph.Impact;
import dev.tandem.repograph.Neighbor;
import dev.tandem.repograph.Results;
import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.bundle.Bundler;
import dev.tandem.repograph.internal.gaps.Gaps;
import dev.tandem.repograph.internal.graph.Neighborhood;
import dev.tandem.repograph.internal.graph.Node;
import dev.tandem.repograph.internal.history.FileChange;
import dev.tandem.repograph.internal.impact.ImpactAssessment;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.live.Tracker;
import dev.tandem.repograph.internal.live.View;
import dev.tandem.repograph.internal.result.ImpactReport;
import dev.tandem.repograph.internal.result.LimitedList;
import dev.tandem.repograph.internal.scan.RelativePaths;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.search.Search;
import dev.tandem.repograph.internal.search.SymbolSearch;
import dev.tandem.repograph.internal.syntax.ParserFactory;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One open graph, as both the Java API and the tools use it. The caller has cleaned the paths and checked the limits. Safe
 * for many threads. Closing it closes the tracker and the parsers.
 */
public record Queries(Workspace workspace, Tracker tracker, ParserFactory parsers) implements AutoCloseable {

    public TreeState state() {
        return tracker.view().state(List.of());
    }

    public ContextBundle bundle(Bundler.Request request) {
        return tracker.ask(view -> {
            Gaps gaps = new Gaps(workspace, view.snapshot(), request.scope());
            gaps.addIf(
                    view.commit().isEmpty() && workspace.quickStat(".git").isPresent(),
                    "Git gives no commit here, so there is no history to rank by; git log says why.");
            return Bundler.gather(view.corpus(), request, gaps, view::state);
        });
    }

    public Results<Hit> search(String text, Scope scope, int limit) {
        return tracker.ask(view -> {
            LimitedList<Hit> hits = Search.find(view.corpus(), text, scope, limit);
            Gaps gaps = gapsOf(view, scope, hits);
            if (foundNothing(hits)) {
                gaps.noSuchText(text);
            }
            gaps.unread(path -> true);
            return results(view, hits, gaps, Hit::path);
        });
    }

    /** {@link SymbolKind#FUNCTION} includes methods, and no kind means any. */
    public Results<Symbol> symbol(String name, @Nullable SymbolKind kind, Scope scope, int limit) {
        Set<SymbolKind> all = EnumSet.allOf(SymbolKind.class);
        Set<SymbolKind> kinds = kind == null
                ? all
                : kind == SymbolKind.FUNCTION ? EnumSet.of(kind, SymbolKind.METHOD) : EnumSet.of(kind);
        return tracker.ask(view -> {
            Snapshot snapshot = view.snapshot();
            LimitedList<Symbol> symbols = LimitedList.of(
                    SymbolSearch.find(snapshot, name, kinds), symbol -> scope.covers(symbol.path()), limit);
            Gaps gaps = gapsOf(view, scope, symbols);
            if (foundNothing(symbols)) {
                if (kind != null
                        && SymbolSearch.find(snapshot, name, all).stream()
                                .anyMatch(symbol -> scope.covers(symbol.path()))) {
                    gaps.add("The symbols of that name are of other kinds.");
                } else {
                    gaps.noSuchName("symbol", Node.dotted(name), false);
                }
            }
            gaps.unread(path -> snapshot.family(path).isPresent());
            gaps.unparsedNaming(Node.dotted(name));
            return results(view, symbols, gaps, Symbol::path);
        });
    }

    public Results<Neighbor> neighbors(String node, Neighborhood.Walk walk) {
        Optional<String> path = new RelativePaths(workspace).tryClean(node);
        return tracker.ask(view -> {
            Snapshot snapshot = view.snapshot();
            LimitedList<Neighbor> neighbors = Neighborhood.of(view.graph(), path, node, walk);
            Gaps gaps = gapsOf(view, walk.scope(), neighbors);
            if (foundNothing(neighbors) && !Neighborhood.knows(view.graph(), path, node)) {
                explainUnknown(node, path.filter(walk.scope()::covers), snapshot, gaps);
            }
            gaps.unread(snapshot::hasKnownFormat);
            List<String> files = Neighborhood.starts(snapshot, path, node).stream()
                    .filter(Node::isFile)
                    .map(start -> snapshot.path(start.file()))
                    .toList();
            if (files.isEmpty()) {
                gaps.unparsedNaming(Node.dotted(node));
            } else {
                gaps.unparsedNear(files);
            }
            return results(view, neighbors, gaps, neighbor -> neighbor.edge().source());
        });
    }

    private void explainUnknown(String node, Optional<String> path, Snapshot snapshot, Gaps gaps) {
        if (path.filter(snapshot.paths()::hasFileAtOrBelow).isPresent()) {
            gaps.add(node + " is a folder; name a file or a symbol.");
        } else if (path.flatMap(workspace::stat).isPresent()) {
            gaps.notIndexed(List.of(path.get()));
        } else {
            gaps.noSuchName("file or symbol", Node.dotted(node), true);
        }
    }

    /** A query since a commit refreshes even a pinned graph, so that its lines are git's. */
    public Impact impact(List<FileChange> changes, @Nullable String since, Scope scope, int limit) {
        Function<View, ImpactAssessment> assess = view -> new ImpactAssessment(
                view.corpus(), workspace, changes, since, scope, files -> tracker.suppose(view, files));
        View view = since == null ? tracker.view() : tracker.freshView();
        Lazy<ImpactAssessment> second = new Lazy<>(() -> assess.apply(tracker.view()));
        ImpactAssessment first = tracker.retryIfCorrupt(() -> assess.apply(view), second);
        return new ImpactReport(
                first.changedFiles(),
                first.gaps(),
                part -> tracker.retryIfCorrupt(
                        () -> first.list(part, limit), () -> second.get().list(part, limit)),
                view::state);
    }

    private Gaps gapsOf(View view, Scope scope, LimitedList<?> found) {
        Gaps gaps = new Gaps(workspace, view.snapshot(), scope);
        gaps.addIf(found.items().isEmpty() && found.outsideScope() > 0, "All that was found is outside the scope.");
        return gaps;
    }

    private static boolean foundNothing(LimitedList<?> found) {
        return found.items().isEmpty() && found.outsideScope() == 0;
    }

    private static <T> Results<T> results(View view, LimitedList<T> found, Gaps gaps, Function<T, String> path) {
        return found.at(view.state(found.items().stream().map(path).toList()), gaps.sentences());
    }

    @Override
    public void close() {
        tracker.close();
        parsers.close();
    }
}
