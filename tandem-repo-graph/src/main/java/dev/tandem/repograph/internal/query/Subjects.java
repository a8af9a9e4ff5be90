package dev.tandem.repograph.internal.query;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.gaps.Gaps;
import dev.tandem.repograph.internal.gaps.Mentions;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.graph.Node;
import dev.tandem.repograph.internal.graph.WrittenSymbol;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.result.Caveats;
import dev.tandem.repograph.internal.scan.RelativePaths;
import dev.tandem.repograph.internal.scan.Scope;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the one symbol or file that a question is about, or refuses the question with the candidates. */
record Subjects(Workspace workspace, Graph graph, Scope scope) {
    private static final int MAX_CANDIDATES = 12;

    /** A symbol's overloads; none if it is outside the scope. */
    List<Node> symbol(String written) {
        List<List<Node>> meanings = WrittenSymbol.meanings(graph.snapshot(), written);
        if (meanings.isEmpty()) {
            throw unknown(written);
        }
        List<String> candidates = candidates(written);
        if (candidates.size() > 1) {
            throw ambiguous(written, candidates);
        }
        return meanings.stream()
                .flatMap(overloads -> inScope(overloads).stream())
                .toList();
    }

    /** Each symbol in the scope that the text may mean, as {@code path:name}. */
    List<String> candidates(String written) {
        return WrittenSymbol.meanings(graph.snapshot(), written).stream()
                .flatMap(overloads -> inScope(overloads).stream().limit(1))
                .map(node -> path(node) + ":" + node.in(graph.snapshot()).qualifiedName())
                .toList();
    }

    /** A file, or else as {@link #symbol}. */
    List<Node> fileOrSymbol(String written) {
        Optional<String> path = new RelativePaths(workspace).tryClean(written);
        return path.flatMap(this::file)
                .map(file -> inScope(List.of(Node.ofFile(file))))
                .orElseGet(() -> symbol(written));
    }

    /** The file that has this path, or else the one in the scope whose path ends so. */
    Optional<Integer> file(String path) {
        Snapshot snapshot = graph.snapshot();
        if (snapshot.file(path) != Sources.NO_FILE) {
            return Optional.of(snapshot.file(path));
        }
        List<String> fitting = Arrays.stream(snapshot.filesEndingIn(path))
                .mapToObj(snapshot::path)
                .filter(scope::covers)
                .toList();
        if (fitting.size() > 1) {
            throw ambiguous(path, fitting);
        }
        return fitting.stream().findFirst().map(snapshot::file);
    }

    private List<Node> inScope(List<Node> nodes) {
        return nodes.stream().filter(node -> scope.covers(path(node))).toList();
    }

    private String path(Node node) {
        return graph.snapshot().path(node.file());
    }

    private IllegalArgumentException unknown(String written) {
        Gaps gaps = new Gaps(workspace, graph.snapshot(), scope);
        if (scope.covers(written) && graph.snapshot().file(written) != Sources.NO_FILE) {
            return new IllegalArgumentException(written + " is a file; outline lists its symbols.");
        }
        String name = Node.dotted(written.replaceFirst("^[^:]*[./][^:]*:+", ""));
        gaps.noSuchName("symbol", name, false);
        gaps.unread(path -> graph.snapshot().family(path).isPresent());
        Caveats caveats = gaps.with(new Mentions(graph, scope).ofSymbol(name, List.of(), false));
        return new IllegalArgumentException(Stream.concat(
                        caveats.gaps().stream(),
                        caveats.mentions().stream().map(line -> line.path() + ":" + line.line()))
                .collect(Collectors.joining("\n")));
    }

    private static IllegalArgumentException ambiguous(String written, List<String> candidates) {
        int more = candidates.size() - MAX_CANDIDATES;
        return new IllegalArgumentException("%s is ambiguous. Give one of these:\n%s%s"
                .formatted(
                        written,
                        candidates.stream().limit(MAX_CANDIDATES).collect(Collectors.joining("\n")),
                        more > 0 ? "\nand " + more + " more." : ""));
    }
}
