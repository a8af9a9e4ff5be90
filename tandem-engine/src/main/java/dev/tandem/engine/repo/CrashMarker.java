package dev.tandem.engine.repo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.ProgressListener;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * Tells a command that an earlier one died while it was parsing the same repository. The marker is an empty file that
 * exists while files are being parsed in this process; only a crash or a hard kill leaves it behind.
 */
final class CrashMarker implements ProgressListener {
    private static final Duration HEEDED_FOR = Duration.ofDays(30);

    private final List<File> places;
    private final ProgressListener next;
    private boolean marked;

    /** The marker goes in the first of the folders that can be written. */
    CrashMarker(Path root, List<Path> folders, ProgressListener next) {
        String name = "tandem-indexing-"
                + UUID.nameUUIDFromBytes(
                        root.toAbsolutePath().normalize().toString().getBytes(UTF_8));
        places = folders.stream().map(folder -> folder.resolve(name).toFile()).toList();
        this.next = next;
    }

    boolean wasLeftBehind() {
        long cutoff = System.currentTimeMillis() - HEEDED_FOR.toMillis();
        return places.stream().anyMatch(place -> place.lastModified() > cutoff);
    }

    @Override
    public synchronized void onProgress(int done, int total) {
        if (done == total) {
            places.forEach(File::delete);
            marked = false;
        } else if (!marked) {
            marked = places.stream().anyMatch(CrashMarker::create);
        }
        next.onProgress(done, total);
    }

    private static boolean create(File marker) {
        try {
            marker.getParentFile().mkdirs();
            marker.delete();
            marker.deleteOnExit();
            return marker.createNewFile();
        } catch (IOException e) {
            return false;
        }
    }
}
