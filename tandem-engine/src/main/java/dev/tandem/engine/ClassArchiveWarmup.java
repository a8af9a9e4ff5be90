package dev.tandem.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Runs the common commands on a tiny repository. The launcher has the JVM record what they load, so that later starts
 * find those classes ready.
 */
public final class ClassArchiveWarmup {
    private static final String TASK = """
            `Cache.resize()` keeps expired entries
            See cache.py and https://example.org/1.
            ```
            at shop.Cache.resize(Cache.java:3)
              File "shop/cache.py", line 4, in resize
            ```
            """;

    private ClassArchiveWarmup() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("tandem-warmup");
        try {
            System.err.print(runCommands(folder.resolve("repo"), folder.resolve("cache")));
        } finally {
            Folders.deleteTree(folder);
        }
    }

    /** Gives what the commands printed as errors. */
    static String runCommands(Path repo, Path cache) throws IOException, InterruptedException {
        writeFiles(repo);
        git(repo, "init", "--template=");
        // The first commit is no part of a history. The last moves a file.
        for (String change : List.of("add *.md", "add .", "mv cache.rs shop")) {
            git(repo, change.split(" ", -1));
            git(repo, "-c", "user.name=Tandem", "-c", "user.email=", "commit", "--message=Resize the cache, #12");
        }
        StringWriter errors = new StringWriter();
        for (List<String> command : List.of(
                List.of("symbol", "Cache"),
                List.of("index"),
                List.of("bundle", TASK),
                List.of("bundle", "--json", "fix: a clock's store drops nothing"),
                List.of("search", "expired"),
                List.of("source", "cache.py:resize"),
                List.of("outline"),
                List.of("neighbors", "Cache.resize"),
                List.of("impact", "--since", "HEAD~"))) {
            Stream<String> places = Stream.of("--repo", repo.toString(), "--cache-dir", cache.toString());
            Main.run(
                    new PrintWriter(Writer.nullWriter()),
                    new PrintWriter(errors),
                    Stream.concat(command.stream(), places).toArray(String[]::new));
        }
        return errors.toString();
    }

    private static void writeFiles(Path repo) throws IOException {
        try (InputStream in =
                Objects.requireNonNull(ClassArchiveWarmup.class.getResourceAsStream("warmup-repository.txt"))) {
            List<String> sections = List.of(new String(in.readAllBytes(), UTF_8).split("(?m)^//- ", -1));
            for (String section : sections.subList(1, sections.size())) {
                String[] pathAndText = section.split("\\R", 2);
                Path file = repo.resolve(pathAndText[0]);
                Files.createDirectories(Folders.parent(file));
                Files.writeString(file, pathAndText[1]);
            }
        }
    }

    /** With none of the user's settings, which could name hooks or another repository. */
    private static void git(Path repo, String... arguments) throws InterruptedException {
        ProcessBuilder git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(repo.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        git.environment().keySet().retainAll(List.of("PATH"));
        git.environment().put("GIT_CONFIG_NOSYSTEM", "1");
        try {
            git.start().waitFor();
        } catch (IOException e) {
            System.err.println("Going on without git: " + e.getMessage());
        }
    }
}
