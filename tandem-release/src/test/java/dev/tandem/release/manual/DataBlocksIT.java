package dev.tandem.release.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.AgentClasses;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.fleet.AgentEvent;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.CliDriver;
import dev.tandem.core.fleet.CliOutput;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.TurnOutcome;
import dev.tandem.core.memory.FileMemoryStore;
import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.release.Checkout;
import dev.tandem.release.JsonShape;
import dev.tandem.release.Machine;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.SymbolQuery;
import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** Gives the product each file that the manual shows, and holds each output that it shows to the real one. */
class DataBlocksIT {
    /** Names the blocks that a test is given. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface Reads {
        String[] value();
    }

    private static final String SKILL = "---\ndescription: How it is done\n---\nStep by step.";

    @TempDir
    Path folder;

    private List<String> blocks;

    @BeforeEach
    void findBlocks(TestInfo test) {
        blocks = test.getTestMethod().map(method -> method.getAnnotation(Reads.class)).stream()
                .flatMap(reads -> Stream.of(reads.value()))
                .map(name -> Block.named(name).text())
                .toList();
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    @Test
    void everyBlockThatIsNeitherJavaNorShellIsRead() throws IOException {
        Stream<String> here = Stream.of(getClass().getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Reads.class))
                .flatMap(method -> Stream.of(method.getAnnotation(Reads.class).value()));
        Stream<String> elsewhere =
                Stream.concat(Stream.of("README.md markdown 1"), Block.holesIn(Block.FRAMEWORKS, ".yaml").stream());

        assertThat(Stream.concat(here, elsewhere))
                .as("the blocks that this class reads; a new block needs a test here")
                .containsExactlyInAnyOrderElementsOf(Block.all().stream()
                        .filter(block -> !block.isJava() && !block.isShell())
                        .map(Block::name)
                        .toList());
    }

    @Test
    @Reads("docs/reference/agents.md markdown 1")
    void anAgentFile() {
        Agents agents = Agents.builder().text("reviewer", blocks.get(0)).build();
        Agent reviewer = agents.primary("reviewer");

        assertThat(agents.problems()).isEmpty();
        assertThat(reviewer.prompt()).isEqualTo("You review code for bugs.");
        assertThat(reviewer.tools().orElseThrow()).contains("read").doesNotContain("write");
    }

    @Test
    @Reads("docs/reference/agents.md json 1")
    void theListOfAgents() throws Exception {
        try (Machine machine = new Machine(folder)) {
            write(machine.project.resolve(".tandem/agent/a.md"), "---\nmode: primry\n---\nHelp.");
            write(machine.project.resolve(".tandem/skills/release/SKILL.md"), SKILL);

            assertThat(JsonShape.of(machine.run("tandem-engine agents --json || test $? = 1")))
                    .containsAll(JsonShape.of(blocks.get(0)));
        }
    }

    @Test
    @Reads("docs/reference/fleet.md markdown 1")
    void aClassFile() throws IOException {
        write(folder.resolve(".tandem/classes/tester.md"), blocks.get(0));
        write(folder.resolve(".tandem/skills/junit/SKILL.md"), SKILL);

        AgentClasses classes = AgentClasses.load(folder);

        assertThat(classes.problems()).isEmpty();
        assertThat(classes.get("tester").model("claude")).contains("sonnet");
        assertThat(classes.get("tester").skills()).hasSize(1);
    }

    @Test
    @Reads("docs/reference/fleet.md markdown 2")
    void aDelegation() throws Exception {
        Path project = Files.createDirectory(folder.resolve("project"));
        try (Fleet fleet = Fleet.builder(folder.resolve("fleet"))
                .driver(new Reciter(folder))
                .program("reciter", Path.of("/bin/cat"))
                .outliveHost(false)
                .open()) {
            CliAgent boss = fleet.spawn(AgentSpec.of("Grace", "reciter", project));
            CliAgent worker =
                    fleet.spawn(AgentSpec.of("Ada", "reciter", project).withBoss(boss.id()));
            write(folder.resolve("Grace"), blocks.get(0).replace("k3x9pq", worker.id()));

            assertThat(boss.send("Go").await(Duration.ofMinutes(2))).isPresent();

            assertThat(boss.events().stream(0).filter(AgentEvent.Delegated.class::isInstance))
                    .map(event -> ((AgentEvent.Delegated) event).task())
                    .contains("Write the tests for the parser");
        }
    }

    /** Its agents answer with the file that bears their name. One without a file never answers. */
    private record Reciter(Path folder) implements CliDriver {
        @Override
        public String id() {
            return "reciter";
        }

