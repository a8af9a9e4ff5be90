package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class UpdatesEqualFreshTest {
    private static final List<String> PATHS = List.of(
            "lib.ts",
            "user.ts",
            "ui/index.ts",
            "lib.test.ts",
            "co/Lamp.java",
            "co/Room.java",
            "pkg/a.py",
            "pkg/b.py",
            "tsconfig.json",
            "ui/Page.vue",
            "co/Hall.scala",
            "co/LampSpec.groovy",
            "pkg/conftest.py",
            "pkg/test_a.py",
            "api.js",
            "db/schema.sql",
            "co/LampMapper.xml",
            "app.properties",
            ".gitignore",
            "notes.md");

    private static final List<String> TEXTS = List.of(
            "export function later() {}\nexport const lamp = 1;",
            "import { later } from './lib';\nexport function use() { later(); }",
            "import { later } from '~/ui';\nlater();",
            "export * from '../lib';",
            "package co;\nclass Lamp { void later() {} }",
            "package co;\nclass Room extends Lamp { Lamp lamp; void use() { lamp.later(); } }",
            "def later():\n    pass",
            "from .a import later\ndef use():\n    later()",
            "{\"compilerOptions\": {\"paths\": {\"~/*\": [\"./*\"]}}}",
            "<script>import { later } from '../lib'</script><p>{{ later() }}</p>",
            "package co\nobject Hall { def use(lamp: Lamp) = lamp.later() }",
            "package co\nclass LampSpec { def 'waits'() { new Lamp().later() } }",
            "@fixture(autouse=True)\ndef later():\n    pass",
            "def test_it(later):\n    pass",
            "import * as lib from './lib';\nconst router = Router();\nrouter.get('/lamps', lib.later);\n"
                    + "app.use('/v1', router);\nfetch('/v1/lamps', process.env.lamp, 'select id from lamps');",
            "create table lamps (id int);",
            "<mapper namespace='co.Lamp'><select id='later'>select id from lamps</select></mapper>",
            "lamp=on",
            "pkg/\nuser.ts",
            "# Lamp\nUse it later.",
            "\0\1\2 binary \0\0\7",
            "");

    enum Action {
        WRITE,
        MOVE,
        DELETE,
        COMMIT,
        STORE_AND_REOPEN
    }

    record Step(Action action, String path, String other, String text) {}

    @Provide
    Arbitrary<List<Step>> steps() {
        Arbitrary<Action> actions = Arbitraries.of(
                Action.WRITE,
                Action.WRITE,
                Action.WRITE,
                Action.MOVE,
                Action.DELETE,
                Action.COMMIT,
                Action.STORE_AND_REOPEN);
        return Combinators.combine(actions, Arbitraries.of(PATHS), Arbitraries.of(PATHS), Arbitraries.of(TEXTS))
                .as(Step::new)
                .list()
                .ofMinSize(4)
                .ofMaxSize(16);
    }

    @Property(tries = 30, seed = "20261225")
    void anySeriesOfUpdatesEqualsAFreshIndex(@ForAll("steps") List<Step> steps) throws IOException {
        Path root = Files.createTempDirectory("tandem");
        try {
            Repo repo = new Repo(root).git("init", "-q");
            int[] fitting = {0, 1, 3, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17};
            for (int i = 0; i < fitting.length; i++) {
                repo.write(PATHS.get(i), TEXTS.get(fitting[i]));
            }
            RepoGraph graph = repo.commit("Start").openPinned();
            List<Object> watched;
            try (RepoGraph watching = repo.open()) {
                for (Step step : steps) {
                    graph = take(step, repo, graph);
                    graph.contextBundle("use the lamp later");
                    watching.paths();
                }
                watched = answers(watching);
            }
            List<Object> updated = answers(graph);
            deleteAll(root.resolve(".tandem"));

            assertThat(updated)
                    .isEqualTo(watched)
                    .isEqualTo(answers(
                            RepoGraph.open(root, RepoOptions.defaults().pinned().threads(1))));
        } finally {
            deleteAll(root);
        }
    }

    private static RepoGraph take(Step step, Repo repo, RepoGraph graph) throws IOException {
        switch (step.action()) {
            case WRITE -> repo.write(step.path(), step.text());
            case DELETE -> Files.deleteIfExists(repo.path(step.path()));
            case COMMIT -> repo.commit("Change the lamp in " + step.path());
            case MOVE -> {
                if (Files.exists(repo.path(step.path()))) {
                    Files.move(repo.path(step.path()), repo.path(step.other()), StandardCopyOption.REPLACE_EXISTING);
                }
            }
            case STORE_AND_REOPEN -> {
                graph.index();
                return repo.openPinned();
            }
        }
        graph.update(step.action() == Action.MOVE ? List.of(step.path(), step.other()) : List.of(step.path()));
        return graph;
    }

    private static List<Object> answers(RepoGraph graph) {
        ContextBundle bundle = graph.contextBundle("use the lamp later");
        List<Object> answers = new ArrayList<>(List.of(
                graph.state(), bundle.files(), bundle.toMarkdown(), graph.search("later"), graph.symbol("later")));
        PATHS.forEach(path -> answers.add(graph.neighbors(NeighborQuery.of(path).depth(2))));
        answers.add(graph.outline("."));
        answers.add(graph.symbol(SymbolQuery.all(SymbolKind.ROUTE)));
        answers.add(graph.impact(List.of("lib.ts", "co/Lamp.java", "pkg/a.py")));
        return answers;
    }

    private static void deleteAll(Path folder) throws IOException {
        try (Stream<Path> all = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                // Unlike Files.delete, this removes git's read-only files on Windows.
                assertThat(path.toFile().delete()).as("%s", path).isTrue();
            }
        }
    }
}
