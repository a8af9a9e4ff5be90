package dev.tandem.repograph.rank.file;

import dev.tandem.repograph.graph.Graph;
import dev.tandem.repograph.graph.TestNames;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.language.Link;
import dev.tandem.repograph.rank.Corpus;
import dev.tandem.repograph.rank.Inquiry;
import dev.tandem.repograph.rank.Pointers;
import dev.tandem.repograph.rank.model.Order;
import dev.tandem.repograph.rank.task.Place;
import dev.tandem.repograph.rank.task.Zone;
import dev.tandem.repograph.scan.Role;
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
    private static final int LEADING_TESTS = 16;

    // What each clue adds to a text score of at most 1. They decide only who is looked at, so they are set by hand.
    private static final double VOTES = 0.35;
    private static final double PLACE = 0.8;
    private static final double OUTER_FRAME = 0.15;
    private static final double SYMBOL = 0.2;
    private static final double LINK = 0.12;
    private static final double TEST = 0.3;
    private static final double CHURN = 0.08;
    private static final double OFF_TOPIC = 0.35;
    private static final double FIRST_PASS_SAY = 5;
    private static final double MIN_SHARE = 0.02;
    private static final double OFF_TOPIC_EXAMPLE = 0.6;

    final Inquiry inquiry;
    final Votes votes;
    final int[] files;

    /** The tests whose text matches best, best first. */
    final int[] tests;

    /** For each file, the votes of the matching tests that are named after it. */
    final double[] testVotes;

    private final Snapshot snapshot;
    private final double[] rough;
    private final BitSet askedFor = new BitSet();
    private final Map<Integer, Integer> rows = new HashMap<>();

    public Shortlist(Inquiry inquiry, IntPredicate inScope) {
        this.inquiry = inquiry;
        snapshot = inquiry.corpus().snapshot();
        votes = new Votes(inquiry, inquiry.weights());
        tests = Order.top(
                inquiry.textScores(), LEADING_TESTS, file -> snapshot.role(file).isTesting() && snapshot.isCode(file));
        testVotes = new double[snapshot.size()];
        for (int test : tests) {
            int[] subjects = TestNames.subjects(snapshot, test);
            Arrays.stream(subjects).forEach(file -> testVotes[file] += testWeight(test) / subjects.length);
        }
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

    private double[] roughScores() {
        Corpus corpus = inquiry.corpus();
        double[] pointed = new double[snapshot.size()];
        for (Pointers.Named symbol : inquiry.pointers().symbols()) {
            pointed[symbol.file()] = Math.min(
                    2 * SYMBOL, pointed[symbol.file()] + (symbol.name().isCode() ? SYMBOL * symbol.strength() : 0));
        }
        inquiry.pointers().modules().forEach(module -> pointed[module.file()] += SYMBOL * module.strength());
        for (Pointers.Located place : inquiry.pointers().places()) {
            pointed[place.file()] = Math.max(
                    pointed[place.file()],
                    place.strength()
                            * (place.place().trace() == Place.NO_TRACE || place.depth() == 0 ? PLACE : OUTER_FRAME));
            if (place.place().zone() == Zone.TITLE
                    && place.place().trace() == Place.NO_TRACE
                    && place.strength() == 1) {
                askedFor.set(place.file());
            }
        }
        double[] text = inquiry.textScores();
        double bestText = 0;
        double bestVotes = 1;
        for (int file = 0; file < text.length; file++) {
            bestText = Math.max(bestText, prior(file) * text[file]);
            bestVotes = Math.max(bestVotes, prior(file) * votes.sums[file]);
        }
        double[] scores = new double[text.length];
        for (int file = 0; file < text.length; file++) {
            double score = (text[file] == 0 ? 0 : text[file] / bestText)
                    + VOTES * Math.sqrt(votes.sums[file] / bestVotes)
                    + TEST * Math.min(1, testVotes[file])
                    + pointed[file];
            int commits = corpus.timeline().commits(file).size();
            scores[file] = prior(file) * score * (1 + CHURN * Math.sqrt(Math.min(100, commits)));
        }
        return scores;
    }

    /** A fault often lies one step beyond the file that a report describes. */
    private void favourLinked() {
        BitSet linked = new BitSet();
        for (int leader : Order.top(rough, LINKING_LEADERS, inquiry.corpus()::isSource)) {
            inquiry.corpus().graph().uses(leader).forEach(link -> linked.set(link.targetFile()));
            linked.set(leader);
        }
        linked.stream().forEach(file -> rough[file] *= 1 + LINK);
    }

    private double prior(int file) {
        return isOnTopic(file) ? 1 : snapshot.role(file) == Role.EXAMPLE ? OFF_TOPIC_EXAMPLE : OFF_TOPIC;
    }

    /** Whether the file is source, or else what the task is about. */
    boolean isOnTopic(int file) {
        return inquiry.task().topics().contains(snapshot.role(file)) || askedFor.get(file);
    }

    /** Where few files match, what the best of them use is worth a look too. */
    private void addLinked(Set<Integer> chosen, IntPredicate inScope) {
        for (int leader : chosen.stream().limit(LEADERS).toList()) {
            Graph graph = inquiry.corpus().graph();
            for (Link link : Stream.concat(graph.imports(leader).stream(), graph.uses(leader).stream())
                    .toList()) {
                if (chosen.size() < SIZE && inScope.test(link.targetFile())) {
                    chosen.add(link.targetFile());
                }
            }
        }
    }

    /** How much a leading test's word counts: 1 for the best. */
    double testWeight(int test) {
        double share = inquiry.textScores()[test] / inquiry.textScores()[tests[0]];
        return share * share * share;
    }

    /** How many of the first files lead: they vouch for the files that they are linked to. */
    int leaders() {
        return Math.min(LEADERS, files.length);
    }

    double leaderWeight(int row) {
        double share = rough[files[row]] / rough[files[0]];
        return share * share;
    }

    /**
     * What a row loses for trailing in the first pass, when the list is short. The model has learned from full lists, and
     * among a few files its sense of size and links would outweigh what the task plainly says.
     */
    double shortListPenalty(int row) {
        double share = Math.max(MIN_SHARE, rough[files[row]] / rough[files[0]]);
        return FIRST_PASS_SAY * (SIZE - files.length) / SIZE * StrictMath.log(share);
    }

    /** The file's position in the list, or -1. */
    int row(int file) {
        return rows.getOrDefault(file, -1);
    }

    /** Best first by the rough score. */
    public int[] files() {
        return files.clone();
    }

    /** Every file's rough score: zero if nothing speaks for it. Not to be changed. */
    double[] rough() {
        return rough;
    }
}
