package dev.tandem.repograph.internal.rank;

import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** All that rankers know of one state of a repository. Safe for many threads. */
public final class Corpus {
    /** BM25's b: how far a count is scaled by the length of its text. */
    static final double LENGTH_EFFECT = 0.75;

    private final Graph graph;
    private final Lazy<Timeline> timeline;
    private final BitSet sources = new BitSet();
    private final int sourceCount;
    private final double[] bodyScale;
    private final double[] nameScale;
    private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>();

    public Corpus(Graph graph, Lazy<Timeline> timeline) {
        this.graph = graph;
        this.timeline = timeline;
        Snapshot snapshot = graph.snapshot();
        for (int file = 0; file < snapshot.size(); file++) {
            sources.set(file, snapshot.role(file) == FileRole.SOURCE);
        }
        if (sources.isEmpty()) {
            sources.set(0, snapshot.size());
        }
        sourceCount = sources.cardinality();
        double meanBody = 1
                + sources.stream()
                        .map(file -> snapshot.document(file).bodyTerms())
                        .average()
                        .orElse(0);
        double meanNames = 1
                + sources.stream()
                        .map(file -> snapshot.document(file).nameTerms())
                        .average()
                        .orElse(0);
        bodyScale = new double[snapshot.size()];
        nameScale = new double[snapshot.size()];
        for (int file = 0; file < snapshot.size(); file++) {
            bodyScale[file] = scale(snapshot.document(file).bodyTerms(), meanBody);
            nameScale[file] = scale(snapshot.document(file).nameTerms(), meanNames);
        }
    }

    /** What a count is multiplied by in a text of this length. */
    public static double scale(double length, double meanLength) {
        return 1 / (1 - LENGTH_EFFECT + LENGTH_EFFECT * length / meanLength);
    }

    /** BM25's inverse document frequency. */
    public static double rarity(int holders, int texts) {
        return StrictMath.log(1 + (texts - holders + 0.5) / (holders + 0.5));
    }

    public Snapshot snapshot() {
        return graph.snapshot();
    }

    public Graph graph() {
        return graph;
    }

    public Timeline timeline() {
        return timeline.get();
    }

    /** What a ranker works out from the corpus alone, made once. {@code make} must not ask for another such part. */
    public <T> T derived(Class<T> type, Function<Corpus, T> make) {
        return type.cast(derived.computeIfAbsent(type, any -> make.apply(this)));
    }

    /** In a repository with no source at all, every file counts as source. */
    public boolean isSource(int file) {
        return sources.get(file);
    }

    public int sourceCount() {
        return sourceCount;
    }

    double bodyScale(int file) {
        return bodyScale[file];
    }

    double nameScale(int file) {
        return nameScale[file];
    }
}
