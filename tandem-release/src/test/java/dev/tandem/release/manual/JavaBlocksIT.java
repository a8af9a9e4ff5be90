package dev.tandem.release.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.release.Checkout;
import dev.tandem.release.Machine;
import dev.tandem.testkit.model.Api;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs every Java block. A scene, in the resource folder {@code scenes}, is a JUnit test with holes such as
 * {@code // docs/reference/fleet.md java 2}: it declares what the block takes for granted, and checks what the block did. The
 * filled scenes run in a JVM of their own, since blocks read the working directory and the environment.
 */
class JavaBlocksIT {
    private static final Path SCENES = Checkout.RESOURCES.resolve("scenes");
    private static final Path POSTGRES =
            Checkout.ROOT.resolve("tandem-providers/src/test/java/dev/tandem/providers/postgresql/Postgres.java");

    /** Its test needs that server too, so it is among the scenes. */
    private static final Path TICKET_SERVICE =
            Checkout.ROOT.resolve("tandem-examples/src/main/java/dev/tandem/examples/run/TicketService.java");

    /** The block that shows a local model server is pointed at the test's own. */
    private static final String LOCAL_MODEL = "http://localhost:11434/v1";

    @TempDir
    Path scratch;

    @Test
    void everyBlockHasAScene() throws IOException {
        List<String> holes = new ArrayList<>(Block.holesIn(SCENES, ".java"));
        holes.addAll(Block.holesIn(Block.FRAMEWORKS, ".java"));

        assertThat(holes)
                .as("the holes in %s; a new block needs one", Checkout.ROOT.relativize(SCENES))
                .containsExactlyInAnyOrderElementsOf(Block.all().stream()
                        .filter(Block::isJava)
                        .map(Block::name)
                        .toList());
    }

    @Test
    void blocksRun() throws Exception {
        try (Machine machine = new Machine(scratch)) {
            play(machine, "!external");
        }
    }

    @Test
    @Tag("external")
    void blocksThatNeedPostgresqlOrACodingCliRun() throws Exception {
        try (Machine machine = new Machine(scratch)) {
            machine.installClaudeCode();
            Optional.ofNullable(System.getenv("TANDEM_POSTGRESQL_BIN"))
                    .ifPresent(folder -> machine.environment.put("TANDEM_POSTGRESQL_BIN", folder));
            play(machine, "external");
        }
    }

    private static void play(Machine machine, String tags) throws Exception {
        Path classes = compile(machine);
        machine.environment.put("CLASSPATH", classes + ":" + System.getProperty("java.class.path"));

        String report = machine.run("exec \"$TANDEM_JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
                + " --enable-native-access=ALL-UNNAMED %s '%s' '%s'".formatted(Stage.class.getName(), classes, tags));

        assertThat(report).containsPattern("[1-9]\\d* scenes passed");
    }

    private static Path compile(Machine machine) throws IOException {
        Path folder = Files.createDirectory(machine.home.resolve("scenes"));
        String imports = Files.readString(SCENES.resolve("imports.txt")).replace('\n', ' ');
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "--release", "17", "-encoding", "UTF-8"));
        arguments.addAll(List.of("-cp", System.getProperty("java.class.path"), "-d", folder.toString()));
        arguments.addAll(List.of(POSTGRES.toString(), TICKET_SERVICE.toString()));
        for (Path scene : Checkout.files(SCENES)) {
            if (scene.toString().endsWith(".java")) {
                String filled = Block.HOLE
                        .matcher(Files.readString(scene))
                        .replaceAll(hole -> Matcher.quoteReplacement(
                                Block.named(hole.group(1)).text()))
                        .replace(
                                LOCAL_MODEL,
                                machine.model.baseUrl(Api.CHAT_COMPLETIONS).toString())
                        .replaceFirst("^(package .*;)?", "$0" + imports);
                arguments.add(Files.writeString(folder.resolve(scene.getFileName()), filled)
                        .toString());
            }
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
        return folder;
    }
}
