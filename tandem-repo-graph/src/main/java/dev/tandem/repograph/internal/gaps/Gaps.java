package dev.tandem.repograph.internal.gaps;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.MatchedLine;
import dev.tandem.repograph.SkippedFile;
import dev.tandem.repograph.SkippedFile.Cause;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.result.Caveats;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.SourceText;
import dev.tandem.repograph.internal.text.Terms;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects the sentences that say what one answer may be missing. They name no indexed file or symbol outside the scope. */
public final class Gaps {
    private static final int EXAMPLES = 4;
    private static final int MAX_EXAMPLE_CHARS = 120;

    private final Workspace workspace;
    private final Snapshot snapshot;
    private final Scope scope;
    private final Set<String> sentences = new LinkedHashSet<>();

    /** Starts with the scope's paths that hold nothing. */
    public Gaps(Workspace workspace, Snapshot snapshot, Scope scope) {
        this.workspace = workspace;
        this.snapshot = snapshot;
        this.scope = scope;
        list(
                "The scope names a path that does not exist: ",
                scope.paths().stream()
                        .filter(path -> !snapshot.paths().hasFileAtOrBelow(path)
                                && workspace.stat(path).isEmpty())
                        .sorted());
    }

    public List<String> sentences() {
        return List.copyOf(sentences);
    }

    public void add(String sentence) {
        sentences.add(sentence);
    }

    public void addIf(boolean holds, String sentence) {
        if (holds) {
            add(sentence);
        }
    }

    /** Adds {@code lead} with the first few items, unless there are none. */
    public void list(String lead, Stream<String> items) {
        List<String> all = items.distinct().toList();
        if (!all.isEmpty()) {
            String few = all.stream().limit(EXAMPLES).map(Gaps::shorten).collect(Collectors.joining(", "));
            add(lead + few + (all.size() > EXAMPLES ? " and " + (all.size() - EXAMPLES) + " more." : "."));
        }
    }

    /** Says that there is no such thing, and offers near names. {@code what} is "symbol", for example. */
    public void noSuchName(String what, String name, boolean mayBePath) {
        NearNames near = new NearNames(snapshot, scope, name).ofSymbols();
        add("No %s is named %s.%s".formatted(what, shorten(name), offer(mayBePath ? near.ofPaths() : near)));
    }

    /** Says that no file has the text, and offers near names. */
    public void noSuchText(String text) {
        if (Terms.words(text).length == 0) {
            add("Only words are indexed, so a text without a letter or a digit is not looked for.");
            return;
        }
        add("No indexed file has \"%s\".%s"
                .formatted(
                        shorten(text),
                        offer(new NearNames(snapshot, scope, text).ofSymbols().ofPaths())));
    }

    /** Says of each path that is not indexed why not: it was skipped, it is ignored, or there is no such path. */
    public void notIndexed(Collection<String> paths) {
        List<String> missing = paths.stream()
                .filter(path -> !snapshot.paths().hasFileAtOrBelow(path))
                .toList();
        missing.stream().limit(EXAMPLES).map(this::whyNotIndexed).forEach(this::add);
        list("Also not indexed: ", missing.stream().skip(EXAMPLES));
    }

    private String whyNotIndexed(String path) {
        Optional<SkippedFile> skipped = snapshot.skipped().stream()
                .filter(file -> path.equals(file.path()) || path.startsWith(file.path() + "/"))
                .findFirst();
        if (skipped.isPresent()) {
            return "%s was skipped (%s)."
                    .formatted(shorten(skipped.get().path()), skipped.get().reason());
        }
        return workspace.stat(path).isPresent()
                ? shorten(path) + " is not indexed: it is ignored, or holds no text file."
                : "No file or folder is named %s.%s"
                        .formatted(shorten(path), offer(new NearNames(snapshot, scope, path).ofPaths()));
    }

    private static String offer(NearNames near) {
        List<String> names = near.best();
        return names.isEmpty() ? "" : " Did you mean " + String.join(" or ", names) + "?";
    }

    /** Says why files of these names, which the task gives, were skipped. */
    public void skippedAmong(Set<String> names) {
        if (!names.isEmpty()) {
            list(
                    "Named in the task, but skipped: ",
                    snapshot.skipped().stream()
                            .filter(file -> names.contains(RepoPaths.name(file.path())) && scope.covers(file.path()))
                            .map(file -> file.path() + " (" + file.reason() + ")"));
        }
    }

    /** Names the unread files whose paths show that they could hold a result. Of secret files, only source code counts. */
    public void unread(Predicate<String> couldHoldResult) {
        List<String> unread = skipped(Set.of(Cause.TOO_LARGE, Cause.UNREADABLE))
                .filter(file -> file.cause() == Cause.UNREADABLE || couldHoldResult.test(file.path()))
                .map(SkippedFile::path)
                .toList();
        list(files(unread) + " too large or unreadable, and so not searched: ", unread.stream());
        list(
                "Not searched, because it is another repository: ",
                skipped(Set.of(Cause.OTHER_REPOSITORY)).map(SkippedFile::path));
        list(
                "Not searched, because it may hold secrets: ",
                skipped(Set.of(Cause.SECRET))
                        .map(SkippedFile::path)
                        .filter(path -> snapshot.family(path).isPresent()));
    }

    /** Names files that were asked about, and of which the graph has only the text. */
    public void notParsed(Stream<String> paths) {
        list("Not parsed, so the graph knows nothing of what is in it: ", paths.filter(scope::covers));
    }

    /** The sentences so far, with those on the mentions. */
    public Caveats with(Mentions mentions) {
        List<MatchedLine> lines = mentions.find(this);
        return new Caveats(sentences(), lines);
    }

    Stream<SkippedFile> skipped(Set<Cause> causes) {
        return snapshot.skipped(causes).filter(file -> scope.covers(file.path()));
    }

    private static String files(List<String> paths) {
        return paths.size() + (paths.size() == 1 ? " file was" : " files were");
    }

    private static String shorten(String text) {
        return SourceText.shorten(text, MAX_EXAMPLE_CHARS);
    }
}
