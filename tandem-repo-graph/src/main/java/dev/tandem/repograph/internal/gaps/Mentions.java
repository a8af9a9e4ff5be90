package dev.tandem.repograph.internal.gaps;

import dev.tandem.repograph.MatchedLine;
import dev.tandem.repograph.SkippedFile;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.index.Workers;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.result.FoundLine;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.SourceText;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Looks for names as plain text, in the files where the graph cannot see a use: those that it does not parse as code, those
 * that it skipped, and the lines of parsed code that it could not link. Documents are left out, since they use nothing.
 */
public final class Mentions {
    private static final int MAX_MENTIONS = 10;
    private static final int MAX_READ_FILES = 60;
    private static final int MAX_NAMES = 200;
    private static final int MAX_LARGE_BYTES = 32 << 20;

    /** Enough of a large file to tell whether it is text. */
    private static final int SAMPLE_BYTES = 4096;

    /** Languages of which the graph reads only a part, such as the imports or the script. */
    private static final Set<String> PARTLY_PARSED = Set.of(".vue", ".svelte", ".scala", ".sc", ".groovy");

    /** Formats that are full of sentences, in which one word by itself is no name. */
    private static final Set<String> WITH_PROSE = Set.of(".html", ".htm", ".properties", ".svg");

    private static final Set<String> TRANSLATIONS = Set.of(".po", ".pot");

    private static final Pattern ACCESSOR = Pattern.compile("(?:get|set|is)(\\p{Lu})(.+)");

    private final Graph graph;
    private final Snapshot snapshot;
    private final Scope scope;
    private final List<SoughtName> names = new ArrayList<>();
    private final List<String> blindFiles = new ArrayList<>();
    private final BitSet asked = new BitSet();
    private int unsoughtFiles;

    /** The files that the answer's edges lead to. */
    private final BitSet targets = new BitSet();

    /** The files that also have the name of a member's owner, which come first. */
    private final BitSet withOwner = new BitSet();

    public Mentions(Graph graph, Scope scope) {
        this.graph = graph;
        this.scope = scope;
        snapshot = graph.snapshot();
    }

    /**
     * Looks for a symbol's name, and outside code for the property that an accessor stands for.
     *
     * @param definedIn the files that define it. Code in a language that can use none of them is passed over
     * @param inAllCode whether to look in parsed code too, because the graph knows of no use there
     */
    public Mentions ofSymbol(String dottedName, List<String> definedIn, boolean inAllCode) {
        Set<Optional<String>> families =
                definedIn.stream().map(snapshot::family).collect(Collectors.toSet());
        IntPredicate canUse = file ->
                !snapshot.isCode(file) || families.isEmpty() || families.contains(snapshot.family(snapshot.path(file)));
        int dot = dottedName.lastIndexOf('.');
        String name = dottedName.substring(dot + 1);
        names.add(
                new SoughtName(name, SoughtName.Kind.SYMBOL, canUse.and(file -> inAllCode || isBlind(snapshot, file))));
        addProperty(name, outsideCodeWith(dottedName.substring(0, dot + 1)));
        definedIn.stream().mapToInt(snapshot::file).forEach(targets::set);
        return this;
    }

    /** Looks outside code for a member that a change has taken away, since a template may still use it. */
    public void ofRemovedMember(Definition member) {
        if (names.size() < MAX_NAMES) {
            IntPredicate where = outsideCodeWith(member.owner());
            names.add(new SoughtName(member.name(), SoughtName.Kind.SYMBOL, where));
            addProperty(member.name(), where);
        }
    }

    private IntPredicate outsideCodeWith(String owner) {
        BitSet files = snapshot.filesWithAll(Terms.of(owner));
        withOwner.or(files);
        return file -> snapshot.role(file) == FileRole.OTHER && files.get(file);
    }

    private void addProperty(String name, IntPredicate where) {
        Matcher accessor = ACCESSOR.matcher(name);
        if (accessor.matches()) {
            String property = accessor.group(1).toLowerCase(Locale.ROOT) + accessor.group(2);
            names.add(new SoughtName(property, SoughtName.Kind.PROPERTY, where));
        }
    }

    /** Looks everywhere for a text that is no symbol, such as a config key. */
    public Mentions ofText(String text) {
        names.add(new SoughtName(text, SoughtName.Kind.SYMBOL, file -> true));
        targets.set(0, snapshot.size());
        return this;
    }

