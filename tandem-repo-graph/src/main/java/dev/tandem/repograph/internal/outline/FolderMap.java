package dev.tandem.repograph.internal.outline;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.OutlineEntry;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.gaps.Gaps;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.graph.Node;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.result.FoundEntry;
import dev.tandem.repograph.internal.result.LimitedList;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.scan.Scope;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A folder at a glance: its modules, its entry points, and the types and functions that most of its files use. */
public final class FolderMap {
    private static final int MAX_LINKED_FILES = 1000;
    private static final int MAX_TYPES = 20;
    private static final int MAX_FUNCTIONS = 10;
    private static final Set<SymbolKind> TYPES = EnumSet.of(
            SymbolKind.CLASS,
            SymbolKind.INTERFACE,
            SymbolKind.STRUCT,
            SymbolKind.ENUM,
            SymbolKind.TRAIT,
            SymbolKind.TYPE_ALIAS);

    private final Graph graph;
    private final Snapshot snapshot;
    private final String folder;
    private final int[] files;

    /** The code that the folder is about: its source, or all its code if it is a folder of tests or examples. */
    private final BitSet code = new BitSet();

    public FolderMap(Graph graph, String folder, Scope scope) {
        this.graph = graph;
        this.folder = folder;
        snapshot = graph.snapshot();
        files = Arrays.stream(snapshot.filesUnder(folder.isEmpty() ? "" : folder + "/"))
                .filter(file -> scope.covers(snapshot.path(file)))
                .toArray();
        Arrays.stream(files)
                .filter(file -> snapshot.role(file) == FileRole.SOURCE)
                .forEach(code::set);
        if (code.isEmpty()) {
            Arrays.stream(files).filter(snapshot::isCode).forEach(code::set);
        }
    }

    /** The limit holds for each kind of entry. */
    public LimitedList<OutlineEntry> entries(int limit, Gaps gaps) {
        Map<Node, Integer> users = countUsers(gaps);
        List<List<OutlineEntry>> parts = List.of(
                new Modules(snapshot, folder, files, code).entries(),
                new EntryPoints(snapshot, files, code).entries(),
                mostUsed(users, OutlineEntry.Kind.USED_TYPE, TYPES, MAX_TYPES),
                mostUsed(users, OutlineEntry.Kind.USED_FUNCTION, Set.of(SymbolKind.FUNCTION), MAX_FUNCTIONS));
        List<OutlineEntry> kept =
                parts.stream().flatMap(part -> part.stream().limit(limit)).toList();
        return new LimitedList<>(kept, parts.stream().mapToInt(List::size).sum() - kept.size(), 0);
    }

    /** For each top-level definition, how many other files of the folder use it or a member of it. */
    private Map<Node, Integer> countUsers(Gaps gaps) {
        int[] all = code.stream().toArray();
        int linked = Math.min(all.length, MAX_LINKED_FILES);
        int[] sample = IntStream.range(0, linked)
                .map(i -> all[(int) ((long) i * all.length / linked)])
                .toArray();
        gaps.addIf(
                linked < all.length, "Uses were counted in %s of the %s source files.".formatted(linked, all.length));
        Map<Node, Integer> users = new HashMap<>();
        graph.mapFiles(
                        sample,
                        file -> graph.codeUses(file).stream()
                                .filter(link -> link.targetFile() != file
                                        && link.target() >= 0
                                        && code.get(link.targetFile())
                                        && link.confidence() != Confidence.AMBIGUOUS)
                                .map(link -> outermost(new Node(link.targetFile(), link.target())))
                                .distinct()
                                .toList())
                .forEach(used -> users.merge(used, 1, Integer::sum));
        return users;
    }

    private Node outermost(Node node) {
        int parent = node.in(snapshot).parent();
        return parent == Definition.TOP_LEVEL
                        || snapshot.definition(node.file(), parent).kind() == SymbolKind.MODULE
                ? node
                : outermost(new Node(node.file(), parent));
    }

    private List<OutlineEntry> mostUsed(
            Map<Node, Integer> users, OutlineEntry.Kind kind, Set<SymbolKind> kinds, int most) {
        return users.entrySet().stream()
                .filter(used -> kinds.contains(used.getKey().in(snapshot).kind()))
                .sorted(Map.Entry.<Node, Integer>comparingByValue()
                        .reversed()
                        .thenComparingInt(used -> used.getKey().file())
                        .thenComparingInt(used -> used.getKey().definition()))
                .limit(most)
                .<OutlineEntry>map(used -> {
                    Definition definition = used.getKey().in(snapshot);
                    return new FoundEntry(
                            kind,
                            snapshot.path(used.getKey().file()),
                            definition.startLine(),
                            definition.endLine(),
                            0,
                            definition.qualifiedName(),
                            used.getValue());
                })
                .toList();
    }
}
