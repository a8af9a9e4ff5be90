package dev.tandem.engine.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.internal.files.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;

/** A scratch home with a small project, and a PATH that holds only what a test puts there. */
public final class Sandbox {
    public static final Duration PATIENCE = Duration.ofSeconds(90);
    public static final String TASK = "Cache keeps expired entries after resize";
    public static final String CACHE = "src/main/java/shop/Cache.java";

    /** Plays Claude Code: it asks before it writes if told "to ask", and waits for an interrupt if told "to wait". */
    private static final String CLAUDE = """
            #!/bin/sh
            say() { echo "$1" | tr "'" '"'; }
            while read -r line; do
              say "{'type':'system','subtype':'init','session_id':'s1','model':'m'}"
              case $line in
                *'to wait"'*) say "{'type':'assistant','message':{'content':[{'type':'text','text':'Waiting'}]}}"; read -r interrupt;;
                *'to ask"'*) say "{'type':'control_request','request_id':'r1','request':{'subtype':'can_use_tool','tool_name':'Bash','input':{'command':'make'}}}"
                  read -r answer; echo "made$TANDEM_API_TOKEN" > made.txt;;
              esac
              say "{'type':'assistant','message':{'content':[{'type':'text','text':'<i>Fine</i>'}],'usage':{'input_tokens':500}}}"
              say "{'type':'result','result':'<i>Fine</i>','total_cost_usd':0.25,'modelUsage':{'m':{'contextWindow':2000}}}"
            done
            """;

    public final Path home;
    public final Path project;
    public final Map<String, String> environment = new HashMap<>();
    private final Path bin;

    public Sandbox(Path scratch) throws IOException, InterruptedException {
        home = scratch.toRealPath();
        project = home.resolve("project");
        bin = Files.createDirectories(home.resolve("bin"));
        Path tools = OS.WINDOWS.isCurrentOs() ? find("git").getParent() : withScripts("git", "sh", "bash", "env", "tr");
        environment.putAll(Map.of("HOME", home.toString(), "PATH", tools.toString(), "LC_ALL", "C.UTF-8"));
        write(".gitignore", ".tandem/\nbuild/\n");
        write(CACHE, """
                package shop;

                public class Cache {
                    private final Clock clock = new Clock();

                    /** Drops expired entries <img src=x onerror=alert(1)> on resize. */
                    public void resize(int entries) {
                        clock.now();
                    }
                }
                """);
        write("src/main/java/shop/Clock.java", "package shop;\n\nclass Clock {\n    long now() { return 0; }\n}\n");
        write(
                "src/main/java/shop/Store.java",
                "package shop;\n\nclass Store {\n    void grow(Cache cache) { cache.resize(9); }\n}\n");
        write(
                "src/test/java/shop/CacheTest.java",
                "package shop;\n\nclass CacheTest {\n    void shrinks() { new Cache().resize(1); }\n}\n");
        run(List.of(find("git").toString(), "init", "-q"));
    }

    private Path withScripts(String... programs) throws IOException {
        for (String program : programs) {
            install(program);
        }
        return bin;
    }

    /** Where the machine has an ordinary program. */
    public static Path find(String program) {
        return Programs.installed().find(program).orElseThrow(() -> new AssertionError(program + " is not installed"));
    }

    /** The folder that a script in {@code .ci/install} has exported. */
    public static Path installed(String variable) {
        assertThat(System.getenv(variable))
                .as("%s; source the scripts in .ci/install", variable)
                .isNotNull();
        return Path.of(System.getenv(variable));
    }

    public void install(String program) throws IOException {
        script(program, "#!/bin/sh\nexec '%s' \"$@\"\n".formatted(find(program)));
    }

    public void installFakeClaude() throws IOException {
        script("claude", CLAUDE);
    }

    private void script(String name, String text) throws IOException {
        assertThat(Files.writeString(bin.resolve(name), text).toFile().setExecutable(true))
                .isTrue();
    }

    public Path write(String path, String text) throws IOException {
        Files.createDirectories(project.resolve(path).getParent());
        return Files.writeString(project.resolve(path), text);
    }

    /** The command line of the engine under test. */
    public static List<String> engine(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                "dev.tandem.engine.Main"));
        command.addAll(List.of(arguments));
        return command;
    }

    public ProcessBuilder process(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(project.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder;
    }

    /** Runs a command that must succeed, and gives its standard output. */
    public String run(List<String> command) throws IOException, InterruptedException {
        return run(command, "");
    }

    public String run(List<String> command, String input) throws IOException, InterruptedException {
        Path in = Files.writeString(Files.createTempFile(home, "in", ""), input);
        Path out = Files.createTempFile(home, "out", "");
        Path err = Files.createTempFile(home, "err", "");
        Process process = process(command)
                .redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            boolean ended = process.waitFor(2 * PATIENCE.toSeconds(), TimeUnit.SECONDS);
            assertThat(ended && process.exitValue() == 0)
                    .as("%s%n%s", Files.readString(err), Files.readString(out))
                    .isTrue();
            return Files.readString(out);
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    /** Runs one of this package's scripts beside the clients from npm. */
    public String node(String script, List<String> arguments) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(home, "node");
        Files.createSymbolicLink(
                folder.resolve("node_modules"), installed("TANDEM_NPM_CLIENTS").resolve("node_modules"));
        try (InputStream text = Sandbox.class.getResourceAsStream(script)) {
            Files.copy(text, folder.resolve(script));
        }
        String output = run(Stream.concat(
                        Stream.of(
                                find("node").toString(), folder.resolve(script).toString()),
                        arguments.stream())
                .toList());
        Files.delete(folder.resolve("node_modules"));
        return output;
    }

    public static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            assertThat(deadline - System.nanoTime())
                    .as("the time left to wait for %s", what)
                    .isPositive();
            Thread.sleep(25);
        }
    }
}