    /**
     * Looks for the names of files, and of the symbols at their top level.
     *
     * @param deleted those of the paths that were files once
     */
    public Mentions ofFiles(Collection<String> paths, Set<String> deleted) {
        NamesOfFiles seek = new NamesOfFiles(graph, paths.size());
        for (String path : paths) {
            int file = snapshot.file(path);
            boolean isCode = snapshot.family(path).isPresent();
            if (file != Sources.NO_FILE) {
                asked.set(file);
                targets.set(file);
            }
            if (!scope.covers(path) || FileRole.of(path, isCode) == FileRole.DOC) {
                continue;
            }
            if (file == Sources.NO_FILE ? !isCode && deleted.contains(path) : isUnparsed(snapshot, file)) {
                blindFiles.add(path);
            }
            if (names.size() < MAX_NAMES) {
                seek.of(path).limit(MAX_NAMES).forEach(names::add);
            } else {
                unsoughtFiles++;
            }
        }
        return this;
    }

    /** Looks only in the files that are too large to index, for a text that a search has sought in the others. */
    public Mentions inLargeFilesOnly(String text) {
        names.add(new SoughtName(text, SoughtName.Kind.SYMBOL, file -> false));
        return this;
    }

    static boolean isUnparsed(Snapshot snapshot, int file) {
        return !snapshot.isCode(file) || !snapshot.document(file).refusal().isEmpty();
    }

    /** Whether the file could use a symbol without the graph knowing. */
    static boolean isBlind(Snapshot snapshot, int file) {
        return isUnparsed(snapshot, file) || PARTLY_PARSED.contains(RepoPaths.extension(snapshot.path(file)));
    }

    /** One line of each file, the likeliest first. Adds the gaps that say what they mean. */
    List<MatchedLine> find(Gaps gaps) {
        gaps.list("Not parsed as code, so the graph cannot tell all that depends on it: ", blindFiles.stream());
        gaps.addIf(
                unsoughtFiles > 0,
                "The names of " + unsoughtFiles + " of the changed files were not looked for as mentions.");
        Map<Integer, List<SoughtName>> candidates = candidates();
        List<MatchedLine> found = new ArrayList<>(inLargeFiles(gaps));
        int read = 0;
        for (Map.Entry<Integer, List<SoughtName>> candidate : candidates.entrySet()) {
            if (found.size() < MAX_MENTIONS && read < MAX_READ_FILES) {
                Workers.checkInterrupt();
                read++;
                firstLine(candidate.getKey(), candidate.getValue()).ifPresent(found::add);
            }
        }
        int unread = candidates.size() - read;
        if (!found.isEmpty()) {
            gaps.add("%s the name where the graph follows no code, and may hide a result.%s"
                    .formatted(
                            found.size() == 1 ? "1 file mentions" : found.size() + " files mention",
                            unread > 0 ? " So may " + unread + " more; search for the name." : ""));
        } else if (unread > 0) {
            gaps.add("%s more %s may mention the name, and %s not read; search for it."
                    .formatted(unread, unread == 1 ? "file" : "files", unread == 1 ? "was" : "were"));
        }
        return List.copyOf(found);
    }

