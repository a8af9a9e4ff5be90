package dev.tandem.repograph.internal.impact;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.gaps.Gaps;
import dev.tandem.repograph.internal.gaps.Mentions;
import dev.tandem.repograph.internal.history.Diff;
import dev.tandem.repograph.internal.history.FileChange;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.result.Affected;
import dev.tandem.repograph.internal.result.Caveats;
import dev.tandem.repograph.internal.result.ImpactReport;
import dev.tandem.repograph.internal.result.LimitedList;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.text.Lazy;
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
public final class ImpactAssessment {
    /** How many changed files have their old contents looked at. */
    static final int MAX_OLD_FILES = 500;

    private final Corpus corpus;
    private final Scope scope;
    private final Caveats caveats;
    private final Change change;
    private final Lazy<List<ImpactAnalysis>> analyses;

    /** {@code suppose} gives the state in which files have other contents. */
    public ImpactAssessment(
            Corpus corpus,
            Workspace workspace,
            List<FileChange> given,
            @Nullable String since,
            Scope scope,
            Function<Map<String, byte[]>, Corpus> suppose) {
        this.corpus = corpus;
        this.scope = scope;
        Gaps gaps = new Gaps(workspace, corpus.snapshot(), scope);
        Optional<Diff> diff = Optional.ofNullable(since)
                .map(ref -> Diff.since(workspace, ref)
                        .orElseThrow(() -> new IllegalArgumentException(Diff.whyNone(workspace.git(), ref))));
        Map<String, byte[]> before = new HashMap<>();
        GivenPaths paths = new GivenPaths(workspace, corpus.snapshot(), scope, gaps);
        List<FileChange> changes = paths.resolve(given, () -> diff.or(() -> Diff.since(workspace, "HEAD")), before);
        List<FileChange> differences =
                diff.map(found -> found.changes(gaps::add)).orElse(List.of());
        differences.stream().filter(each -> scope.covers(each.path())).forEach(changes::add);
        gaps.addIf(
                !differences.stream().map(FileChange::path).allMatch(scope::covers),
                "Files outside the scope have changed, and what depends on them is not listed.");
        change = new Change(corpus, changes);
        List<String> gone = change.paths().stream().filter(this::isGone).toList();
        List<String> code = change.paths().stream()
                .filter(path -> !isGone(path) && mayLoseSymbols(path))
                .toList();
        diff.ifPresent(found -> before.putAll(found.before(
                Stream.concat(gone.stream(), code.stream()).limit(MAX_OLD_FILES).toList())));
        gaps.addIf(
                gone.size() + (diff.isPresent() ? code.size() : 0) > MAX_OLD_FILES,
                "Only " + MAX_OLD_FILES + " of the changed files were checked for symbols that they have lost.");
        Set<String> inGit = Set.copyOf(before.keySet());
        // Imports by path still lead to a file whose old content is unknown.
        gone.stream()
                .limit(MAX_OLD_FILES)
                .filter(path -> diff.isEmpty() || workspace.stat(path).isEmpty())
                .forEach(path -> before.putIfAbsent(path, new byte[0]));
        gaps.unread(corpus.snapshot()::hasKnownFormat);
        Optional<Change.Removed> removed =
                before.isEmpty() ? Optional.empty() : change.removed(before.keySet(), suppose.apply(before));
        Mentions mentions = new Mentions(corpus.graph(), scope).ofFiles(change.paths(), inGit);
        removed.stream().flatMap(Change.Removed::members).forEach(mentions::ofRemovedMember);
        caveats = gaps.with(mentions);
        analyses = new Lazy<>(() -> change.analyses(removed));
    }

    public Caveats caveats() {
        return caveats;
    }

    private boolean mayLoseSymbols(String path) {
        int file = corpus.snapshot().file(path);
        return corpus.snapshot().isCode(file)
                || (corpus.snapshot().hasKnownFormat(path) && corpus.snapshot().role(file) != FileRole.DOC);
    }

    private boolean isGone(String path) {
        return corpus.snapshot().file(path) == Sources.NO_FILE;
    }

    public List<String> changedFiles() {
        return change.paths();
    }

    public LimitedList<AffectedFile> list(ImpactReport.Part part, int limit) {
        Set<String> seen = new HashSet<>();
        Stream<AffectedFile> linked = analyses.get().stream().flatMap(analysis -> analysis.list(part));
        List<AffectedFile> files = Stream.concat(
                        linked,
                        part == ImpactReport.Part.TESTS
                                ? Stream.concat(inlineTests(), mentioningTests())
                                : Stream.empty())
                .filter(file -> !isGone(file.path()) && seen.add(file.path()))
                .toList();
        return LimitedList.of(files, this::inScope, limit);
    }

    /** Rust keeps a file's unit tests in a module of the file itself. */
    private Stream<AffectedFile> inlineTests() {
        return change.paths().stream()
                .filter(path -> path.endsWith(".rs") && !isGone(path))
                .flatMap(path -> corpus.snapshot().facts(corpus.snapshot().file(path)).definitions().stream()
                        .filter(each -> each.kind() == SymbolKind.MODULE
                                && each.name().equals("tests")
                                && each.endLine() > each.line())
                        .map(tests -> new Affected(
                                path,
                                tests.line(),
                                Relation.TESTS,
                                "holds its own tests",
                                Confidence.EXTRACTED,
                                List.of())));
    }

    /** A test that names a template, say, is worth running though no edge leads from it. */
    private Stream<AffectedFile> mentioningTests() {
        return caveats.mentions().stream()
                .filter(line -> !isGone(line.path())
                        && corpus.snapshot().role(corpus.snapshot().file(line.path())) == FileRole.TEST)
                .map(line -> new Affected(
                        line.path(),
                        line.line(),
                        Relation.TESTS,
                        "mentions what changed",
                        Confidence.INFERRED,
                        List.of()));
    }

    /** A chain through a file outside the scope would give that file away. */
    private boolean inScope(AffectedFile file) {
        return scope.covers(file.path()) && file.chain().stream().allMatch(edge -> scope.covers(edge.source()));
    }
}
