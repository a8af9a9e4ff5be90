package dev.tandem.repograph.internal.language.jvm.types;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.Lazy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The classes of the JDK's most used packages, and a little of Kotlin's library, which carry types through collections,
 * streams and lambdas. They come from tables in the jar rather than from the running JVM, so that every JDK gives the
 * same answers. {@link Signatures} gives the format.
 */
public final class PlatformClasses {
    /** The packages that have a table. */
    public static final Set<String> PACKAGES = Set.of(
            "java.io",
            "java.lang",
            "java.lang.annotation",
            "java.lang.ref",
            "java.lang.reflect",
            "java.math",
            "java.net",
            "java.nio",
            "java.nio.charset",
            "java.nio.file",
            "java.text",
            "java.time",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "java.util.concurrent.locks",
            "java.util.function",
            "java.util.regex",
            "java.util.stream");

    public static final String KOTLIN = "kotlin";

    private static final Map<String, Map<String, JvmClass>> TABLES = new ConcurrentHashMap<>();

    private static final Lazy<Declared> OBJECT =
            new Lazy<>(() -> named("java.lang.Object").raw());

    private PlatformClasses() {}

    /** The name of a nested class is {@code Outer$Inner}. */
    public static @Nullable JvmClass find(String packageName, String name) {
        return PACKAGES.contains(packageName) || packageName.equals(KOTLIN)
                ? TABLES.computeIfAbsent(packageName, PlatformClasses::read).get(name)
                : null;
    }

    /** A foreign class if no table has it. */
    public static JvmClass named(String qualifiedName) {
        String name = DottedNames.lastPart(qualifiedName);
        JvmClass found = find(DottedNames.withoutLastPart(qualifiedName), name);
        return found != null ? found : new ForeignClass(name);
    }

    public static Declared object() {
        return OBJECT.get();
    }

    public static boolean isObject(Type type) {
        return type instanceof Declared declared && declared.type().name().equals("java.lang.Object");
    }

    private static Map<String, JvmClass> read(String packageName) {
        String table;
        try (InputStream in =
                PlatformClasses.class.getResourceAsStream("/META-INF/tandem/jvm/" + packageName + ".txt")) {
            if (in == null) {
                throw new IllegalStateException("The jar lacks META-INF/tandem/jvm/" + packageName + ".txt");
            }
            table = new String(in.readAllBytes(), ISO_8859_1).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, JvmClass> classes = new HashMap<>();
        // The first paragraph is a comment, and each of the others is a class.
        for (int start = table.indexOf("\n\n") + 2; start < table.length(); ) {
            int end = table.indexOf("\n\n", start);
            end = end < 0 ? table.length() - 1 : end;
            PlatformClass type = new PlatformClass(packageName, table.substring(start, end + 1));
            classes.put(type.simpleName(), type);
            start = end + 2;
        }
        return classes;
    }
}
