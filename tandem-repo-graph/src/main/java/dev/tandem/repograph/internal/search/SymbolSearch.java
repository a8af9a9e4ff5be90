package dev.tandem.repograph.internal.search;

import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.graph.Node;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.index.Workers;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Route;
import dev.tandem.repograph.internal.result.FoundSymbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds symbols by name. A part that is not whole words is tried only if nothing else is found: it looks at every file. */
public final class SymbolSearch {
    private record Match(Node node, Definition definition, MatchKind fit) {}

    private final Snapshot snapshot;
    private final Set<SymbolKind> kinds;
    private final List<Match> matches = new ArrayList<>();
    private final Set<Node> seen = new HashSet<>();

    private SymbolSearch(Snapshot snapshot, Set<SymbolKind> kinds) {
        this.snapshot = snapshot;
        this.kinds = kinds;
    }

    /** Best first. */
    public static List<Symbol> find(Snapshot snapshot, String written, Set<SymbolKind> kinds) {
        SymbolSearch search = new SymbolSearch(snapshot, kinds);
        if (written.isEmpty() || written.startsWith("@")) {
            return search.list(written);
        }
        search.run(written);
        return search.matches.stream()
                .sorted(Comparator.comparing(Match::fit)
                        .thenComparing(match -> snapshot.role(match.node().file()))
                        .thenComparingInt(
                                match -> match.definition().qualifiedName().length())
                        .thenComparingInt(match -> match.node().file()))
                .map(match -> FoundSymbol.of(snapshot.path(match.node().file()), match.definition()))
                .toList();
    }

    /** Every symbol of the kinds, or those that carry an annotation: source first, and then in the order of the files. */
    private List<Symbol> list(String annotation) {
        List<Node> nodes = new ArrayList<>();
        if (annotation.isEmpty()) {
            filesWithKinds()
                    .forEach(file -> Node.ofFile(file).covered(snapshot).stream()
                            .forEach(index -> nodes.add(new Node(file, index))));
        } else {
            snapshot.frameworks()
                    .forEachReference(annotation, (reference, file) -> nodes.add(new Node(file, reference.holder())));
        }
        return nodes.stream()
                .distinct()
                .filter(node -> !node.isFile())
                .sorted(Comparator.comparing(node -> snapshot.role(node.file()).isTesting()))
                .map(node -> FoundSymbol.of(snapshot.path(node.file()), node.in(snapshot)))
                .filter(symbol -> kinds.contains(symbol.kind()))
                .toList();
    }

    private IntStream filesWithKinds() {
        return kinds.equals(Set.of(SymbolKind.ROUTE))
                ? Arrays.stream(snapshot.filesListedUnder(Route.INDEX_KEY))
                : IntStream.range(0, snapshot.size());
    }

    private void run(String written) {
        String dotted = Node.dotted(written);
        for (Node node : Node.named(snapshot, written)) {
            Definition definition = snapshot.definition(node.file(), node.definition());
            add(node, definition, dotted.endsWith(definition.name()) ? MatchKind.EXACT : MatchKind.OTHER_CASE);
        }
        boolean qualified = dotted.contains(".");
        boolean isRequest = written.contains("/");
        if ((qualified || isRequest) && !matches.isEmpty()) {
            return;
        }
        if (isRequest || Collections.disjoint(kinds, EnumSet.range(SymbolKind.FUNCTION, SymbolKind.TYPE_ALIAS))) {
            MatchKind.Needle part = new MatchKind.Needle(written);
            filesWithKinds().forEach(file -> match(file, snapshot.symbols(file), part, qualified));
            return;
        }
        MatchKind.Needle needle = new MatchKind.Needle(dotted);
        scan(filesNaming(snapshot, needle.words), needle, qualified);
        if (matches.isEmpty()) {
            scan(IntStream.range(0, snapshot.size()), needle, qualified);
        }
    }

    /** The files whose symbols, keys and headings have all the words between them. */
    static IntStream filesNaming(Snapshot snapshot, int[] words) {
        int[] held = new int[snapshot.size()];
        for (int word : words) {
            snapshot.postings(word, (file, bodyCount, nameCount) -> held[file] += Math.min(1, nameCount));
        }
        return IntStream.range(0, held.length).filter(file -> held[file] > 0 && held[file] == words.length);
    }

    private void scan(IntStream files, MatchKind.Needle needle, boolean qualified) {
        files.filter(file -> snapshot.document(file).counts().symbols() > 0)
                .forEach(file -> match(file, snapshot.facts(file).definitions(), needle, qualified));
    }

    private void match(int file, List<Definition> definitions, MatchKind.Needle needle, boolean qualified) {
        Workers.checkInterrupt();
        for (int index = 0; index < definitions.size(); index++) {
            Definition definition = definitions.get(index);
            Optional<MatchKind> fit = needle.fit(qualified ? definition.qualifiedName() : definition.name());
            if (fit.isPresent()) {
                add(new Node(file, index), definition, fit.get());
            }
        }
    }

    private void add(Node node, Definition definition, MatchKind fit) {
        if (kinds.contains(definition.kind()) && seen.add(node)) {
            matches.add(new Match(node, definition, fit));
        }
    }
}
