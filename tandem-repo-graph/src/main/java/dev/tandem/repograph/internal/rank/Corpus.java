package dev.tandem.repograph.internal.rank;

import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.data.DataFormats;
import dev.tandem.repograph.internal.rank.task.ResourceKind;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.BitSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that rankers know of one state of a repository. Safe for many threads. */
public final class Corpus {
    /** BM25's b: how far a count is scaled by the length of its text. */
    static final double LENGTH_EFFECT = 0.75;

    private static final Set<String> STYLE_SHEETS = Set.of("css", "scss", "sass", "less");

    private final Graph graph;
    private final Lazy<Timeline> timeline;
    private final BitSet sources = new BitSet();
    private final @Nullable ResourceKind[] resources;
    private final int sourceCount;
    private final double[] bodyScale;
    private final double[] nameScale;
    private final Map<String, Integer> mentionCounts = new ConcurrentHashMap<>();
    private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>();

    public Corpus(Graph graph, Lazy<Timeline> timeline) {
        this.graph = graph;
        this.timeline = timeline;
        Snapshot snapshot = graph.snapshot();
        resources = new ResourceKind[snapshot.size()];
        for (int file = 0; file < snapshot.size(); file++) {
            sources.set(file, snapshot.role(file) == FileRole.SOURCE);
            resources[file] = resourceKind(snapshot, file);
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

    private static @Nullable ResourceKind resourceKind(Snapshot snapshot, int file) {
        FileRole role = snapshot.role(file);
        if (role != FileRole.OTHER && role != FileRole.CONFIG) {
            return null;
        }
        String path = snapshot.path(file).toLowerCase(Locale.ROOT);
        String language = snapshot.language(file);
        if (language.equals(DataFormats.TEMPLATE)) {
            return ResourceKind.PAGE;
        }
        if (language.equals(DataFormats.SQL) || path.endsWith("mapper.xml")) {
            return ResourceKind.QUERY;
        }
        if (STYLE_SHEETS.contains(RepoPaths.extension(path))) {
            return ResourceKind.STYLE;
        }
        return role == FileRole.CONFIG ? ResourceKind.SETTING : null;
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

    /** The kind of a file that is part of the application, though not as code. */
    public Optional<ResourceKind> resourceKind(int file) {
        return Optional.ofNullable(resources[file]);
    }

    /** Whether it is a page, a style sheet or a query. Config files are too many, and too like any task, to count. */
    public boolean isResource(int file) {
        return resources[file] != null && resources[file] != ResourceKind.SETTING;
    }

    /** How many files mention the file's {@linkplain RepoPaths#subject subject}. */
    public int mentionCount(int file) {
        return mentionCounts.computeIfAbsent(
                RepoPaths.subject(snapshot().path(file)), subject -> snapshot().filesMentioning(subject).length);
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