        @Override
        public CliRun run(CliRequest request) {
            List<String> lines = new ArrayList<>();
            Path file = folder.resolve(request.agent().name());
            return new CliRun() {
                @Override
                public List<String> arguments() {
                    return Files.exists(file) ? List.of(file.toString()) : List.of();
                }

                @Override
                public boolean servesManyTurns() {
                    return !Files.exists(file);
                }

                @Override
                public void read(String line, CliOutput out) {
                    lines.add(line);
                }

                @Override
                public void ended(OptionalInt exitCode, String stderr, CliOutput out) {
                    out.turnEnded(TurnOutcome.COMPLETED, String.join("\n", lines), "");
                }
            };
        }
    }

    @Test
    @Reads("docs/reference/frameworks.md text 1")
    void aHostsFrameworkRules() throws IOException {
        write(folder.resolve("host/META-INF/tandem/frameworks.rules"), blocks.get(0));
        write(folder.resolve("repo/Crates.java"), """
                import io.micronaut.http.annotation.*;
                @Controller("/crates") class Crates { @Get("/{id}") String one(int id) { return ""; } }
                """);

        try (URLClassLoader host = new URLClassLoader(
                        new URL[] {folder.resolve("host").toUri().toURL()},
                        getClass().getClassLoader());
                RepoGraph graph = RepoGraph.open(
                        folder.resolve("repo"),
                        RepoOptions.defaults()
                                .cacheFolder(folder.resolve("cache"))
                                .classLoader(host))) {
            assertThat(graph.symbol(SymbolQuery.of("GET /crates/7").kind(SymbolKind.ROUTE))
                            .items())
                    .extracting(Symbol::name)
                    .containsExactly("GET /crates/{id}");
        }
    }

    @Test
    @Reads("docs/reference/mcp.md text 1")
    void answersOverMcp() throws Exception {
        write(folder.resolve("requests"), """
                {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18",\
                "capabilities":{},"clientInfo":{"name":"manual","version":"1"}}}
                {"jsonrpc":"2.0","method":"notifications/initialized"}
                {"jsonrpc":"2.0","id":2,"method":"tools/call",\
                "params":{"name":"repo_symbol","arguments":{"query":"Cache.resize"}}}
                {"jsonrpc":"2.0","id":3,"method":"tools/call",\
                "params":{"name":"repo_neighbors","arguments":{"node_or_path":"Cache.resize","direction":"out"}}}
                """);
        List<String> lines = new ArrayList<>();
        try (Machine machine = new Machine(folder)) {
            for (String answer :
                    machine.run("tandem-engine mcp < ~/requests").lines().toList()) {
                JsonNode text = new ObjectMapper().readTree(answer).at("/result/content/0/text");
                text.asText().lines().forEach(lines::add);
            }
        }

        assertThat(lines).containsAll(blocks.get(0).lines().toList());
    }

    @Test
    @Reads("docs/reference/memory.md json 1")
    void aMemoryLog() throws IOException {
        write(folder.resolve("storage/memory/project-79bbcfb551907d7dfbc801bfeceb7f51.jsonl"), blocks.get(0));

        assertThat(FileMemoryStore.open(folder).list(MemoryScope.project("shop")))
                .map(Memory::text)
                .containsExactly("Indent by two", "Deploy with Helm");
    }

    @Test
    @Reads({"docs/reference/sessions.md json 1", "docs/reference/sessions.md json 2"})
    void aSessionLogAndItsExport() throws IOException {
        write(folder.resolve("storage/session/s.jsonl"), blocks.get(0));
        StringBuilder export = new StringBuilder();

        FileSessionStore.open(folder).export("s", export);

        assertThat(export.toString().strip()).matches(Block.pattern(blocks.get(1)));
    }

    @Test
    @Reads("docs/guide/run-an-agent.md markdown 1")
    void theGuidesAgentFile() throws IOException {
        write(folder.resolve(".tandem/agents/reviewer.md"), blocks.get(0));

        Agents agents = Agents.builder().workspace(folder).build();

        assertThat(agents.problems()).isEmpty();
        assertThat(agents.primary("reviewer").tools().orElseThrow()).containsExactly("read", "grep", "repo.*");
    }

    /** {@code .ci/outside-project} builds that host. */
    @Test
    @Reads({"docs/guide/embed-the-graph.md xml 1", "docs/guide/run-an-agent.md xml 1"})
    void theDependencies() {
        assertThat(Checkout.ROOT.resolve(".ci/hosts/plain/pom.xml"))
                .content()
                .containsIgnoringWhitespaces(String.join("", blocks));
        assertThat(blocks).allMatch(block -> block.contains("<version>" + Machine.VERSION + "</version>"));
    }

    /** {@code .ci/frameworks/run} builds that host. */
    @Test
    @Reads("docs/reference/releasing.md xml 1")
    void theBom() {
        assertThat(Block.FRAMEWORKS.resolve("spring/pom.xml")).content().containsIgnoringWhitespaces(blocks.get(0));
    }
}
