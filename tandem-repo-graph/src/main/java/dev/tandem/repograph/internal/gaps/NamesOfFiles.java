package dev.tandem.repograph.internal.gaps;

import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.graph.Node;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.Terms;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names by which other files may refer to a file: its own, and those of its top-level symbols.
 *
 * @param askedFiles how many files the question is about
 */
record NamesOfFiles(Graph graph, int askedFiles) {
    /** To learn that a file has no users takes linking, so it is done only for a few files, and on their likeliest users. */
    private static final int MAX_CHECKED_FILES = 20;

    private static final int MAX_CHECKED_USERS = 60;
    private static final Pattern PLAIN_WORD = Pattern.compile("\\p{Ll}+");

    /** The file may be gone. */
    Stream<SoughtName> of(String path) {
        Snapshot snapshot = graph.snapshot();
        int file = snapshot.file(path);
        Optional<String> family = snapshot.family(path);
        if (family.isEmpty()) {
            String name = RepoPaths.subject(path);
            return Stream.of(new SoughtName(
                    name, isPlain(name) ? SoughtName.Kind.WORD_FOR_RESOURCE : SoughtName.Kind.RESOURCE, other -> true));
        }
        boolean hasSymbols = file != Sources.NO_FILE && !snapshot.role(file).isTesting();
        boolean seemsUnused = hasSymbols && askedFiles <= MAX_CHECKED_FILES && hasNoUsers(file);
        IntPredicate where = other -> !snapshot.isCode(other)
                || ((seemsUnused || Mentions.isBlind(snapshot, other))
                        && family.equals(snapshot.family(snapshot.path(other))));
        // Outside code, or without its import, "main" or "load" is nearly always just the word.
        IntPredicate whereIfPlain =
                where.and(other -> snapshot.isCode(other) && (seemsUnused || Mentions.isUnparsed(snapshot, other)));
        Stream<SoughtName> symbols = (hasSymbols ? snapshot.facts(file).definitions() : List.<Definition>of())
                .stream()
                        .filter(definition -> definition.parent() == Definition.TOP_LEVEL
                                && definition.owner().isEmpty())
                        .map(Definition::name)
                        .distinct()
                        .map(name ->
                                new SoughtName(name, SoughtName.Kind.SYMBOL, isPlain(name) ? whereIfPlain : where));
        return Stream.concat(Stream.of(ofCodeFile(path, where)), symbols);
    }

    private SoughtName ofCodeFile(String path, IntPredicate where) {
        String name = RepoPaths.subject(path);
        if (!isPlain(name)) {
            return new SoughtName(name, SoughtName.Kind.SYMBOL, where);
        }
        // A path to the file names its folder too, unless it starts in that folder.
        String folder = RepoPaths.parent(RepoPaths.isEntryPoint(path) ? RepoPaths.parent(path) : path);
        BitSet withFolder = graph.snapshot().filesWithAll(Terms.of(RepoPaths.name(folder)));
        return new SoughtName(
                name,
                SoughtName.Kind.WORD_FOR_CODE,
                where.and(other -> withFolder.get(other)
                        || RepoPaths.contains(folder, graph.snapshot().path(other))));
    }

    private boolean hasNoUsers(int file) {
        return graph.importers(file).isEmpty()
                && graph.users(file, Node.ofFile(file).covered(graph.snapshot()), MAX_CHECKED_USERS).stream()
                        .allMatch(use -> use.file() == file);
    }

    private static boolean isPlain(String name) {
        return PLAIN_WORD.matcher(name).matches();
    }
}
