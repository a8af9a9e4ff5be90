package dev.tandem.repograph.internal.language.go;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the folder of an import path from the repository's {@code go.mod} files. Safe for many threads. */
final class GoModules {
    private static final int MAX_PATH_CHARS = 500;
    private static final String MANIFEST = "go.mod";
    private static final Pattern MODULE =
            Pattern.compile("^[ \\t]*module\\b\\s*+(?:\\(\\s*+)?[\"`]?([^\\s\"`()]+)", Pattern.MULTILINE);
    private static final Pattern LOCAL_REPLACEMENT = Pattern.compile(
            "\\s*+(?:replace\\s++)?\"?([^\\s\"]++)\"?\\s++(?:v\\S++\\s++)?=>\\s*+\"?(\\.[^\\s\"]*+)\"?\\s*");

    private final Project project;
    private final Map<String, Manifest> byFolder = new HashMap<>();
    private final Map<String, List<String>> foldersByModule = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    /** Its own module and those that it replaces by a folder. */
    private record Manifest(String folder, Map<String, String> foldersByModule) {}

    record Place(String folder, Confidence confidence) {}

    GoModules(Project project) {
        this.project = project;
        for (int file : project.sources().filesNamed(MANIFEST)) {
            read(file);
        }
    }

    List<String> problems() {
        return problems;
    }

    private void read(int file) {
        String text = project.sources().text(file).orElse("").replaceAll("(?m)(?:^|(?<=\\s))//.*", "");
        Matcher module = MODULE.matcher(text);
        if (!module.find()) {
            // An empty go.mod is the usual way to leave a folder out of a module.
            if (!text.isBlank()) {
                problems.add(project.sources().path(file) + ": no module directive");
            }
            return;
        }
        String folder = project.folder(file);
        Map<String, String> folders = new HashMap<>();
        text.lines()
                .map(LOCAL_REPLACEMENT::matcher)
                .filter(Matcher::matches)
                .forEach(line -> RepoPaths.resolve(folder, line.group(2))
                        .ifPresent(target -> folders.put(line.group(1), target)));
        folders.put(module.group(1), folder);
        byFolder.put(folder, new Manifest(folder, folders));
        foldersByModule
                .computeIfAbsent(module.group(1), key -> new ArrayList<>())
                .add(folder);
    }

    /** The folders that an import from this folder may mean, best first. */
    List<Place> places(String from, String path) {
        if (path.length() > MAX_PATH_CHARS) {
            return List.of();
        }
        if (path.startsWith(".")) {
            return RepoPaths.resolve(from, path).stream()
                    .map(folder -> new Place(folder, Confidence.EXTRACTED))
                    .toList();
        }
        Manifest own = RepoPaths.upwards(from).stream()
                .map(byFolder::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        List<Place> places = new ArrayList<>();
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            String module = path.substring(0, end);
            String rest = end == path.length() ? "" : path.substring(end + 1);
            String folder = own == null ? null : own.foldersByModule().get(module);
            List<String> others = foldersByModule.getOrDefault(module, List.of());
            if (folder != null || others.size() == 1) {
                places.add(new Place(
                        RepoPaths.child(folder != null ? folder : others.get(0), rest), Confidence.EXTRACTED));
            }
        }
        places.add(new Place(RepoPaths.child(own == null ? "" : own.folder(), "vendor/" + path), Confidence.EXTRACTED));
        if (own == null) {
            guessWithoutManifest(path, places);
        } else if (own.foldersByModule().containsKey("std")) {
            places.add(new Place(RepoPaths.child(own.folder(), path), Confidence.EXTRACTED));
        }
        return places;
    }

    /** Without a go.mod, some prefix of the import path is assumed to name the repository's root. */
    private static void guessWithoutManifest(String path, List<Place> places) {
        places.add(new Place("src/" + path, Confidence.INFERRED));
        boolean hasHost = path.lastIndexOf('.', path.indexOf('/')) >= 0;
        for (int slash = path.indexOf('/'); hasHost && slash >= 0; slash = path.indexOf('/', slash + 1)) {
            places.add(new Place(path.substring(slash + 1), Confidence.INFERRED));
        }
    }
}
