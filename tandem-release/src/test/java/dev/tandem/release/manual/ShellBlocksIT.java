package dev.tandem.release.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.release.Checkout;
import dev.tandem.release.Machine;
import dev.tandem.release.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Types each page's commands in turn, on a new machine. Every one must succeed. */
class ShellBlocksIT {
    private static final String README = "README.md";
    private static final String FLEET = "docs/guide/run-a-fleet.md";
    private static final String SERVICE = "docs/reference/service.md";
    private static final String SERVICE_GUIDE = "docs/guide/serve.md";

    /** The manual's default. A test's server takes a free port. */
    private static final String USUAL_ADDRESS = "127.0.0.1:39731";

    private static final Map<String, List<String>> PRINTS = Map.of(
            "docs/reference/repo-tools.md", List.of("src/Cache.java", "server/retries.py", "test/CacheTest.java"),
            "docs/reference/running-agents.md", List.of(Machine.ANSWER));

    @TempDir
    Path scratch;

    static Stream<String> pages() {
        return Block.pages().stream()
                .filter(page -> !List.of(README, FLEET, SERVICE, SERVICE_GUIDE).contains(page))
                .filter(page -> !script(page, "sh").isEmpty()
                        || !script(page, "console").isEmpty());
    }

    private static String script(String page, String language) {
        return Block.on(page).stream()
                .filter(block -> block.language().equals(language))
                .flatMap(block -> Command.in(block).stream())
                .filter(command -> command.kind() == Command.Kind.RUN)
                .map(Command::script)
                .collect(joining("\n"));
    }

    @ParameterizedTest
    @MethodSource
    void pages(String page) throws Exception {
        try (Machine machine = new Machine(scratch)) {
            String output = machine.run(script(page, "console") + "\n" + script(page, "sh"));

            assertThat(output).isNotBlank();
            PRINTS.getOrDefault(page, List.of())
                    .forEach(text -> assertThat(output).contains(text));
        }
    }

    /** Lines move with every edit, so the bundle that is shown is held to its headings and its best file. */
    @Test
    void theReadmeAsksAboutThisRepository() throws Exception {
        String shown = Block.named(README + " markdown 1").text();
        List<String> files = Pattern.compile("`([\\w./-]+):\\d+")
                .matcher(shown)
                .results()
                .map(file -> file.group(1))
                .toList();
        try (Machine machine = new Machine(scratch)) {
            machine.environment.put("CHECKOUT", Checkout.ROOT.toString());

            String bundle = machine.run("cd \"$CHECKOUT\"\n" + script(README, "sh"));

            assertThat(bundle)
                    .containsSubsequence(
                            shown.lines().filter(line -> line.startsWith("#")).toList())
                    .contains(files.get(0));
            assertThat(files).allMatch(file -> Files.exists(Checkout.ROOT.resolve(file)));
        }
    }

    @Test
    @Tag("external")
    void theFleet() throws Exception {
        try (Machine machine = new Machine(scratch)) {
            machine.installClaudeCode();

            assertThat(machine.run(script(FLEET, "sh"))).containsSubsequence(Machine.ANSWER, "Ada");
        }
    }

    @Test
    @Tag("external")
    void theService() throws Exception {
        try (Machine machine = new Machine(scratch)) {
            machine.installClaudeCode();
            try (Shell server = machine.start(script(SERVICE_GUIDE, "console"))) {
                String address = server.awaitServer();
                String output =
                        server.output().replace(address, USUAL_ADDRESS).replace(machine.home.toString(), "/home/me");
                Block.named(SERVICE_GUIDE + " console 1")
                        .text()
                        .lines()
                        .filter(line -> !line.startsWith("$ "))
                        .forEach(line -> assertThat(output).containsPattern(Block.pattern(line)));

                assertThat(machine.run((script(SERVICE_GUIDE, "sh") + "\n" + script(SERVICE, "sh"))
                                .replace(USUAL_ADDRESS, address)))
                        .containsSubsequence("src/Cache.java", "\"Ada\"");
            }
        }
    }
}
