package dev.tandem.repograph.internal.language.ruby;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.script.ImportTarget;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the file that a {@code require} loads, with the load path that Bundler and the test runners set up. */
final class LoadPath {
    private static final String LIB = "lib";
    private static final List<String> FOLDERS = List.of(LIB, "test", "spec");

    private final Sources sources;
    private final Map<String, List<Integer>> guesses = new ConcurrentHashMap<>();

    LoadPath(Sources sources) {
        this.sources = sources;
    }

    /** A feature that starts with a dot is relative to the file that requires it. */
    Optional<ImportTarget> find(int requirer, String feature) {
        String from = sources.path(requirer);
        String file = feature.endsWith(".rb") || feature.endsWith(".rake") ? feature : feature + ".rb";
        if (feature.startsWith(".")) {
            return ImportTarget.proved(sources.file(RepoPaths.parent(from), file));
        }
        for (String above : RepoPaths.upwards(RepoPaths.parent(from))) {
            for (String folder : FOLDERS) {
                String root = RepoPaths.child(above, folder);
                Optional<ImportTarget> found = ImportTarget.proved(sources.file(root, file));
                if (found.isPresent() && (folder.equals(LIB) || RepoPaths.contains(root, from))) {
                    return found;
                }
            }
        }
        return ImportTarget.nearest(sources, from, guesses.computeIfAbsent(file, this::inOtherGems));
    }

    private List<Integer> inOtherGems(String file) {
        List<Integer> inGems = new ArrayList<>();
        List<Integer> elsewhere = new ArrayList<>();
        for (int candidate : sources.filesNamed(RepoPaths.name(file))) {
            String path = "/" + sources.path(candidate);
            if (path.endsWith("/" + LIB + "/" + file)) {
                inGems.add(candidate);
            } else if (path.endsWith("/" + file) && file.contains("/")) {
                // A single word, such as "json", says too little to be matched outside a lib folder.
                elsewhere.add(candidate);
            }
        }
        return inGems.isEmpty() ? elsewhere : inGems;
    }
}
