package dev.tandem.repograph.internal.syntax.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.tandem.repograph.Hit;
import dev.tandem.repograph.Repo;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.FactReader;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.syntax.Grammar;
import dev.tandem.repograph.internal.syntax.Parser;
import dev.tandem.repograph.spi.LanguageProvider;
import dev.tandem.repograph.spi.Outline;
import dev.tandem.repograph.spi.SyntaxNode;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WorkerTest {
    /** The Bash scanner's saved state just overflows its buffer, and tree-sitter aborts. */
    private static final String FATAL = "cat <<" + "A".repeat(1014) + "\nwombat\nb\nc\n";

    /** The Kotlin lexer takes minutes over this, in one step that checks no deadline. */
    private static final byte[] ENDLESS = ("val a = ) " + "\u2003".repeat(600_000)).getBytes(UTF_8);

    @TempDir
    Path root;

    @TempDir
    Path services;

    /** A host's language, whose grammar has no guard. */
    public static final class Unguarded implements LanguageProvider {
        @Override
        public String id() {
            return "unguarded";
        }

        @Override
        public List<String> extensions() {
            return List.of("unguarded");
        }

        @Override
        public String grammar() {
            return "bash";
        }

        @Override
        public void read(SyntaxNode root, Outline outline) {
            root.children().stream()
                    .filter(node -> node.type().equals("function_definition"))
                    .forEach(node -> outline.define(
                            SymbolKind.FUNCTION, node.field("name").orElseThrow(), node, () -> {}));
        }
    }

    private URLClassLoader withUnguarded() throws IOException {
        new Repo(services).write("META-INF/services/" + LanguageProvider.class.getName(), Unguarded.class.getName());
        return new URLClassLoader(
                new URL[] {services.toUri().toURL()}, getClass().getClassLoader());
    }

    private static List<ProcessHandle> workersOf(ProcessHandle host) {
        return host.children()
                // Windows shows a process's program, but not its arguments.
                .filter(child -> child.info().commandLine().orElse("").contains(ParseWorker.class.getName())
                        || child.info().command().orElse("").endsWith("java.exe"))
                .toList();
    }

    private static List<String> skipped(RepoGraph graph) {
        return graph.summary().skipped().stream()
                .map(file -> file.path() + ": " + file.reason())
                .toList();
    }

    @Test
    void aFileThatCrashesItsGrammarIsSkippedAndStaysSearchable() throws IOException {
        new Repo(root).write("a.unguarded", FATAL).write("b.unguarded", "greet() { echo; }\n");

        try (URLClassLoader loader = withUnguarded();
                RepoGraph graph = RepoGraph.open(
                        root, RepoOptions.defaults().classLoader(loader).parseInWorker())) {
            assertThat(skipped(graph)).containsExactly("a.unguarded: not parsed: the parser crashed");
            assertThat(graph.search("wombat").items()).extracting(Hit::path).containsExactly("a.unguarded");
            assertThat(Repo.places(graph, "greet")).containsExactly("b.unguarded:1");
            assertThat(workersOf(ProcessHandle.current())).hasSize(1);
        }
        assertThat(workersOf(ProcessHandle.current())).isEmpty();
    }

    @Test
    void aWorkerGivesTheFactsOfAnInProcessParse() throws IOException {
        Map<String, String> texts = Map.of(
                "java", "/** 😀 */ class Größe { int half( { f(); }\n void g() { half(); } }",
                "javascript", "/** @param {Cache} c */ function f(c) { c.put('\0') }",
                "kotlin", "fun f() = \"${g()}\"\n",
                "python", "",
                "ruby", "def f\n  g <<~TEXT\n    a\n  TEXT\nend\n",
                "unguarded", "greet() { echo; }\n");

        try (URLClassLoader loader = withUnguarded();
                WorkerPool pool = new WorkerPool(WorkerPool.DEFAULT_MAX_MIB);
                FactReader here = Languages.load(loader).newReader();
                FactReader there = Languages.load(loader, pool).newReader()) {
            texts.forEach((language, text) -> {
                FileFacts facts = here.read(language, text.getBytes(UTF_8));
                assertThat(facts.definitions().isEmpty()).isEqualTo(text.isEmpty());
                assertThat(there.read(language, text.getBytes(UTF_8))).isEqualTo(facts);
            });
        }
    }

    /** The tree is native memory, and the worker's Java heap stays almost empty. */
    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Elsewhere the cap counts growth, and this file needs less")
    void aFileThatPassesTheMemoryCapIsSkippedUntilTheCapIsRaised() {
        // The blank lines raise the time limit. The braces put the items too deep to be copied, which saves time.
        String table = "int t[] = " + "{".repeat(400) + ("1,".repeat(100) + "\n").repeat(2500) + "}".repeat(400) + ";"
                + "\n".repeat(1_500_000);
        new Repo(root).write("table.c", "void lookup() {}\n" + table);
        RepoOptions options = RepoOptions.defaults();

        assertThat(RepoGraph.index(root, options.parseInWorker(128)).skipped())
                .singleElement()
                .satisfies(file -> assertThat(file.reason()).endsWith("the parser passed its memory cap of 128 MiB"));
        try (RepoGraph graph = RepoGraph.open(root, options.parseInWorker())) {
            assertThat(Repo.places(graph, "lookup")).containsExactly("table.c:1");
        }
        assertThatThrownBy(() -> options.parseInWorker(127)).hasMessage("maxMemoryMib is 127; expected at least 128");
    }

    @Test
    void aWorkerThatHangsIsReplaced() {
        try (WorkerPool pool = new WorkerPool(WorkerPool.DEFAULT_MAX_MIB)) {
            Parser parser = pool.newParser();
            Grammar kotlin = Grammar.bundled("kotlin");

            assertThatThrownBy(() -> parser.parse(kotlin, ENDLESS, Duration.ofMillis(400)))
                    .hasMessage("the parser hung for 1 s");
            assertThat(parser.parse(kotlin, "class A".getBytes(UTF_8), Duration.ofMinutes(1))
                            .root()
                            .first()
                            .type())
                    .isEqualTo("class_declaration");
        }
    }

    @Test
    void aWorkerThatIsKilledBetweenFilesCostsNoFile() {
        Repo repo = new Repo(root).write("A.java", "class A {}");
        try (RepoGraph graph = RepoGraph.open(root, RepoOptions.defaults().parseInWorker())) {
            assertThat(workersOf(ProcessHandle.current())).singleElement().matches(ProcessHandle::destroyForcibly);
            repo.write("B.java", "class B {}");

            assertThat(graph.refresh().skipped()).isEmpty();
            assertThat(Repo.places(graph, "B")).containsExactly("B.java:1");
        }
    }

    /** Prints the process id of its worker, and then keeps that worker busy. */
    public static final class Host {
        public static void main(String[] arguments) {
            Parser parser = new WorkerPool(WorkerPool.DEFAULT_MAX_MIB).newParser();
            parser.parse(Grammar.bundled("kotlin"), new byte[0], Duration.ofHours(1));
            System.out.println(workersOf(ProcessHandle.current()).get(0).pid());
            parser.parse(Grammar.bundled("kotlin"), ENDLESS, Duration.ofHours(1));
        }
    }

    @Test
    void aBusyWorkerEndsWhenItsHostIsKilledAndLeavesNoFile() throws Exception {
        ProcessBuilder command = Repo.java(Host.class);
        command.command().add(1, "-Djava.io.tmpdir=" + root);
        Process host = command.start();
        try {
            ProcessHandle worker = ProcessHandle.of(
                            Long.parseLong(host.inputReader().readLine()))
                    .orElseThrow();
            assertThat(host.waitFor(500, TimeUnit.MILLISECONDS)).isFalse();
            host.destroyForcibly();

            // A process that has ended but has not been reaped has no command.
            for (int i = 0; i < 400 && worker.info().command().isPresent(); i++) {
                Thread.sleep(50);
            }
            assertThat(worker.info().command()).isEmpty();
            assumeFalse(OS.WINDOWS.isCurrentOs(), "A loaded library cannot be deleted there");
            assertThat(root).isEmptyDirectory();
        } finally {
            host.destroyForcibly();
        }
    }
}
