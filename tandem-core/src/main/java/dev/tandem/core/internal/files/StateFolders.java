package dev.tandem.core.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * The folders in which Tandem keeps transcripts, memories and other state. Each is its owner's alone, and holds a marker
 * file. The file tools and the repo graph look for the marker, so they guard such a folder wherever it is, whichever
 * program made it.
 */
public final class StateFolders {
    private static final String MARKER = ".tandem-state";
    private static final String MARKER_TEXT = "Tandem keeps private state here. Agents must ask before they read it.\n";

    private StateFolders() {}

    /** Creates and marks a folder, or marks it if it exists. A new folder is also hidden from git. */
    public static Path create(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            hideFromGit(Folders.createPrivate(folder));
            Folders.sync(Folders.parent(folder));
        }
        if (!Files.exists(folder.resolve(MARKER))) {
            AtomicFiles.replace(folder.resolve(MARKER), MARKER_TEXT.getBytes(UTF_8));
            // Only its owner may, and a folder that is another user's is as open as that user wants.
            quietly(folder, () -> Folders.makePrivate(folder));
        }
        return folder;
    }

    /** Makes git ignore all that the folder holds. */
    public static void hideFromGit(Path folder) throws IOException {
        AtomicFiles.replace(folder.resolve(".gitignore"), "*\n".getBytes(UTF_8));
    }

    /**
     * Marks a folder that was stored without a marker. A read-only one, such as a backup, is left as it is.
     *
     * @param proof a path relative to the folder, which exists only if the folder is Tandem's
     */
    public static void adopt(Path folder, String proof) {
        if (Files.isDirectory(folder) && Files.exists(folder.resolve(proof))) {
            quietly(folder, () -> create(folder));
        }
    }

    /** Whether this absolute path is a state folder or lies below one. */
    public static boolean holds(Path path) {
        return holds(path, StateFolders::isMarked);
    }

    /** Like {@link #holds(Path)}, for many paths: it looks at each folder once. Safe for many threads. */
    public static Predicate<Path> holdsCached() {
        Map<Path, Boolean> marked = new ConcurrentHashMap<>();
        return path -> holds(path, folder -> marked.computeIfAbsent(folder, StateFolders::isMarked));
    }

    private static boolean holds(Path path, Predicate<Path> isMarked) {
        for (Path folder = path; folder != null; folder = folder.getParent()) {
            if (isMarked.test(folder)) {
                return true;
            }
        }
        return false;
    }

    /** Whether this is itself a state folder. */
    public static boolean isMarked(Path folder) {
        return Files.isRegularFile(folder.resolve(MARKER));
    }

    private interface Change {
        void make() throws IOException;
    }

    private static void quietly(Path folder, Change change) {
        try {
            change.make();
        } catch (IOException e) {
            System.getLogger(StateFolders.class.getName()).log(Level.DEBUG, "Cannot make " + folder + " private", e);
        }
    }
}
