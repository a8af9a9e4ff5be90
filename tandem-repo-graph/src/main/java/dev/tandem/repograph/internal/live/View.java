package dev.tandem.repograph.internal.live;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.history.Checkout;
import dev.tandem.repograph.internal.history.History;
import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.index.PathIndex;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.result.LazyTreeState;
import dev.tandem.repograph.internal.scan.ManifestItem;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that one query sees: a state of the files, with the commit and history that went with it. Immutable. */
public final class View {
    final History history;
    final Optional<Checkout> checkout;

    private final Workspace workspace;
    private final Graph graph;
    private final Lazy<Timeline> timeline;
    private final Lazy<Corpus> corpus;

    /** Whatever {@code previous} has worked out, and still holds, is kept. */
    View(
            Workspace workspace,
            Snapshot snapshot,
            History history,
            Optional<Checkout> checkout,
            int threads,
            @Nullable View previous) {
        this.workspace = workspace;
        this.history = history;
        this.checkout = checkout;
        graph = previous != null && previous.snapshot().equals(snapshot)
                ? previous.graph
                : new Graph(snapshot, threads);
        // A timeline may outlive its view, so it holds the paths and not the snapshot.
        PathIndex paths = snapshot.paths();
        boolean sameTimeline = previous != null
                && previous.history.equals(history)
                && previous.snapshot().paths().equals(paths);
        timeline =
                previous != null && sameTimeline ? previous.timeline : new Lazy<>(() -> new Timeline(history, paths));
        corpus = new Lazy<>(() -> new Corpus(graph, timeline));
    }

    public Snapshot snapshot() {
        return graph.snapshot();
    }

    public Graph graph() {
        return graph;
    }

    public Corpus corpus() {
        return corpus.get();
    }

    public Optional<String> commit() {
        return checkout.flatMap(Checkout::commit);
    }

    boolean hasHeadMoved() {
        return checkout.filter(Checkout::hasMoved).isPresent();
    }

    /** The state of an answer that names these paths. */
    public TreeState state(Collection<String> paths) {
        List<ManifestItem> named = new ArrayList<>(paths.size());
        for (String path : paths) {
            int file = snapshot().file(path);
            if (file != Sources.NO_FILE) {
                named.add(snapshot().item(file));
            }
        }
        return new LazyTreeState(snapshot().fingerprint(), commit(), new Staleness(workspace, checkout, named));
    }
}
