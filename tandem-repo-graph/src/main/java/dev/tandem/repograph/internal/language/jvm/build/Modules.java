package dev.tandem.repograph.internal.language.jvm.build;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.language.resolve.Project;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Maven and Gradle modules of a repository, each known by its build file. They are read when first asked for. */
public final class Modules {
    public static final int UNRELATED = Integer.MAX_VALUE;

    private static final String POM = "pom.xml";
    private static final List<String> BUILD_FILES = List.of(POM, "build.gradle", "build.gradle.kts");
    private static final Pattern TEST_SOURCE = Pattern.compile("(?:^|/)(?:tests?|src/(?:test\\w*+|\\w*Test))/");
    private static final int MAX_REACHED = 1_000;

    private final Project project;
    private final Sources sources;
    private final Map<String, Integer> modulesByFolder = new ConcurrentHashMap<>();
    private final Map<Integer, Pom> poms = new ConcurrentHashMap<>();
    private final Map<Integer, List<Integer>> dependencies = new ConcurrentHashMap<>();
    private final Map<Integer, Map<Integer, Integer>> distances = new ConcurrentHashMap<>();
    private volatile @Nullable Names names;

    private record Names(Map<String, List<Integer>> maven, Map<String, List<Integer>> gradle) {}

    public Modules(Project project) {
        this.project = project;
        this.sources = project.sources();
    }

    /** Whether a build would keep this file from the main code. */
    public static boolean isTestSource(String path) {
        return TEST_SOURCE.matcher(path).find();
    }

    /** How many dependencies lead from one file's module to another's: 0 within a module; or {@link #UNRELATED}. */
    public int distance(int fromFile, int toFile) {
        int from = moduleOf(fromFile);
        int to = moduleOf(toFile);
        if (from == Sources.NO_FILE || to == Sources.NO_FILE) {
            return UNRELATED;
        }
        return from == to ? 0 : distances.computeIfAbsent(from, this::reach).getOrDefault(to, UNRELATED);
    }

    public List<String> problems() {
        return Arrays.stream(sources.filesNamed(POM))
                .filter(file -> !pom(file).problem().isEmpty())
                .mapToObj(file -> sources.path(file) + ": " + pom(file).problem())
                .toList();
    }

    private int moduleOf(int file) {
        return modulesByFolder.computeIfAbsent(project.folder(file), start -> {
            for (String folder = start; ; folder = Project.parent(folder)) {
                int buildFile = buildFileIn(folder);
                if (buildFile != Sources.NO_FILE || folder.isEmpty()) {
                    return buildFile;
                }
            }
        });
    }

    private int buildFileIn(String folder) {
        for (String name : BUILD_FILES) {
            int file = sources.file(folder + name);
            if (file != Sources.NO_FILE) {
                return file;
            }
        }
        return Sources.NO_FILE;
    }

    private Map<Integer, Integer> reach(int start) {
        Map<Integer, Integer> reached = new HashMap<>(Map.of(start, 0));
        Deque<Integer> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty() && reached.size() < MAX_REACHED) {
            int module = queue.remove();
            int distance = reached.getOrDefault(module, 0) + 1;
            for (int dependency : dependencies.computeIfAbsent(module, this::dependenciesOf)) {
                if (reached.putIfAbsent(dependency, distance) == null) {
                    queue.add(dependency);
                }
            }
        }
        return reached;
    }

    /** A pom's parent counts as a dependency, since the parent's dependencies are inherited. */
    private List<Integer> dependenciesOf(int module) {
        boolean maven = sources.path(module).endsWith(POM);
        List<String> wanted = new ArrayList<>();
        if (maven) {
            wanted.addAll(pom(module).dependencies());
            wanted.add(pom(module).parent());
        } else {
            wanted.addAll(GradleScript.dependencies(sources.text(module).orElse("")));
        }
        Map<String, List<Integer>> byName = maven ? names().maven() : names().gradle();
        return wanted.stream()
                .filter(name -> !name.isEmpty())
                .flatMap(name -> nearest(byName.getOrDefault(name, List.of()), module).stream())
                .toList();
    }

    private Optional<Integer> nearest(List<Integer> modules, int from) {
        return Nearness.around(modules, Integer::intValue, from).stream()
                .filter(module -> module != from)
                .min(Comparator.comparing(module -> Nearness.of(sources.path(from), sources.path(module))));
    }

    private Names names() {
        Names known = names;
        if (known == null) {
            known = new Names(new HashMap<>(), new HashMap<>());
            int[] buildFiles = BUILD_FILES.stream()
                    .flatMapToInt(name -> Arrays.stream(sources.filesNamed(name)))
                    .sorted()
                    .toArray();
            for (int file : buildFiles) {
                String folder = project.folder(file);
                if (sources.path(file).endsWith(POM)) {
                    add(known.maven(), pom(file).artifact(), file);
                } else {
                    String name = folder.substring(Project.parent(folder).length());
                    add(known.gradle(), GradleScript.key(name.replace("/", "")), buildFileIn(folder));
                }
            }
            names = known;
        }
        return known;
    }

    private static void add(Map<String, List<Integer>> byName, String name, int module) {
        byName.computeIfAbsent(name, key -> new ArrayList<>(1)).add(module);
    }

    private Pom pom(int file) {
        return poms.computeIfAbsent(
                file, key -> sources.text(key).map(Pom::read).orElseGet(() -> new Pom("", "", List.of(), "")));
    }
}
