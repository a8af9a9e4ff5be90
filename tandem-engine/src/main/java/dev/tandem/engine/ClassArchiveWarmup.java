package dev.tandem.engine;

import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
    private static final Map<String, String> FILES = Map.ofEntries(
            Map.entry("README.md", "# Cache\nCall `resize` — it drops expired entries.\n"),
            Map.entry("settings.yaml", "cache:\n  size: 1\n  password: none\n"),
            Map.entry("pyproject.toml", "[project]\nname = 'shop'\n"),
            Map.entry("package.json", "{\"name\": \"shop\", \"workspaces\": [\"*\"], \"exports\": \"./cache.ts\"}"),
            Map.entry("tsconfig.json", "{\"compilerOptions\": {\"paths\": {\"@/*\": [\"./*\"]}}}"),
            Map.entry("pom.xml", "<project><groupId>shop</groupId><artifactId>shop</artifactId></project>"),
            Map.entry("go.mod", "module shop\n"),
            Map.entry("shop/Cache.java", """
                    package shop;
                    import java.util.*;
                    class Cache<K> extends ArrayList<K> implements Runnable {
                      int resize(Map<K, String> entries) {
                        entries.values().stream().map(String::trim).forEach(expired -> run());
                        return new Cache<K>().size() + 1;
                      }
                      @Override public void run() {}
                    }
                    """),
            Map.entry("shop/CacheTest.java", "package shop; class CacheTest { int a = new Cache<>().resize(null); }"),
            Map.entry("shop/cache.py", """
                    import os
                    class Cache(dict):
                        def resize(self, entries: list):
                            return [self.resize(expired) for expired in entries]
                    """),
            Map.entry("tests/test_cache.py", "from shop.cache import Cache\ndef test_it(): Cache().resize([])\n"),
            Map.entry("cache.ts", """
                    import { join } from 'node:path'
                    export class Cache<K> { resize(entries: K[]) { entries.map((expired) => this.resize([expired])) } }
                    """),
            Map.entry("cache.spec.js", "import { Cache } from '@/cache'\nimport 'shop'\nnew Cache().resize([])\n"),
            Map.entry("cache.go", "package shop\ntype Cache struct{}\nfunc (c Cache) resize() { c.resize() }\n"),
            Map.entry("cache.rs", "struct Cache;\nimpl Cache { fn resize(&self) { self.resize() } }\n"));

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
        Files.createDirectories(repo.resolve("shop"));
        Files.createDirectories(repo.resolve("tests"));
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.writeString(repo.resolve(file.getKey()), file.getValue());
        }
        git(repo, "init", "--template=");
        // The first commit is no part of a history, so there are two.
        for (String paths : List.of("*.md", ".")) {
            git(repo, "add", paths);
            git(repo, "-c", "user.name=Tandem", "-c", "user.email=", "commit", "--message=Resize the cache");
        }
        StringWriter errors = new StringWriter();
        for (List<String> command : List.of(
                List.of("symbol", "Cache"),
                List.of("index"),
                List.of("bundle", TASK),
                List.of("bundle", "--json", TASK),
                List.of("search", "expired"),
                List.of("source", "Cache.java:resize"),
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
