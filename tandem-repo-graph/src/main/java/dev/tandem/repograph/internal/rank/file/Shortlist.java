package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.rank.MentionedFiles;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.task.PathMention;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.scan.FileRole;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The first pass: a rough score for every file, from the index alone, and the few files worth a closer look. */
public final class Shortlist {
    private static final int SIZE = 50;
    private static final int LEADERS = 5;
    private static final int LINKING_LEADERS = 2;

    // What each kind of evidence adds to a text score of at most 1. They are set by hand, and reach the final score
    // three ways: by
    // who is shortlisted, by the rank on the list, which is a signal, and by the penalty on a short list.
    private static final double BEST_COMMIT = 0.3;
    private static final double TITLE_LIFT = 0.3;
    private static final double CITED = 0.5;
    private static final double PLACE = 0.8;
    private static final double OUTER_FRAME = 0.15;
    private static final double SYMBOL = 0.2;

    // What the sum is multiplied by.
    private static final double LINKED = 1.12;
    private static final double OFF_TOPIC = 0.35;
    private static final double NEAR_TOPIC = 0.6;

    /** The points that a file loses on the shortest of lists for each factor of e by which it trails. */
    private static final double FIRST_PASS_WEIGHT = 5;

    private static final double MIN_SHARE = 0.02;

    final RankingContext context;
    final CommitMessageScores commitScores;
    final int[] files;

    // The scores from commit messages, by file.
    final double[] bestCommit;
    final double[] titleLift;
    final double[] cited;

    private final Snapshot snapshot;
    private final double[] rough;
    private final BitSet askedFor = new BitSet();
    private final Map<Integer, Integer> rows = new HashMap<>();

    public Shortlist(RankingContext context, IntPredicate inScope) {
        this.context = context;
        snapshot = context.snapshot();
        commitScores = new CommitMessageScores(context);
        bestCommit = commitScores.vote(context.weights()).bestSimilarity;
        titleLift = commitScores.titleLift();
        cited = commitScores.cited();
        rough = roughScores();
        favourLinked();
        Set<Integer> chosen = new LinkedHashSet<>();
        Arrays.stream(Order.top(rough, SIZE, inScope)).forEach(chosen::add);
        if (chosen.size() < SIZE) {
            addLinked(chosen, inScope);
        }
        files = chosen.stream().mapToInt(Integer::intValue).toArray();
        chosen.forEach(file -> rows.put(file, rows.size()));
    }

    /** What the task's paths, frames and names add to each file. */
    private double[] pointed() {
        double[] pointed = new double[snapshot.size()];
        for (MentionedFiles.Named symbol : context.mentions().symbols()) {
            pointed[symbol.file()] = Math.min(
                    2 * SYMBOL, pointed[symbol.file()] + (symbol.name().isCode() ? SYMBOL * symbol.strength() : 0));
        }
        context.mentions().modules().forEach(module -> pointed[module.file()] += SYMBOL * module.strength());
        for (MentionedFiles.Located place : context.mentions().places()) {
            pointed[place.file()] = Math.max(
                    pointed[place.file()],
                    place.strength()
                            * (place.place().trace() == PathMention.NO_TRACE || place.depth() == 0
                                    ? PLACE
                                    : OUTER_FRAME));
            if (place.place().zone() == Zone.TITLE
                    && place.place().trace() == PathMention.NO_TRACE
                    && place.strength() == 1) {
                askedFor.set(place.file());
            }
        }
        return pointed;
    }

    private double[] roughScores() {
        double[] scores = pointed();
        double[] priors = new double[scores.length];
        Arrays.setAll(priors, this::prior);
        addShares(scores, context.textScores(), priors, 1);
        addShares(scores, titleLift, priors, TITLE_LIFT);
        Arrays.setAll(
                scores, file -> priors[file] * (scores[file] + BEST_COMMIT * bestCommit[file] + CITED * cited[file]));
        return scores;
    }

    /** Adds each value's share of the best, where a file's prior decides which is the best. */
    private static void addShares(double[] scores, double[] values, double[] priors, double weight) {
        double best = 0;
        for (int file = 0; file < values.length; file++) {
            best = Math.max(best, priors[file] * values[file]);
        }
        for (int file = 0; best > 0 && file < values.length; file++) {
            scores[file] += weight * values[file] / best;
        }
    }

    /** A fault often lies one step beyond the file that a report describes. */
    private void favourLinked() {
        BitSet linked = new BitSet();
        int[] leaders = Order.top(rough, LINKING_LEADERS, context.corpus()::isSource);
        context.corpus().graph().linkAll(leaders);
        for (int leader : leaders) {
            context.corpus().graph().codeUses(leader).forEach(link -> linked.set(link.targetFile()));
            linked.set(leader);
        }
        linked.stream().forEach(file -> rough[file] *= LINKED);
    }

    private double prior(int file) {
        if (isOnTopic(file) || isKindNamed(file)) {
            return 1;
        }
        return context.corpus().isResource(file) || snapshot.role(file) == FileRole.EXAMPLE ? NEAR_TOPIC : OFF_TOPIC;
    }

    /** Whether it is a resource of a kind that the title speaks of. */
    boolean isKindNamed(int file) {
        return !context.task().resources().isEmpty()
                && context.corpus()
                        .resourceKind(file)
                        .filter(context.task().resources()::contains)
                        .isPresent();
    }

    /** Whether the file is source, or else what the task is about. */
    boolean isOnTopic(int file) {
        return context.task().topics().contains(snapshot.role(file)) || askedFor.get(file);
    }

    /** Where few files match, what the best of them use is worth a look too. */
    private void addLinked(Set<Integer> chosen, IntPredicate inScope) {
        for (int leader : chosen.stream().limit(LEADERS).toList()) {
            Graph graph = context.corpus().graph();
            for (Link link : Stream.concat(graph.imports(leader).stream(), graph.codeUses(leader).stream())
                    .toList()) {
                if (chosen.size() < SIZE && inScope.test(link.targetFile())) {
                    chosen.add(link.targetFile());
                }
            }
        }
    }

    /** How many of the first files are leaders, whose links raise the files that they lead to. */
    int leaders() {
        return Math.min(LEADERS, files.length);
    }

    double leaderWeight(int row) {
        double share = rough[files[row]] / rough[files[0]];
        return share * share;
    }

    /**
     * What a row loses for trailing in the first pass, when the list is short. The model has learned from full lists, and among a few files its weights for size and links would outweigh a plain match with the task.
     */
    public double shortListPenalty(int row) {
        double share = Math.max(MIN_SHARE, rough[files[row]] / rough[files[0]]);
        return FIRST_PASS_WEIGHT * (SIZE - files.length) / SIZE * StrictMath.log(share);
    }

    /** A row's place by the rough score, from 1. Rows with equal scores share one. */
    int rank(int row) {
        int first = row;
        while (first > 0 && rough[files[first - 1]] == rough[files[row]]) {
            first--;
        }
        return first + 1;
    }

    /** The file's position in the list, or -1. */
    int row(int file) {
        return rows.getOrDefault(file, -1);
    }

    /** Best first by the rough score. */
    public int[] files() {
        return files.clone();
    }

    /** Every file's rough score: zero if there is no evidence for it. Not to be changed. */
    double[] rough() {
        return rough;
    }
}
