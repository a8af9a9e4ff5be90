package dev.tandem.benchmarks.localization;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** How often answers quote some and all of the changed lines, at each budget. */
public final class Coverage {
    public static final List<Integer> BUDGETS = List.of(2000, 4000, 6000, 10_000, 16_000, 24_000, 32_000);

    private record Outcome(Case of, int budget, boolean some, boolean all) {}

    private final List<Outcome> outcomes = new ArrayList<>();

    public void add(Case of, IntFunction<Quoted> answerAtBudget) {
        for (int budget : BUDGETS) {
            Quoted quoted = answerAtBudget.apply(budget);
            synchronized (this) {
                outcomes.add(new Outcome(of, budget, quoted.hasSome(of), quoted.hasAll(of)));
            }
        }
    }

    /** In percent. */
    public double some(int budget, Predicate<Case> members) {
        return percent(budget, members, Outcome::some);
    }

    public double all(int budget, Predicate<Case> members) {
        return percent(budget, members, Outcome::all);
    }

    public synchronized String table() {
        StringBuilder table = new StringBuilder("some/all at   ");
        BUDGETS.forEach(budget -> table.append("%11d".formatted(budget)));
        Case.groups(outcomes.stream().map(Outcome::of).toList()).forEach((name, members) -> {
            table.append("%n%-14s".formatted(name));
            BUDGETS.forEach(budget -> table.append(
                    String.format(Locale.ROOT, "  %4.1f/%4.1f", some(budget, members), all(budget, members))));
        });
        return table.append('\n').toString();
    }

    private synchronized double percent(int budget, Predicate<Case> members, Predicate<Outcome> holds) {
        return outcomes.stream()
                .filter(outcome -> outcome.budget() == budget && members.test(outcome.of()))
                .mapToDouble(outcome -> holds.test(outcome) ? 100 : 0)
                .average()
                .orElse(0);
    }
}
