package dev.tandem.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.internal.files.Folders;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.Script;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A new user's machine: an empty home, the unpacked zip on the PATH, a small project under git, and a loopback server
 * in place of the model's API. Nothing else of the real environment gets in.
 */
public final class Machine implements AutoCloseable {
    public static final String ANSWER = "All is well.";
    public static final String VERSION = System.getProperty("tandem.version");

    /** Shared, so that the launcher makes its class-data archive once. */
    private static final Path UNPACKED = Checkout.MODULE.resolve("target/unpacked");

    private static Path engine;

    public final Path home;
    public final Path project;
    public final Path bin;
    public final Map<String, String> environment = new HashMap<>();
    public final ModelServer model;

    public Machine(Path scratch) throws IOException, InterruptedException {
        this(scratch, request -> Reply.text(ANSWER));
    }

    public Machine(Path scratch, Script replies) throws IOException, InterruptedException {
        home = scratch.toRealPath();
        bin = Files.createDirectory(home.resolve("bin"));
        project = Shop.create(home.resolve("my-project"));
        Files.createSymbolicLink(bin.resolve("tandem-engine"), engine().resolve("bin/tandem-engine"));
        Files.createSymbolicLink(bin.resolve("git"), onPath("git"));
        Files.writeString(home.resolve(".curlrc"), "fail-with-body\n");
        model = ModelServer.start(replies);
        environment.put("HOME", home.toString());
        environment.put("XDG_DATA_HOME", home.resolve(".local/share").toString());
        environment.put("PATH", bin + ":/usr/bin:/bin");
        environment.put("TANDEM_JAVA_HOME", System.getProperty("java.home"));
        environment.put("TANDEM_ENGINE_PORT", "0");
        environment.put("ANTHROPIC_BASE_URL", model.baseUrl(Api.MESSAGES).toString());
        environment.put("ANTHROPIC_API_KEY", "loopback");
    }

    /** The folder that the zip holds. */
    public static synchronized Path engine() throws IOException {
        if (engine == null) {
            Checkout.delete(UNPACKED);
            engine = unzip(UNPACKED);
        }
        return engine;
    }

    private static Path zip() {
        return Checkout.ROOT.resolve("tandem-engine/target/tandem-engine-" + VERSION + "-bin.zip");
    }

    /** Unpacks the zip with its permissions, and gives the one folder that it holds. */
    public static Path unzip(Path into) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(zip(), Map.of("enablePosixFileAttributes", true))) {
            for (Path entry : Checkout.files(zip.getPath("/"))) {
                Path file = into.resolve(entry.toString().substring(1));
                Files.createDirectories(file.getParent());
                Files.copy(entry, file);
                if (Folders.isPosix(file)) {
                    Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(entry));
                }
            }
        }
        return into.resolve("tandem-engine-" + VERSION);
    }

    private static Path onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on the PATH"));
    }

    /** Puts the tests' own Claude Code first on the PATH. It talks to the loopback server alone. */
    public void installClaudeCode() throws IOException {
        String installed = System.getenv("TANDEM_CODING_CLIS");
        assertThat(installed)
                .as("TANDEM_CODING_CLIS; source .ci/install/coding-clis.sh")
                .isNotNull();
        Files.createSymbolicLink(
                bin.resolve("claude"),
                Path.of(installed, "node_modules/.bin/claude").toRealPath());
        List.of("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER")
                .forEach(name -> environment.put(name, "1"));
    }

    /** Runs a script in the project, and gives its standard output. Any command that fails, fails the test. */
    public String run(String script) throws IOException, InterruptedException {
        try (Shell shell = start(script)) {
            return shell.awaitSuccess();
        }
    }

    public Shell start(String script) throws IOException {
        return new Shell(script, project, environment, Files.createTempDirectory(home, "shell"));
    }

    /** A fleet's agents outlive the command that started them, so they are stopped. */
    @Override
    public void close() throws IOException, InterruptedException {
        try {
            if (Files.isDirectory(home.resolve(".local/share/tandem-java/fleet/agents"))) {
                run("for agent in ~/.local/share/tandem-java/fleet/agents/*; do"
                        + " tandem-engine fleet stop \"${agent##*/}\"; done");
            }
        } finally {
            model.close();
            // JUnit would warn of each link that leads out of its folder.
            Checkout.delete(bin);
        }
    }
}
