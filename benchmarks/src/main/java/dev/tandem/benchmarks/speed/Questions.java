package dev.tandem.benchmarks.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.Git;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Neighbor;
import dev.tandem.repograph.NeighborQuery;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.SymbolQuery;
import dev.tandem.repograph.internal.scan.FileRole;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What both tools are asked, drawn by a fixed seed.
 *
 * @param tasks the first half warm a process up, and the rest are timed
 */
record Questions(List<String> tasks, List<Subject> subjects) {
    private static final int TASKS = 24;
    private static final int SUBJECTS = 30;
    private static final Set<SymbolKind> KINDS = Set.of(SymbolKind.FUNCTION, SymbolKind.METHOD, SymbolKind.CLASS);

    /** A definition in a source file. */
    record Subject(String name, String path, int line) {}

    static Questions about(Path repo) {
        Random random = new Random(1);
        try (RepoGraph graph = RepoGraph.open(repo)) {
            List<String> paths = new ArrayList<>(graph.paths());
            Collections.shuffle(paths, random);
            List<Subject> subjects = paths.stream()
                    .filter(path -> FileRole.of(path, true) == FileRole.SOURCE)
                    .flatMap(path -> oneOf(graph, path, random))
                    .limit(SUBJECTS)
                    .toList();
            return new Questions(tasks(repo, subjects), subjects);
        }
    }

    private static Stream<Subject> oneOf(RepoGraph graph, String path, Random random) {
        List<Neighbor> defined = new ArrayList<>(graph.neighbors(NeighborQuery.of(path)
                        .relation(Relation.DEFINES)
                        .direction(Direction.OUT)
                        .limit(200))
                .items());
        Collections.shuffle(defined, random);
        return defined.stream()
                .flatMap(each -> graph
                        .symbol(SymbolQuery.of(each.edge().target()).scope(path))
                        .items()
                        .stream()
                        .limit(1))
                .filter(symbol -> KINDS.contains(symbol.kind()))
                .limit(1)
                .map(symbol -> new Subject(symbol.name(), symbol.path(), symbol.line()));
    }

    /** The latest commit messages; where there are too few, sentences about the subjects. */
    private static List<String> tasks(Path repo, List<Subject> subjects) {
        Stream<String> messages = new Git(repo)
                .run("log", "--min-parents=1", "--max-parents=1", "--max-count=" + TASKS, "--format=%s").stream()
                        .flatMap(output -> new String(output, UTF_8).lines());
        Stream<String> sentences = subjects.stream()
                .map(subject -> "%s in %s gives a wrong result for empty input"
                        .formatted(subject.name(), subject.path().replaceAll(".*/|\\..*", "")));
        return Stream.concat(messages, sentences).limit(TASKS).toList();
    }
}
