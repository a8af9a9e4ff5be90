package dev.tandem.repograph.internal.language.layout;

import dev.tandem.repograph.internal.language.resolve.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A family's files by the folder that holds them, written as {@link Project#folder} does. Immutable. */
public final class Folders {
    private final Map<String, List<Integer>> files = new HashMap<>();

    public Folders(Project project) {
        for (int file = 0; file < project.sources().size(); file++) {
            if (project.contains(file)) {
                files.computeIfAbsent(project.folder(file), key -> new ArrayList<>())
                        .add(file);
            }
        }
    }

    /** Those directly inside, ascending. */
    public List<Integer> filesIn(String folder) {
        return files.getOrDefault(folder, List.of());
    }
}
