package dev.tandem.repograph.internal.syntax;

import java.net.URL;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a tree-sitter grammar is. Its native library is loaded when the first file needs it. */
public final class Grammar {
    private final String name;
    private final Function<String, @Nullable URL> resources;

    private Grammar(String name, Function<String, @Nullable URL> resources) {
        this.name = name;
        this.resources = resources;
    }

    /** One of the grammars in this jar, named as in its entry point, {@code tree_sitter_<name>}. */
    public static Grammar bundled(String name) {
        return new Grammar(name, NativeLibraries::bundled);
    }

    /** A grammar in a jar that is laid out as the {@code io.github.bonede} jars are, or else a bundled one. */
    public static Grammar in(ClassLoader loader, String name) {
        return new Grammar(name, path -> {
            URL bundled = NativeLibraries.bundled(path);
            return bundled != null ? bundled : loader.getResource(path);
        });
    }

    public String name() {
        return name;
    }

    /** Whether there is a library for this platform. */
    public boolean isAvailable() {
        return library() != null;
    }

    /** The resource that holds its library for this platform. */
    public String libraryPath() {
        return Platform.current().libraryPath("tree-sitter-" + name.replace('_', '-'));
    }

    public @Nullable URL library() {
        return resources.apply(libraryPath());
    }

    <T> T load(Function<Path, T> loader) {
        return NativeLibraries.load(name, library(), loader);
    }

    String entryPoint() {
        return "tree_sitter_" + name;
    }
}
