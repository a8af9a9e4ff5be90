package dev.tandem.repograph.internal.syntax;

import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Picks the binding for this JVM, and loads each grammar's library once. */
final class Bindings {
    /** Set this system property to {@code jni} to do without jtreesitter. */
    private static final String PROPERTY = "tandem.treesitter.binding";

    private static final int FIRST_FOREIGN_RELEASE = 23;

    // The process cannot unload a native library, so these are shared by every graph in the class loader.
    private static final Map<String, Binding.LoadedGrammar> GRAMMARS = new ConcurrentHashMap<>();
    private static @Nullable Binding chosen;

    private Bindings() {}

    static Binding.LoadedGrammar load(Grammar grammar) {
        return GRAMMARS.computeIfAbsent(grammar.name(), name -> current().load(grammar));
    }

    static synchronized Binding current() {
        if (chosen == null) {
            Optional<Binding> foreign = foreign();
            if (foreign.isEmpty() && CoreLibrary.replacement().isPresent()) {
                throw new IllegalStateException(
                        "Cannot use %s, which %s names: it must be tree-sitter 0.25 or 0.26, and needs Java 23 or later"
                                .formatted(CoreLibrary.replacement().get(), CoreLibrary.PROPERTY));
            }
            chosen = foreign.orElseGet(JniBinding::create);
        }
        return chosen;
    }

    /** The class is only in the versioned part of the jar, and the Windows library exports JNI symbols alone. */
    private static Optional<Binding> foreign() {
        if (Runtime.version().feature() < FIRST_FOREIGN_RELEASE
                || Platform.current().isWindows()
                || "jni".equals(System.getProperty(PROPERTY))) {
            return Optional.empty();
        }
        try {
            return Optional.of(Class.forName(Bindings.class.getPackageName() + ".ForeignBinding")
                    .asSubclass(Binding.class)
                    .getDeclaredConstructor()
                    .newInstance());
        } catch (ReflectiveOperationException | LinkageError e) {
            System.getLogger(Bindings.class.getName()).log(Level.DEBUG, "jtreesitter is unavailable; using JNI", e);
            return Optional.empty();
        }
    }
}
