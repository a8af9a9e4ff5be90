package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.gaps.Gaps;
import dev.tandem.repograph.internal.rank.Matches;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.file.Ranking;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.task.NameMention;
import dev.tandem.repograph.internal.rank.task.PathMention;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a bundle could not find, or is unsure of. */
record BundleGaps(RankingContext context, Bundler.Request request, Gaps gaps) {
    static final String STALE = "The tree has changed since it was read; refresh the graph.";

    private static final double MIN_CLEAR_CHANCE = 0.35;
    private static final int WORDS_TO_SEARCH = 4;

    List<String> of(List<Integer> files, Ranking ranking, List<AffectedFile> tests, TreeState state, int outsideScope) {
        gaps.addIf(state.isStale(), STALE);
        gaps.addIf(context.snapshot().size() == 0, "The repository has no text files.");
        gaps.addIf(context.snapshot().size() > 0 && files.isEmpty(), "No file matches the task.");
        gaps.addIf(
                outsideScope > 0,
                outsideScope + (outsideScope == 1 ? " file that matches the task is" : " files that match the task are")
                        + " outside the scope.");
        List<String> asked = Stream.concat(request.required().stream(), request.changed().stream())
                .toList();
        gaps.list(
                "Not in the scope: ",
                asked.stream().filter(path -> !request.scope().covers(path)));
        gaps.notIndexed(asked.stream().filter(request.scope()::covers).toList());
        gaps.addIf(context.task().isCut(), "The task is very long; only its start and its end were read.");
        if (!files.isEmpty() && files.stream().allMatch(file -> ranking.probability(file) < MIN_CLEAR_CHANCE)) {
            gaps.add("No file stands out; the ranking is uncertain.");
            gaps.list("Search next for: ", tellingWords());
        }
        gaps.list(
                "Named in the task, but in no file: ",
                context.task().names().stream().filter(this::isUnknown).map(NameMention::text));
        skipped();
        gaps.addIf(!files.isEmpty() && tests.isEmpty(), "No test was found for these files.");
        return gaps.sentences();
    }

    /** The task's rarest and weightiest words that some file has. */
    private Stream<String> tellingWords() {
        Matches matches = context.matches();
        double[] worth =
                context.words().weights(word -> context.weights()[word] * matches.rarity(word) * matches.rarity(word));
        return Arrays.stream(Order.top(worth, WORDS_TO_SEARCH, matches::isAnywhere))
                .mapToObj(context.words()::text);
    }

    private boolean isUnknown(NameMention name) {
        int word = context.words().find(Terms.ofName(name.text()));
        return name.isCode()
                && name.zone() != Zone.CODE
                && word != TermTable.ABSENT
                && context.words().isCompound(word)
                && !context.matches().isAnywhere(word);
    }

    private void skipped() {
        Set<String> named = context.task().places().stream()
                .map(PathMention::path)
                .map(RepoPaths::name)
                .collect(Collectors.toSet());
        gaps.skippedAmong(named);
        gaps.unread(path -> true);
    }
}
