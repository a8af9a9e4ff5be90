package dev.tandem.repograph.internal.syntax;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSLanguage;

/** Which build of tree-sitter itself is used. */
final class CoreLibrary {
    /** Names a library to use instead of the bundled one, which was compiled without optimisation. */
    static final String PROPERTY = "tandem.treesitter.library";

    /** The JNI binding's own way to name another. */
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

    /** Whether {@link DirectCursor} can read its trees. A host's build may have settled on another version. */
    static boolean hasKnownLayout() {
        URL library = bundled();
        if (library == null || replacement().isPresent() || System.getProperty(JNI_PROPERTY) != null) {
            return false;
        }
        try (InputStream in = NativeLibraries.open(library)) {
            CRC32 checksum = new CRC32();
            checksum.update(in.readAllBytes());
            return checksum.getValue() == KNOWN_CHECKSUM;
        } catch (IOException e) {
            return false;
        }
    }
}
