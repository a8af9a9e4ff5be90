package dev.tandem.core.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Tells a graph tool which files it may answer from. Its excerpts would otherwise be a way round the rules on reading. */
final class ReadablePaths {
    private static final String ARGUMENT = "readable_paths";

    private ReadablePaths() {}

    /**
     * The arguments, with the fewest files and folders that hold all that may be read and nothing else. Paths that the
     * caller gave are only narrowed.
     */
    static ObjectNode narrow(ObjectNode arguments, Workspace workspace, Predicate<String> mayRead) {
        Set<String> asked = asked(arguments.path(ARGUMENT), workspace);
        List<String> readable = new ArrayList<>();
        Set<String> closed = new HashSet<>();
        for (Entry entry : workspace.list(asked)) {
            // The graph trims its arguments, so such a name would stand for another.
            if (mayRead.test(entry.path()) && isTrimmed(entry.path())) {
                readable.add(entry.path());
            } else {
                closed.addAll(fromTheTop(entry.path()));
            }
        }
        if (closed.isEmpty()) {
            return arguments;
        }
        Set<String> widest = new TreeSet<>();
        for (String file : readable) {
            fromTheTop(file).stream()
                    .filter(path -> !closed.contains(path) && isTrimmed(path) && Workspace.isWithin(path, asked))
                    .findFirst()
                    .ifPresent(widest::add);
        }
        if (widest.isEmpty()) {
            throw new IllegalArgumentException("Denied, because the policy lets no file be read unasked.");
        }
        // Absolute, so that they mean the same whatever folder the graph takes for its repository.
        ObjectNode narrowed = arguments.deepCopy();
        ArrayNode paths = narrowed.putArray(ARGUMENT);
        widest.forEach(path -> paths.add(FileNames.text(workspace.root()) + "/" + path));
        return narrowed;
    }

    private static Set<String> asked(JsonNode given, Workspace workspace) {
        Set<String> paths = new HashSet<>();
        for (JsonNode path : given.isArray() ? given : List.of(given)) {
            paths.add(workspace.relative(workspace.confine(path.asText(""))));
        }
        return paths;
    }

    private static boolean isTrimmed(String path) {
        return path.equals(path.stripTrailing());
    }

    /** The root, each folder on the way, and the file. */
    private static List<String> fromTheTop(String file) {
        List<String> paths = new ArrayList<>(List.of(""));
        for (int slash = file.indexOf('/'); slash >= 0; slash = file.indexOf('/', slash + 1)) {
            paths.add(file.substring(0, slash));
        }
        paths.add(file);
        return paths;
    }
}