    /** The files whose terms allow a mention, each with its names, rarest first. */
    private Map<Integer, List<SoughtName>> candidates() {
        Map<SoughtName, BitSet> holders = new LinkedHashMap<>();
        names.forEach(name -> holders.put(name, snapshot.filesWithAll(Terms.of(name.text()))));
        Map<Integer, List<SoughtName>> byFile = new TreeMap<>();
        Map<Integer, Double> scores = new HashMap<>();
        holders.entrySet().stream()
                .sorted(Comparator.comparingInt(held -> held.getValue().cardinality()))
                .forEach(held -> {
                    double rarity = 1.0 / held.getValue().cardinality();
                    held.getValue().stream()
                            .filter(file ->
                                    mayUse(file) && held.getKey().where().test(file))
                            .forEach(file -> {
                                byFile.computeIfAbsent(file, any -> new ArrayList<>())
                                        .add(held.getKey());
                                scores.merge(file, rarity, Double::sum);
                            });
                });
        Map<Integer, List<SoughtName>> ordered = new LinkedHashMap<>();
        byFile.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(this::isForeign)
                        .thenComparing(file -> !withOwner.get(file))
                        .thenComparing(file -> snapshot.role(file).isTesting())
                        .thenComparingDouble(file -> -scores.getOrDefault(file, 0.0))))
                .forEach(file -> ordered.put(file.getKey(), file.getValue()));
        return ordered;
    }

    private boolean mayUse(int file) {
        return !asked.get(file)
                && snapshot.role(file) != FileRole.DOC
                && !TRANSLATIONS.contains(RepoPaths.extension(snapshot.path(file)))
                && (snapshot.isCode(file) || !isForeign(file))
                && scope.covers(snapshot.path(file));
    }

    private boolean isForeign(int file) {
        return snapshot.role(file) == FileRole.GENERATED || snapshot.role(file) == FileRole.VENDORED;
    }

    private Optional<MatchedLine> firstLine(int file, List<SoughtName> wanted) {
        Optional<SourceText> text = snapshot.lines(file);
        SoughtName.Setting setting = WITH_PROSE.contains(RepoPaths.extension(snapshot.path(file)))
                ? SoughtName.Setting.PROSE
                : isBlind(snapshot, file) ? SoughtName.Setting.ANYTHING : SoughtName.Setting.PARSED_CODE;
        for (int i = 0; i < wanted.size() && text.isPresent(); i++) {
            for (int number = 1; number <= text.get().lineCount(); number++) {
                String line = text.get().line(number);
                int at = wanted.get(i).in(line, setting);
                if (at >= 0
                        && !isReferred(file, number, line, wanted.get(i))
                        && (wanted.get(i).kind().isResource()
                                || !isKnown(file, number, line, wanted.get(i).text()))) {
                    return Optional.of(new FoundLine(snapshot.path(file), number, SourceText.excerpt(line, at)));
                }
            }
        }
        return Optional.empty();
    }

    /** Whether a framework's rule reads the name, so that the answer has it as an edge or it means something else here. */
    private boolean isReferred(int file, int number, String line, SoughtName name) {
        FileFacts facts = snapshot.facts(file);
        // A script or a mapper has one edge for a name that it repeats.
        Predicate<Reference> isAnswered = reference -> name.kind() != SoughtName.Kind.PROPERTY
                && (reference.line() == number || !snapshot.isCode(file))
                && hasEdge(file, reference, targets::get);
        Predicate<Reference> isNamesake = reference ->
                reference.line() == number && !name.isRepeatedIn(line) && hasEdge(file, reference, any -> true);
        return facts.framework().references().stream()
                        .filter(each -> Stream.of(each.name(), RepoPaths.name(each.name()), RepoPaths.stem(each.name()))
                                .anyMatch(name.text()::equalsIgnoreCase))
                        .anyMatch(isAnswered.or(isNamesake))
                || (!snapshot.isCode(file)
                        && facts.definitions().stream()
                                .anyMatch(each ->
                                        each.line() == number && each.name().equalsIgnoreCase(name.text())));
    }

    /** The edge of an annotation or a setting leads to its text, and needs no file. */
    private boolean hasEdge(int file, Reference reference, IntPredicate toFile) {
        return reference.kind() == Reference.Kind.ANNOTATION
                || reference.kind() == Reference.Kind.SETTING
                || graph.uses(file).stream()
                        .anyMatch(link -> link.line() == reference.line()
                                && link.name().equals(reference.name())
                                && toFile.test(link.targetFile()));
    }

    /** Whether the graph knows what the line does with the name, or the line is a comment in code. */
    private boolean isKnown(int file, int number, String line, String name) {
        FileFacts facts = snapshot.facts(file);
        if (isUnparsed(snapshot, file)) {
            return facts.configKeys().stream()
                    .anyMatch(key -> key.line() == number && key.key().equals(name));
        }
        return Stream.of("//", "/*", "* ", "# ").anyMatch(line.stripLeading()::startsWith)
                || facts.definitions().stream()
                        .anyMatch(each -> each.line() == number && each.name().equals(name))
                || (isBlind(snapshot, file)
                                ? graph.imports(file).stream().map(Link::line)
                                : facts.imports().stream().map(Import::line))
                        .anyMatch(at -> at == number)
                || graph.uses(file).stream()
                        .anyMatch(link -> link.line() == number && link.name().endsWith(name));
    }

    /** These lines are not quoted, since nobody has looked for the secrets in them. */
    private List<MatchedLine> inLargeFiles(Gaps gaps) {
        List<MatchedLine> found = new ArrayList<>();
        long room = MAX_LARGE_BYTES;
        for (SkippedFile file :
                gaps.skipped(Set.of(SkippedFile.Cause.TOO_LARGE)).toList()) {
            String path = file.path();
            boolean isCode = snapshot.family(path).isPresent();
            FileRole role = FileRole.of(path, isCode);
            boolean mayUse = isCode || role == FileRole.CONFIG || role == FileRole.OTHER;
            if (mayUse
                    && !names.isEmpty()
                    && room > 0
                    && found.size() < MAX_MENTIONS / 2
                    && snapshot.unindexedText(path, SAMPLE_BYTES).isPresent()) {
                Workers.checkInterrupt();
                String text = snapshot.unindexedText(path, (int) room).orElse("");
                // Each name takes a pass over the text.
                for (int i = 0, at = -1; i < names.size() && at < 0 && room > 0; i++, room -= text.length()) {
                    at = names.get(i).in(text, SoughtName.Setting.ANYTHING);
                    if (at >= 0) {
                        long before =
                                text.chars().limit(at).filter(c -> c == '\n').count();
                        found.add(new FoundLine(path, (int) before + 1, ""));
                    }
                }
            }
        }
        return found;
    }
}
