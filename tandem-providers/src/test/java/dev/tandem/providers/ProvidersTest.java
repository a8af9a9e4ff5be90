package dev.tandem.providers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.run.Tandem;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds providers' jars outside the checkout, with the JDK's own tools. */
@Timeout(120)
class ProvidersTest {
    private static final String PROVIDER = """
            package acme;
            import dev.tandem.core.message.Message;
            import dev.tandem.core.model.*;
            import dev.tandem.providers.*;
            public class NAME implements ModelProvider {
                public String id() { return ID; }
                public Model create(Settings s) { return (request, listener) -> ModelResponse.of(Message.assistant("from acme")); }
                public static void main(String[] args) throws Exception {
                    try (var tandem = dev.tandem.core.run.Tandem.builder(Providers.discover().model("acme", "m"))
                            .workspace(java.nio.file.Path.of(".")).build()) {
                        System.out.println(tandem.run("Hi") + " " + tandem.execute("grep", "{\\"pattern\\":\\"^module.a\\"}")
                                + " " + Providers.discover().ids(ModelProvider.class) + " " + Providers.class.getModule().getName());
                    }
                }
            }
            """;

    /** What a host gets with tandem-providers and tandem-context. LangChain4j, being optional, is not among it. */
    private static final String LIBRARIES = Arrays.stream(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(
                    entry -> entry.replace('\\', '/')
                            .matches(
                                    ".*/tandem-(core|context|providers)/target/(classes|[^/]*\\.jar)"
                                            + "|.*/(jackson-(core|databind|annotations|dataformat-yaml)|snakeyaml|jspecify|json-schema(?!-validator)|juniversalchardet|re2j|caffeine|jtokkit)-[^/]*\\.jar"))
            .collect(Collectors.joining(File.pathSeparator));

    @TempDir
    static Path folder;

    private static Path good;
    private static Path troubled;

    @BeforeAll
    static void buildJars() throws IOException {
        good = jar(
                "good",
                Map.of("Acme", "\"acme\""),
                "module acme { requires dev.tandem.providers; provides dev.tandem.providers.ModelProvider with acme.Acme; }");
        troubled = jar(
                "troubled",
                Map.of("Twin", "\"OpenAI\"", "Broken", "\"\" + 1 / \"\".length()"),
                "module troubled { requires dev.tandem.providers; }");
    }

    private static Path jar(String name, Map<String, String> idsByClass, String module) throws IOException {
        Path sources = Files.createDirectories(folder.resolve(name));
        Path classes = sources.resolve("classes");
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none",
                "-p",
                LIBRARIES,
                "-d",
                classes.toString(),
                Files.writeString(sources.resolve("module-info.java"), module).toString()));
        for (var entry : idsByClass.entrySet()) {
            arguments.add(Files.writeString(
                            sources.resolve(entry.getKey() + ".java"),
                            PROVIDER.replace("NAME", entry.getKey()).replace("ID", entry.getValue()))
                    .toString());
        }
        tool("javac", arguments.toArray(String[]::new));
        Files.write(
                Files.createDirectories(classes.resolve("META-INF/services")).resolve(ModelProvider.class.getName()),
                idsByClass.keySet().stream().map(type -> "acme." + type).toList());
        Path jar = folder.resolve(name + ".jar");
        tool("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
        return jar;
    }

    private static void tool(String name, String... arguments) {
        StringWriter output = new StringWriter();
        assertThat(ToolProvider.findFirst(name)
                        .orElseThrow()
                        .run(new PrintWriter(output), new PrintWriter(output), arguments))
                .as("%s", output)
                .isZero();
    }

    private static URLClassLoader loader(Path... jars) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path jar : jars) {
            urls.add(jar.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), Providers.class.getClassLoader());
    }

    @ParameterizedTest
    @CsvSource({"-cp, -Dunused, acme.Acme, null", "-p, -m, acme/acme.Acme, dev.tandem.providers"})
    void findsAProvidersJarOnEitherPath(String pathOption, String mainOption, String main, String module)
            throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        pathOption,
                        good + File.pathSeparator + LIBRARIES,
                        mainOption,
                        main)
                .directory(folder.resolve("good").toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("from acme module-info.java:1:")
                .contains("[acme, anthropic, openai, openai-responses] " + module);
    }

    @Test
    void listsWhatItFoundWhenAnIdIsUnknownOrDoubled() throws Exception {
        try (URLClassLoader loader = loader(troubled)) {
            Providers providers = Providers.discover(loader);
            assertThatThrownBy(() -> providers.get(ModelProvider.class, "antropic"))
                    .hasMessageContaining("found [anthropic, openai, openai-responses]")
                    .hasMessageContaining("acme.Broken failed to load");
            assertThatThrownBy(() -> providers.get(ModelProvider.class, "openai"))
                    .hasMessageContaining("acme.Twin")
                    .hasMessageContaining("ChatProvider");
            assertThat(providers.get(ModelProvider.class, "Anthropic").id()).isEqualTo("anthropic");
        }
    }

    @Test
    void doesNotDependOnTheContextClassLoader() throws Exception {
        try (URLClassLoader loader = loader(good)) {
            FutureTask<List<List<String>>> found = new FutureTask<>(() -> {
                Tandem.builder(ScriptedModel.of()).build().close();
                return List.of(
                        Providers.discover().ids(ModelProvider.class),
                        Providers.discover(loader).ids(ModelProvider.class));
            });
            Thread plugin = new Thread(found);
            plugin.setContextClassLoader(ClassLoader.getPlatformClassLoader());
            plugin.start();
            assertThat(found.get().get(0)).contains("anthropic").doesNotContain("acme");
            assertThat(found.get().get(1)).contains("anthropic", "acme");
        }
    }
}
