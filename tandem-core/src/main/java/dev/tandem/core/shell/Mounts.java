package dev.tandem.core.shell;

import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a sandbox shows at each path, as bubblewrap's options. A later choice for a path replaces an earlier one. */
final class Mounts {
    /** Sorted, so that a folder is mounted before what is below it. */
    private final Map<Path, List<String>> options = new TreeMap<>();

    private final List<Path> sealed = new ArrayList<>();

    void readable(Path path) {
        options.put(path, List.of("--ro-bind", path.toString(), path.toString()));
    }

    void writable(Path path) {
        options.put(path, List.of("--bind", path.toString(), path.toString()));
    }

    /** A folder of the system, which may be a link, as {@code /bin} often is, or be missing. */
    void system(Path path) throws IOException {
        if (Files.isSymbolicLink(path)) {
            options.put(path, List.of("--symlink", Files.readSymbolicLink(path).toString(), path.toString()));
        } else if (Files.exists(path)) {
            readable(path);
        }
    }

    /** Something of the sandbox's own: {@code --tmpfs}, {@code --dev} or {@code --proc}. */
    void fresh(String option, Path path) {
        options.put(path, List.of(option, path.toString()));
    }

    /** Shows a file or folder as empty and read-only. */
    void hide(Path path, Path emptyFile) {
        if (Files.isDirectory(path)) {
            options.keySet().removeIf(below -> below.startsWith(path));
            fresh("--tmpfs", path);
            sealed.add(path);
        } else if (Files.exists(path)) {
            options.put(path, List.of("--ro-bind", emptyFile.toString(), path.toString()));
        }
    }

    /**
     * Keeps the folders between the workspace and a path from being renamed, which would take the path out of its guard
     * for the next command. A mount point cannot be renamed.
     */
    void pinParents(Path path, Path workspace, List<Path> readOnly) {
        for (Path folder = path; !folder.equals(workspace); ) {
            folder = Folders.parent(folder);
            if (!options.containsKey(folder) && readOnly.stream().noneMatch(folder::startsWith)) {
                writable(folder);
            }
        }
    }

    int count() {
        return options.size();
    }

    List<String> toOptions() throws IOException {
        for (Path path : options.keySet()) {
            // Such a name would reach the program as another, and the file would go unguarded.
            if (path.toString().indexOf('\uFFFD') >= 0) {
                throw new IOException(
                        "The sandbox cannot name %s in this locale. Use a UTF-8 one.".formatted(path.toUri()));
            }
        }
        List<String> all = new ArrayList<>();
        options.values().forEach(all::addAll);
        sealed.stream()
                .filter(options::containsKey)
                .forEach(path -> all.addAll(List.of("--remount-ro", path.toString())));
        all.addAll(List.of("--remount-ro", "/"));
        return all;
    }
}
