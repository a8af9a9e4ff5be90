package dev.tandem.repograph.internal.language.python;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.script.ImportTarget;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Finds the file of a Python module. The search path is only known at run time, so it is rebuilt from the layout: the
 * folders above the importer that are not packages, with their {@code src} and {@code lib}; then the same for every
 * other project in the repository; and last, as a guess, wherever a top-level package of that name lies.
 */
final class ModuleFinder {
    private static final String INIT = "__init__.py";
    private static final List<String> SUFFIXES = List.of("/" + INIT, ".py", "/__init__.pyi", ".pyi", ".pyx");
    private static final List<String> PROJECT_FILES = List.of("pyproject.toml", "setup.py", "setup.cfg");
    private static final List<String> SOURCE_FOLDERS = List.of("src", "lib");

    /** The files that a module's name may mean, ascending, and whether they are at the root of a project. */
    private record Copies(List<Integer> files, boolean installed) {}

    private final Sources sources;
    private final Map<String, List<String>> rootsByFolder = new ConcurrentHashMap<>();
    private final Map<String, Map<String, Optional<ImportTarget>>> answersByFolder = new ConcurrentHashMap<>();
    private final Map<String, Copies> copies = new ConcurrentHashMap<>();
    private final Lazy<Map<String, List<String>>> packageRoots = new Lazy<>(this::findPackageRoots);

    ModuleFinder(Sources sources) {
        this.sources = sources;
    }

    /** The module as an import writes it: dotted, and with leading dots if it is relative. */
    Optional<ImportTarget> find(int importer, String module) {
        String folder = sources.folder(importer);
        return answersByFolder
                .computeIfAbsent(folder, key -> new ConcurrentHashMap<>())
                .computeIfAbsent(
                        module, key -> module.startsWith(".") ? relative(folder, module) : absolute(folder, module));
    }

    /** The module of this name inside the package whose {@code __init__} is given. */
    Optional<ImportTarget> submodule(int packageFile, String name) {
        String path = sources.path(packageFile);
        return RepoPaths.name(path).startsWith(INIT)
                ? ImportTarget.proved(moduleAt(RepoPaths.child(RepoPaths.parent(path), name)))
                : Optional.empty();
    }

    private Optional<ImportTarget> relative(String folder, String module) {
        int dots = 1;
        while (dots < module.length() && module.charAt(dots) == '.') {
            dots++;
        }
        String rest = module.substring(dots).replace('.', '/');
        return RepoPaths.resolve(folder, "../".repeat(dots - 1) + rest)
                .flatMap(path -> ImportTarget.proved(
                        rest.isEmpty() ? sources.file(RepoPaths.child(path, INIT)) : moduleAt(path)));
    }

    private Optional<ImportTarget> absolute(String folder, String module) {
        String path = module.replace('.', '/');
        String top = path.contains("/") ? path.substring(0, path.indexOf('/')) : path;
        boolean standard = PythonLibrary.has(top);
        for (String root : rootsByFolder.computeIfAbsent(folder, this::rootsAbove)) {
            Optional<ImportTarget> found = ImportTarget.proved(moduleAt(RepoPaths.child(root, path)));
            // Only a script's own folder comes before the standard library, and not every file is a script.
            if (found.isPresent() && (!standard || root.equals(folder) || holdsStandardLibrary(root))) {
                return standard && !holdsStandardLibrary(root) ? found.map(ImportTarget::guessed) : found;
            }
        }
        return standard ? Optional.empty() : elsewhere(folder, top, path);
    }

    private Optional<ImportTarget> elsewhere(String folder, String top, String path) {
        Copies found = copies.computeIfAbsent(path, key -> findCopies(top, path));
        return found.installed() && found.files().size() == 1
                ? ImportTarget.proved(found.files().get(0))
                : ImportTarget.nearest(sources, folder + "/", found.files());
    }

    private Copies findCopies(String top, String path) {
        List<Integer> installed = new ArrayList<>();
        List<Integer> stray = new ArrayList<>();
        for (String root : packageRoots.get().getOrDefault(top, List.of())) {
            int file = moduleAt(RepoPaths.child(root, path));
            if (file != Sources.NO_FILE) {
                (isProjectRoot(root) ? installed : stray).add(file);
            }
        }
        List<Integer> files = installed.isEmpty() ? stray : installed;
        Collections.sort(files);
        return new Copies(files, !installed.isEmpty());
    }

    private List<String> rootsAbove(String folder) {
        return RepoPaths.upwards(folder).stream()
                .filter(above -> above.isEmpty() || !isPackage(above) || isProject(above))
                .flatMap(ModuleFinder::withSourceFolders)
                .toList();
    }

    private static Stream<String> withSourceFolders(String folder) {
        return Stream.concat(Stream.of(folder), SOURCE_FOLDERS.stream().map(name -> RepoPaths.child(folder, name)));
    }

    /** For each top-level name, the folders from which it can be imported. */
    private Map<String, List<String>> findPackageRoots() {
        Map<String, List<String>> rootsByPackage = new HashMap<>();
        for (int init : sources.filesNamed(INIT)) {
            String folder = sources.folder(init);
            if (!isPackage(RepoPaths.parent(folder))) {
                String top = namespaceAbove(folder).orElse(folder);
                List<String> roots = rootsByPackage.computeIfAbsent(RepoPaths.name(top), name -> new ArrayList<>());
                if (roots.isEmpty() || !roots.get(roots.size() - 1).equals(RepoPaths.parent(top))) {
                    roots.add(RepoPaths.parent(top));
                }
                if (!top.equals(folder)) {
                    rootsByPackage
                            .computeIfAbsent(RepoPaths.name(folder), name -> new ArrayList<>())
                            .add(RepoPaths.parent(folder));
                }
            }
        }
        return rootsByPackage;
    }

    /** The folder just inside the nearest project's root: a namespace package, if it has no {@code __init__}. */
    private Optional<String> namespaceAbove(String folder) {
        return RepoPaths.upwards(folder).stream()
                .filter(above -> !above.isEmpty() && isProjectRoot(RepoPaths.parent(above)))
                .findFirst();
    }

    private int moduleAt(String path) {
        for (String suffix : SUFFIXES) {
            int file = sources.file(path + suffix);
            if (file != Sources.NO_FILE) {
                return file;
            }
        }
        return Sources.NO_FILE;
    }

    private boolean isProjectRoot(String folder) {
        return isProject(folder)
                || (SOURCE_FOLDERS.contains(RepoPaths.name(folder)) && isProject(RepoPaths.parent(folder)));
    }

    private boolean isProject(String folder) {
        return PROJECT_FILES.stream().anyMatch(name -> has(folder, name));
    }

    private boolean isPackage(String folder) {
        return has(folder, INIT);
    }

    /** The interpreter also finds its standard library by looking for this file. */
    private boolean holdsStandardLibrary(String root) {
        return has(root, "os.py");
    }

    private boolean has(String folder, String name) {
        return sources.file(RepoPaths.child(folder, name)) != Sources.NO_FILE;
    }
}
