package dev.tandem.repograph.internal.impact;

import dev.tandem.core.internal.workspace.Git;
import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.internal.history.Diff;
import dev.tandem.repograph.internal.history.FileChange;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.result.Cut;
import dev.tandem.repograph.internal.result.ImpactReport;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One question about a change: learns from git what changed and what was there before, and bounds the answer. */
public final class Assessment {
    /** How many changed files have their old contents looked at. */
    private static final int MAX_OLD_FILES = 500;

    private final Corpus corpus;
    private final Scope scope;
    private final Change change;
    private final Lazy<List<ImpactAnalysis>> fallouts;

    /** {@code suppose} gives the state in which files have other contents. */
    public Assessment(
            Corpus corpus,
            Git git,
            List<FileChange> given,
            @Nullable String since,
            Scope scope,
            Function<Map<String, byte[]>, Corpus> suppose) {
        this.corpus = corpus;
        this.scope = scope;
        List<FileChange> changes = new ArrayList<>(given);
        Optional<Diff> diff = Optional.ofNullable(since)
                .map(ref ->
                        Diff.since(git, ref).orElseThrow(() -> new IllegalArgumentException(Diff.whyNone(git, ref))));
        diff.ifPresent(found -> found.changes().stream()
                .filter(each -> scope.covers(each.path()))
                .forEach(changes::add));
        change = new Change(corpus, changes);
        Map<String, byte[]> before = new HashMap<>();
        List<String> gone = change.paths().stream()
                .filter(this::isGone)
                .limit(MAX_OLD_FILES)
                .toList();
        if (diff.isPresent()) {
            Stream<String> code = change.paths().stream()
                    .filter(path -> !isGone(path)
                            && corpus.snapshot().isCode(corpus.snapshot().file(path)));
            before.putAll(diff.get()
                    .before(Stream.concat(gone.stream(), code)
                            .limit(MAX_OLD_FILES)
                            .toList()));
        } else if (!gone.isEmpty()) {
            Diff.since(git, "HEAD").ifPresent(head -> before.putAll(head.before(gone)));
            // Imports by path still lead to a file whose content nobody remembers.
            gone.forEach(path -> before.putIfAbsent(path, new byte[0]));
        }
        Optional<Corpus> past = before.isEmpty() ? Optional.empty() : Optional.of(suppose.apply(before));
        fallouts = new Lazy<>(() -> change.fallouts(before.keySet(), past));
    }

    private boolean isGone(String path) {
        return corpus.snapshot().file(path) == Sources.NO_FILE;
    }

    public List<String> changedFiles() {
        return change.paths();
    }

    public Cut<AffectedFile> list(ImpactReport.Part part, int limit) {
        Set<String> seen = new HashSet<>();
        List<AffectedFile> files = fallouts.get().stream()
                .flatMap(fallout -> fallout.list(part))
                .filter(file -> !isGone(file.path()) && seen.add(file.path()))
                .toList();
        return Cut.of(files, this::inScope, limit);
    }

    /** A chain through a file outside the scope would give that file away. */
    private boolean inScope(AffectedFile file) {
        return scope.covers(file.path()) && file.chain().stream().allMatch(edge -> scope.covers(edge.source()));
    }
}
