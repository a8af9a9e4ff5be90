package dev.tandem.repograph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.repograph.internal.language.Fixture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A folder for a test to fill, in which a line {@code //- path} starts each file. */
public record Repo(Path root) {
    public static final String SHOP = """
            //- src/main/java/co/Cache.java
            package co;

            import java.util.HashMap;
            import java.util.Map;

            public class Cache {
                private final Map<String, Long> deadlines = new HashMap<>();

                public void put(String key, long deadline) {
                    deadlines.put(key, deadline);
                }

                /** Drops expired entries. */
                public void resize(int capacity) {
                    if (deadlines.size() > capacity) {
                        deadlines.values().removeIf(deadline -> deadline < Clock.now());
                    }
                }
            }
            //- src/main/java/co/Clock.java
            package co;

            class Clock {
                static long now() {
                    return System.nanoTime();
                }
            }
            //- src/main/java/co/web/Shop.java
            package co.web;

            import co.Cache;

            public class Shop {
                private final Cache carts = new Cache();

                public void open() {
                    carts.put("cart", 1);
                }

                public void shrink() {
                    carts.resize(1);
                }
            }
            //- src/test/java/co/CacheTest.java
            package co;

            class CacheTest {
                void dropsExpiredEntriesAfterResize() {
                    new Cache().resize(0);
                }
            }
            //- src/test/java/co/web/ShopTest.java
            package co.web;

            class ShopTest {
                void opens() {
                    new Shop().open();
                }
            }
            //- docs/caching.md
            # Caching
            The `Cache` drops expired entries after a resize.
            //- config/app.yaml
            cache:
              capacity: 10
            """;

    public static Repo plain(Path root, String project) {
        return new Repo(root).write(project);
    }

    public static Repo committed(Path root, String project) {
        return plain(root, project).git("init", "-q").commit("Start");
    }

    public Repo write(String project) {
        Fixture.files(project).forEach((path, text) -> write(path, text.getBytes(UTF_8)));
        return this;
    }

    public Repo write(String path, String text) {
        return write(path, text.getBytes(UTF_8));
    }

    public Repo write(String path, byte[] content) {
        try {
            Files.createDirectories(path(path).getParent());
            Files.write(path(path), content);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Repo replace(String path, String old, String replacement) throws IOException {
        return write(path, Files.readString(path(path)).replace(old, replacement));
    }

    public Path path(String relative) {
        return FileNames.resolve(root, relative);
    }

    public Repo commit(String message) {
        return git("add", "-A").git("commit", "-q", "--allow-empty", "-m", message);
    }

    public Repo git(String... arguments) {
        ask(arguments);
        return this;
    }

    public String ask(String... arguments) {
        List<String> command = new ArrayList<>(
                List.of("git", "-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "commit.gpgsign=false"));
        command.addAll(List.of(arguments));
        return run(new ProcessBuilder(command));
    }

    /** What the program prints, once it has succeeded. */
    public String run(ProcessBuilder program) {
        try {
            Process process =
                    program.directory(root.toFile()).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
            return output;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Another JVM with this one's class path. */
    public static ProcessBuilder java(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    public RepoGraph open() {
        return RepoGraph.open(root);
    }

    public RepoGraph openPinned() {
        return RepoGraph.open(root, RepoOptions.defaults().pinned());
    }

    /** Where the graph defines exactly this name, each as {@code path:line}. */
    public static List<String> places(RepoGraph graph, String name) {
        return graph.symbol(name).items().stream()
                .filter(symbol -> symbol.name().equals(name))
                .map(symbol -> symbol.path() + ":" + symbol.line())
                .toList();
    }

    public static List<String> paths(Results<AffectedFile> files) {
        return files.items().stream().map(AffectedFile::path).toList();
    }
}
