package dev.tandem.engine.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.engine.serve.Sandbox;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nothing here calls {@code follow}, so no timed check of the whole tree can hide a change that was missed. */
class WatcherTest {
    private Sandbox sandbox;
    private RepoGraph graph;
    private Watcher watcher;
    private final List<String> warnings = new ArrayList<>();

    @BeforeEach
    void open(@TempDir Path scratch) throws Exception {
        sandbox = new Sandbox(scratch);
        Files.createDirectories(sandbox.project.resolve("empty/still/empty"));
        sandbox.write("build/made.py", "def generated(): pass\n");
        graph = RepoGraph.open(sandbox.project);
        watcher = new Watcher(graph, warnings::add);
        watcher.catchUp();
    }

    @AfterEach
    void close() throws IOException {
        watcher.close();
        graph.close();
        assertThat(warnings).isEmpty();
    }

    private void expect(String name, String... paths) throws Exception {
        Sandbox.await(name + " in " + List.of(paths), () -> {
            watcher.catchUp();
            return graph.symbol(name).items().stream()
                    .map(Symbol::path)
                    .toList()
                    .equals(List.of(paths));
        });
    }

    @Test
    void followsAFolderThatIsMadeMovedAndDeleted() throws Exception {
        sandbox.write("a/b/one.py", "def alpha(): pass\n");
        expect("alpha", "a/b/one.py");
        Files.move(sandbox.project.resolve("a"), sandbox.project.resolve("z"));
        expect("alpha", "z/b/one.py");
        sandbox.write("z/b/one.py", "def omega(): pass\n");
        expect("omega", "z/b/one.py");
        for (String path : List.of("z/b/one.py", "z/b", "z")) {
            Files.delete(sandbox.project.resolve(path));
        }
        sandbox.write("z/b/two.py", "def again(): pass\n");
        expect("again", "z/b/two.py");
        expect("omega");
        sandbox.write("z/b/two.py", "def later(): pass\n");
        expect("later", "z/b/two.py");
    }

    @Test
    void seesTheFirstFileOfAnEmptyFolder() throws Exception {
        sandbox.write("empty/still/empty/first.py", "def pioneer(): pass\n");
        expect("pioneer", "empty/still/empty/first.py");
    }

    @Test
    void followsIgnoreRules() throws Exception {
        expect("generated");
        sandbox.write(".gitignore", "");
        expect("generated", "build/made.py");
    }

    @Test
    void survivesMoreChangesThanTheSystemWillList() throws Exception {
        for (int i = 0; i < 600; i++) {
            sandbox.write("src/" + i + ".txt", "");
        }
        sandbox.write("src/last.py", "def straggler(): pass\n");
        expect("straggler", "src/last.py");
    }
}
