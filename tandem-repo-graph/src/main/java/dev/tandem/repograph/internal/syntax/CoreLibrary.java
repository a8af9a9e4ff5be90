package dev.tandem.repograph.internal.syntax;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSLanguage;
import org.treesitter.TSParser;

/** Which build of tree-sitter itself is used. */
final class CoreLibrary {
    /** Names a library to use instead of the bundled one, which was compiled without optimisation. */
    static final String PROPERTY = "tandem.treesitter.library";

    /**
     * Names the folder from which the JNI binding takes its library. The constant is one object in every class loader,
     * so it is also the lock under which the property is changed.
     */
    private static final String JNI_PROPERTY = "tree-sitter-lib";

    /** Of the Linux x64 library in io.github.bonede:tree-sitter:0.26.6. */
    private static final long KNOWN_CHECKSUM = 0x94F95D71L;

    private CoreLibrary() {}

    static Optional<Path> replacement() {
        return Optional.ofNullable(System.getProperty(PROPERTY)).map(Path::of);
    }

    static @Nullable URL bundled() {
        return TSLanguage.class.getClassLoader().getResource(Platform.current().libraryPath("tree-sitter"));
    }

    /** By default the JNI binding keeps a temporary copy until the JVM exits, and a kill leaves it behind. */
    static void loadForJni() {
        synchronized (JNI_PROPERTY) {
            boolean namedByHost = isNamedForJni();
            NativeLibraries.load("tree-sitter", bundled(), file -> {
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
    static boolean hasKnownLayout() {
        URL library = bundled();
        if (library == null || replacement().isPresent() || isNamedForJni()) {
            return false;
        }
        try {
            CRC32 checksum = new CRC32();
            checksum.update(NativeLibraries.read(library));
            return checksum.getValue() == KNOWN_CHECKSUM;
        } catch (IOException e) {
            return false;
        }
    }
}
