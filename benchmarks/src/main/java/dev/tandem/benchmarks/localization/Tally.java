package dev.tandem.benchmarks.localization;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** Scores of ranked answers, by group of cases. */
public final class Tally {
    private static final int MRR_DEPTH = 10;
    private static final int NOT_FOUND = Integer.MAX_VALUE;

    /** The ranks, from 1, of the first and the last right item. */
    private record Outcome(Case of, int first, int last) {}

    private final List<Outcome> outcomes = new ArrayList<>();

    public synchronized void add(Case of, List<String> answer, List<String> right) {
        int[] ranks = right.stream()
                .mapToInt(path -> answer.contains(path) ? answer.indexOf(path) + 1 : NOT_FOUND)
                .sorted()
                .toArray();
        outcomes.add(new Outcome(of, ranks[0], ranks[ranks.length - 1]));
    }

    public synchronized void add(Case of, boolean firstIsRight) {
        int rank = firstIsRight ? 1 : NOT_FOUND;
        outcomes.add(new Outcome(of, rank, rank));
    }

    /** Acc@k asks for every right item in the first k, and Hit@k for any. */
    public synchronized String table() {
        Map<String, Predicate<Case>> groups =
                Case.groups(outcomes.stream().map(Outcome::of).toList());
        StringBuilder table = new StringBuilder("%-14s %s%n".formatted("", "cases  Acc@1  Acc@5    MRR  Hit@1  Hit@5"));
        groups.forEach((name, members) -> table.append(row(name, members)));
        return table.toString();
    }

    /** The real issues alone, under a name. */
    public synchronized String row(String name) {
        return row(name, Case::isRealIssue);
    }

    private String row(String name, Predicate<Case> members) {
        List<Outcome> group =
                outcomes.stream().filter(outcome -> members.test(outcome.of())).toList();
        if (group.isEmpty()) {
            return "";
        }
        return String.format(
                Locale.ROOT,
                "%-14s %5d %6.1f %6.1f %6.3f %6.1f %6.1f%n",
                name,
                group.size(),
                percent(group, outcome -> outcome.last() <= 1),
                percent(group, outcome -> outcome.last() <= 5),
                mean(group, outcome -> outcome.first() <= MRR_DEPTH ? 1.0 / outcome.first() : 0),
                percent(group, outcome -> outcome.first() <= 1),
                percent(group, outcome -> outcome.first() <= 5));
    }

    private static double percent(List<Outcome> group, Predicate<Outcome> holds) {
        return mean(group, outcome -> holds.test(outcome) ? 100 : 0);
    }

    private static double mean(List<Outcome> group, ToDoubleFunction<Outcome> value) {
        return group.stream().mapToDouble(value).average().orElse(0);
    }
}
