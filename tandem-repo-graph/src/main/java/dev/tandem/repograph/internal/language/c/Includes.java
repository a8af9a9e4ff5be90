package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Finds the file that an {@code #include} names. The include path is the build's, and no build file is read: a header
 * beside the includer is sure, and any other is a file whose path ends as the directive does. Safe for many threads.
 */
final class Includes {
    private static final Pattern INCLUDE_PATH = Pattern.compile("|(.*/)?(include|inc)|src|lib");
    private static final int MAX_NAMESAKES = 64;
    private static final int MAX_CLOSURE = 2000;

    private final Project project;
    private final Sources sources;
    private final Map<String, List<Integer>> bySuffix = new ConcurrentHashMap<>();
    private final Map<Integer, List<Link>> direct = new ConcurrentHashMap<>();

    Includes(Project project) {
        this.project = project;
        sources = project.sources();
    }

    void link(int file, LinkCollector links) {
        sources.facts(file).imports().forEach(each -> resolve(file, each, links));
    }

    private List<Link> linksOf(int file) {
        LinkCollector links = new LinkCollector();
        link(file, links);
        return links.toList();
    }

    /** The file and all that it includes, however indirectly. */
    Set<Integer> closure(int file) {
        Set<Integer> seen = new HashSet<>(List.of(file));
        Deque<Integer> waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty() && seen.size() < MAX_CLOSURE) {
            for (Link link : direct.computeIfAbsent(waiting.remove(), this::linksOf)) {
                if (project.contains(link.targetFile()) && seen.add(link.targetFile())) {
                    waiting.add(link.targetFile());
                }
            }
        }
        return seen;
    }

    private void resolve(int file, Import include, LinkCollector links) {
        boolean quoted = !include.target().startsWith("<");
        String path = include.target().replace("<", "").replace(">", "").replace('\\', '/');
        int beside = quoted ? sources.file(project.folder(file), path) : Sources.NO_FILE;
        List<Integer> targets = beside != Sources.NO_FILE ? List.of(beside) : search(file, path, quoted);
        // A library's own header may have the name of one of the system's.
        boolean sure = beside != Sources.NO_FILE
                || ((quoted || path.contains("/")) && endingIn(path).size() == 1);
        links.addImport(include, targets, sure ? Confidence.EXTRACTED : Confidence.INFERRED);
    }

    private List<Integer> search(int file, String path, boolean quoted) {
        List<Integer> candidates = endingIn(path);
        if (candidates.size() > MAX_NAMESAKES || path.startsWith("..")) {
            candidates = above(file, path);
        }
        return nearest(
                file,
                candidates.stream()
                        .filter(each -> each != file && (quoted || path.contains("/") || isOnIncludePath(each)))
                        .toList());
    }

    private List<Integer> above(int file, String path) {
        return RepoPaths.upwards(project.folder(file)).stream()
                .map(folder ->
                        Math.max(sources.file(folder, path), sources.file(RepoPaths.child(folder, "include"), path)))
                .filter(found -> found != Sources.NO_FILE)
                .limit(1)
                .toList();
    }

    /** So that {@code <string.h>} does not mean some {@code util/string.h}. */
    private boolean isOnIncludePath(int header) {
        return INCLUDE_PATH.matcher(project.folder(header)).matches();
    }

    private List<Integer> endingIn(String path) {
        return bySuffix.computeIfAbsent(
                path,
                key -> Arrays.stream(sources.filesNamed(RepoPaths.name(path)))
                        .filter(file -> ("/" + sources.path(file)).endsWith("/" + path))
                        .boxed()
                        .toList());
    }

    /** Those of the files that share the most folders with this one. */
    List<Integer> nearest(int file, List<Integer> files) {
        return Nearness.nearest(
                files,
                each -> Nearness.of(sources.path(file), sources.path(each)).sharedFolders());
    }
}
