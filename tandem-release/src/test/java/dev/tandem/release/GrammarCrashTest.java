package dev.tandem.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.engine.Main;
import dev.tandem.repograph.spi.LanguageProvider;
import dev.tandem.repograph.spi.Outline;
import dev.tandem.repograph.spi.SyntaxNode;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine, on a repository with a file that aborts the process inside its grammar. */
class GrammarCrashTest {
    private static final String SKIPPED = "fatal.unguarded: not parsed: the parser crashed";

    @TempDir
    Path folder;

    /** A language whose grammar has no guard. */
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
        public void read(SyntaxNode root, Outline outline) {}
    }

    @BeforeEach
    void makeRepository() throws IOException {
        Path services = Files.createDirectories(folder.resolve("plugin/META-INF/services"));
        Files.writeString(services.resolve(LanguageProvider.class.getName()), Unguarded.class.getName());
        Path repo = Files.createDirectory(folder.resolve("repo"));
        Files.writeString(repo.resolve("Innocent.java"), "class Innocent {}\n");
        // The scanner's saved state just overflows its buffer.
        Files.writeString(repo.resolve("fatal.unguarded"), "cat <<" + "A".repeat(1014) + "\na\nb\nc\n");
    }

    private Process engine(String... arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + folder.resolve("plugin"),
                Main.class.getName()));
        line.addAll(List.of(arguments));
        line.addAll(List.of("--repo", "repo", "--cache-dir", "cache"));
        return new ProcessBuilder(line)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private String output(String... arguments) throws IOException, InterruptedException {
        Process engine = engine(arguments);
        String output = new String(engine.getInputStream().readAllBytes(), UTF_8);
        assertThat(engine.waitFor()).isZero();
        return output;
    }

    @Test
    void afterOneCrashEveryCommandParsesInAWorker() throws Exception {
        assertThat(engine("symbol", "Innocent").waitFor()).isGreaterThan(2);

        assertThat(output("symbol", "Innocent")).contains("Innocent.java");
        assertThat(output("index")).contains(SKIPPED);
    }

    @Test
    void aCommandThatEndsWellLeavesNoMarker() throws Exception {
        Files.delete(folder.resolve("repo/fatal.unguarded"));

        assertThat(output("symbol", "Innocent")).contains("Innocent.java");
        assertThat(folder.resolve("cache")).isEmptyDirectory();
    }

    @Test
    void aFlagAvoidsTheFirstCrash() throws Exception {
        assertThat(output("index", "--parse-in-worker")).contains(SKIPPED);
    }

    @Test
    void theMcpServerNeverCrashes() throws Exception {
        Process server = engine("mcp");
        try (Writer in = server.outputWriter(UTF_8);
                BufferedReader out = server.inputReader(UTF_8)) {
            in.append("""
                    {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18",\
                    "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
                    """).flush();
            out.readLine();
            in.append("""
                    {"jsonrpc":"2.0","method":"notifications/initialized"}
                    {"jsonrpc":"2.0","id":2,"method":"tools/call",\
                    "params":{"name":"repo_symbol","arguments":{"query":"Innocent"}}}
                    """).flush();

            assertThat(out.readLine()).contains("Innocent.java");
        } finally {
            server.destroyForcibly().waitFor();
        }
    }
}
