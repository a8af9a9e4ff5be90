package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.SkippedFile;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.index.PathNames;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.file.Ranking;
import dev.tandem.repograph.internal.rank.task.Name;
import dev.tandem.repograph.internal.rank.task.Place;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.text.SourceText;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a bundle could not find, or is unsure of. */
final class Gaps {
    static final String STALE = "The tree has changed since it was read; refresh the graph.";

    private static final int EXAMPLES = 4;
    private static final int MAX_EXAMPLE_CHARS = 120;
    private static final double MIN_CLEAR_CHANCE = 0.15;

    private final RankingContext inquiry;
    private final Snapshot snapshot;
    private final Bundler.Request request;
    private final List<String> gaps = new ArrayList<>();

    Gaps(RankingContext inquiry, Bundler.Request request) {
        this.inquiry = inquiry;
        this.request = request;
        snapshot = inquiry.corpus().snapshot();
    }

    List<String> of(List<Integer> files, Ranking ranking, List<AffectedFile> tests, TreeState state, int outsideScope) {
        note(state.isStale(), STALE);
        note(snapshot.size() == 0, "The repository has no text files.");
        note(snapshot.size() > 0 && files.isEmpty(), "No file matches the task.");
        note(
                outsideScope > 0,
                outsideScope + (outsideScope == 1 ? " file that matches the task is" : " files that match the task are")
                        + " outside the scope.");
        List<String> asked = Stream.concat(request.required().stream(), request.changed().stream())
                .toList();
        list(
                "Not in the scope: ",
                asked.stream().filter(path -> !request.scope().covers(path)));
        list(
                "Not among the indexed files: ",
                asked.stream().filter(path -> request.scope().covers(path) && snapshot.file(path) == Sources.NO_FILE));
        note(inquiry.task().isCut(), "The task is very long; only its start and its end were read.");
        note(
                !files.isEmpty() && files.stream().allMatch(file -> ranking.chance(file) < MIN_CLEAR_CHANCE),
                "No file stands out; the ranking is uncertain.");
        list(
                "Named in the task, but in no file: ",
                inquiry.task().names().stream().filter(this::isUnknown).map(Name::text));
        skipped();
        note(!files.isEmpty() && tests.isEmpty(), "No test was found for these files.");
        return List.copyOf(gaps);
    }

    private boolean isUnknown(Name name) {
        int word = inquiry.words().find(Terms.ofName(name.text()));
        return name.isCode()
                && name.zone() != Zone.CODE
                && word != TermTable.ABSENT
                && inquiry.words().isCompound(word)
                && !inquiry.matches().isAnywhere(word);
    }

    private void skipped() {
        Set<String> named = inquiry.task().places().stream()
                .map(Place::path)
                .map(PathNames::name)
                .collect(Collectors.toSet());
        List<SkippedFile> skipped = snapshot.skipped().stream()
                .filter(file -> request.scope().covers(file.path()))
                .toList();
        list(
                "Named in the task, but skipped: ",
                skipped.stream()
                        .filter(file -> named.contains(PathNames.name(file.path())))
                        .map(file -> file.path() + " (" + file.reason() + ")"));
        long unread = skipped.stream()
                .filter(file ->
                        file.cause() == SkippedFile.Cause.TOO_LARGE || file.cause() == SkippedFile.Cause.UNREADABLE)
                .count();
        note(
                unread > 0,
                unread + (unread == 1 ? " file was" : " files were")
                        + " too large or unreadable, and so not searched.");
    }

    private void note(boolean holds, String gap) {
        if (holds) {
            gaps.add(gap);
        }
    }

    private void list(String lead, Stream<String> items) {
        List<String> all = items.distinct().toList();
        String few = all.stream()
                .limit(EXAMPLES)
                .map(item -> SourceText.shorten(item, MAX_EXAMPLE_CHARS))
                .collect(Collectors.joining(", "));
        note(!all.isEmpty(), lead + few + (all.size() > EXAMPLES ? " and " + (all.size() - EXAMPLES) + " more." : "."));
    }
}
