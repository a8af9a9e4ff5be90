package dev.tandem.engine.support;

import dev.tandem.core.tool.Tool;
import dev.tandem.providers.Providers;
import dev.tandem.providers.Settings;
import dev.tandem.providers.ToolProvider;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The providers that ship with the engine, and those in the jars that {@code TANDEM_JARS} names. */
public final class Plugins {
    private static final String VARIABLE = "TANDEM_JARS";

    /** One loader for the process, so that no jar's classes are there twice. */
    private static @Nullable Providers providers;

    private Plugins() {}

    public static synchronized Providers providers() {
        if (providers == null) {
            providers = Providers.discover(new URLClassLoader(
                    jars(System.getenv().getOrDefault(VARIABLE, "")), Plugins.class.getClassLoader()));
        }
        return providers;
    }

    /** Each entry is a jar, or a folder of them. */
    private static URL[] jars(String searchPath) {
        List<URL> urls = new ArrayList<>();
        for (String entry : searchPath.split(File.pathSeparator, -1)) {
            try {
                for (Path jar : entry.isBlank() ? List.<Path>of() : jarsAt(Path.of(entry.strip()))) {
                    urls.add(jar.toUri().toURL());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(
                        "%s names %s, which cannot be read: %s".formatted(VARIABLE, entry, e), e);
            }
        }
        return urls.toArray(URL[]::new);
    }

    private static List<Path> jarsAt(Path place) throws IOException {
        List<Path> jars = List.of(place);
        if (Files.isDirectory(place)) {
            try (Stream<Path> files = Files.list(place)) {
                jars = files.filter(file -> file.toString().matches("(?i).*\\.jar"))
                        .sorted()
                        .toList();
            }
        }
        for (Path jar : jars) {
            // A class loader passes over a missing or broken jar in silence.
            new JarFile(jar.toFile()).close();
        }
        return jars;
    }

    /** The tools of every {@link ToolProvider}. One that fails is named, and the others still work. */
    public static List<Tool> tools(Path workspace, Consumer<String> warn) {
        Settings settings = Settings.fromEnvironment()
                .withResource(workspace.toAbsolutePath().normalize());
        List<Tool> tools = new ArrayList<>();
        providers().problems(ToolProvider.class).forEach(warn);
        for (String id : providers().ids(ToolProvider.class)) {
            try {
                tools.addAll(providers().get(ToolProvider.class, id).create(settings));
            } catch (RuntimeException | LinkageError e) {
                warn.accept("Going on without the tools of '%s': %s".formatted(id, e));
            }
        }
        return tools;
    }
}
