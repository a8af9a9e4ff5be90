package dev.tandem.repograph;

import dev.tandem.repograph.internal.bundle.Budget;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;

/** A task to gather context for. The limit is 12 files, and the budget 6,000 characters, unless set. */
public final class BundleQuery extends Query<BundleQuery> {
    final String task;
    Budget budget = Budget.chars(6000);
    List<String> requiredFiles = List.of();
    List<String> changedFiles = List.of();
    List<FileLines> seen = List.of();

    private BundleQuery(String task) {
        super(12);
        this.task = task;
    }

    /** A task in any words: a sentence, or a whole bug report with its title on the first line. */
    public static BundleQuery of(String task) {
        return new BundleQuery(notBlank("task", task));
    }

    /** The most characters that {@link ContextBundle#toMarkdown()} returns. */
    public BundleQuery budgetChars(int chars) {
        return with(copy -> copy.budget = Budget.chars(within("budgetChars", chars, Integer.MAX_VALUE)));
    }

    /** The most tokens that {@link ContextBundle#toMarkdown()} returns, by the host's own count. */
    public BundleQuery budgetTokens(int tokens, ToIntFunction<String> counter) {
        Objects.requireNonNull(counter, "counter");
        return with(copy -> copy.budget = new Budget(within("budgetTokens", tokens, Integer.MAX_VALUE), counter));
    }

    /** Files that lead the bundle, whatever their score. */
    public BundleQuery requiredFiles(Collection<String> paths) {
        return with(copy -> copy.requiredFiles = List.copyOf(paths));
    }

    /** Files already changed for the task. They rank high, and the bundle's tests are theirs. */
    public BundleQuery changedFiles(Collection<String> paths) {
        return with(copy -> copy.changedFiles = List.copyOf(paths));
    }

    /** Lines that have been read already, such as an earlier bundle's. Others are quoted in their place. */
    public BundleQuery seen(Collection<FileLines> lines) {
        return with(copy -> copy.seen = List.copyOf(lines));
    }

    @Override
    BundleQuery copy() {
        BundleQuery copy = new BundleQuery(task);
        copy.budget = budget;
        copy.requiredFiles = requiredFiles;
        copy.changedFiles = changedFiles;
        copy.seen = seen;
        return copy;
    }
}
