package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkingMemoryTest {
    @TempDir
    Path root;

    /** Kept whole, the links and scopes of these files do not fit the heap. */
    @Test
    void linkingFitsAFixedHeap() throws Exception {
        String functions = IntStream.range(0, 300)
                .mapToObj("def f%d(x): return f0(x)\n"::formatted)
                .collect(Collectors.joining());
        Repo repo = Repo.plain(root, "//- hub.py\ndef f0(): pass");
        for (int i = 0; i < 1500; i++) {
            repo.write("m" + i + ".py", "import hub\n" + functions + "hub.f0()\n");
        }
        ProcessBuilder java = Repo.java(Callers.class).directory(root.toFile()).redirectErrorStream(true);
        java.command().add(1, "-Xmx48m");

        assertThat(java.start().getInputStream()).hasContent("1500 callers");
    }

    public static final class Callers {
        public static void main(String[] args) {
            RepoGraph graph =
                    RepoGraph.open(Path.of("."), RepoOptions.defaults().pinned());
            NeighborQuery query =
                    NeighborQuery.of("hub.f0").relation(Relation.CALLS).direction(Direction.IN);
            System.out.print(graph.neighbors(query.limit(10_000)).items().size() + " callers");
        }
    }
}
