import java.net.URL;
import java.net.URLClassLoader;

class GraphScenes {
    @TempDir
    Path folder;

    @Test
    void theWayIn() throws Exception {
        // README.md java 1
        assertThat(Path.of(".tandem")).isNotEmptyDirectory();
    }

    @Test
    void queries() throws Exception {
        Path root = folder.resolve("shop");
        assertThat(new ProcessBuilder("git", "clone", "--quiet", ".", root.toString()).start().waitFor()).isZero();
        String task = "Explain how retries work";
        ToIntFunction<String> countTokens = TokenCounters.cautious()::count;
        // docs/reference/repo-graph.md java 1
        assertThat(root.resolve(".tandem")).isNotEmptyDirectory();
    }

    @Test
    void aHostsLanguage() throws Exception {
        Path services = Files.createDirectories(folder.resolve("jar/META-INF/services"));
        Files.writeString(services.resolve(LanguageProvider.class.getName()), "Bash");
        Path root = Files.createDirectory(folder.resolve("scripts"));
        Files.writeString(root.resolve("lib.sh"), "greet() { echo hello; }\n");
        Files.writeString(root.resolve("main.sh"), "source lib.sh\ngreet\n");

        try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.resolve("jar").toUri().toURL()});
                RepoGraph graph = RepoGraph.open(root, RepoOptions.defaults().classLoader(loader))) {
            assertThat(graph.neighbors("main.sh").items())
                    .map(neighbor -> neighbor.edge().relation() + " " + neighbor.edge().targetFile().orElse(""))
                    .contains("IMPORTS lib.sh", "CALLS lib.sh");
        }
    }
}
