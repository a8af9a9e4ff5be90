package dev.tandem.repograph.internal.syntax;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSLanguage;
import org.treesitter.TSParser;

/** Which build of tree-sitter itself is used. */
final class CoreLibrary {
    /** Names a library for jtreesitter to use instead of the bundled one. */
    static final String PROPERTY = "tandem.treesitter.library";

    /**
     * Names the folder from which the JNI binding takes its library. The constant is one object in every class loader,
     * so it is also the lock under which the property is changed.
     */
    private static final String JNI_PROPERTY = "tree-sitter-lib";

    /** The CRC-32 of tree-sitter 0.26.6 for Linux x64, as io.github.bonede and conda-forge built it. */
    private static final Set<Long> KNOWN_CHECKSUMS = Set.of(0x94F95D71L, 0x1E8167AAL);

    private CoreLibrary() {}

    static Optional<Path> replacement() {
        return Optional.ofNullable(System.getProperty(PROPERTY)).map(Path::of);
    }

    /** The build in the JNI binding's jar, which was compiled without optimisation. */
    static @Nullable URL ofJni() {
        return TSLanguage.class.getClassLoader().getResource(Platform.current().libraryPath("tree-sitter"));
    }

    /** The optimised build if this jar has one for the platform, or else that of JNI. Only jtreesitter can call both. */
    static @Nullable URL fastest() {
        URL optimised = NativeLibraries.bundled(Platform.current().libraryPath("tree-sitter"));
        // It needs functions that only glibc has.
        return optimised != null && !Platform.isMusl(Platform.MEMORY_MAPPINGS) ? optimised : ofJni();
    }

    /** By default the JNI binding keeps a temporary copy until the JVM exits, and a kill leaves it behind. */
    static void loadForJni() {
        synchronized (JNI_PROPERTY) {
            boolean namedByHost = isNamedForJni();
            NativeLibraries.load("tree-sitter", ofJni(), file -> {
                if (!namedByHost) {
                    System.setProperty(JNI_PROPERTY, file.resolveSibling("..").toString());
                }
                try {
                    new TSParser().close();
                    return file;
                } finally {
                    if (!namedByHost) {
                        System.clearProperty(JNI_PROPERTY);
                    }
                }
            });
        }
    }

    private static boolean isNamedForJni() {
        synchronized (JNI_PROPERTY) {
            return System.getProperty(JNI_PROPERTY) != null;
        }
    }

    /** Whether {@link DirectCursor} can read its trees. A host's build may have resolved another version. */
    static boolean hasKnownLayout(@Nullable URL library) {
        if (library == null || replacement().isPresent() || isNamedForJni()) {
            return false;
        }
        try {
            CRC32 checksum = new CRC32();
            checksum.update(NativeLibraries.read(library));
            return KNOWN_CHECKSUMS.contains(checksum.getValue());
        } catch (IOException e) {
            return false;
        }
    }
}
