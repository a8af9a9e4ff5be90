package dev.tandem.repograph.internal.language.jvm.build;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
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

/** The Maven and Gradle modules of a repository, each known by its build file. They are read when first asked for. */
public final class BuildModules {
    public static final int UNRELATED = Integer.MAX_VALUE;

    private static final String POM = "pom.xml";
    private static final List<String> BUILD_FILES = List.of(POM, "build.gradle", "build.gradle.kts");
    private static final Pattern TEST_SOURCE = Pattern.compile("(?:^|/)(?:tests?|src/(?:test\\w*+|\\w*Test))/");
    private static final int MAX_REACHED = 1_000;

    private final Sources sources;
    private final Map<String, Integer> modulesByFolder = new ConcurrentHashMap<>();
    private final Map<Integer, Pom> poms = new ConcurrentHashMap<>();
    private final Map<Integer, List<Integer>> dependencies = new ConcurrentHashMap<>();
    private final Map<Integer, Map<Integer, Integer>> distances = new ConcurrentHashMap<>();
    private final Lazy<BuildFilesByName> names = new Lazy<>(this::readNames);

    private record BuildFilesByName(Map<String, List<Integer>> maven, Map<String, List<Integer>> gradle) {}

    public BuildModules(Sources sources) {
        this.sources = sources;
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
        return modulesByFolder.computeIfAbsent(sources.folder(file), folder -> sources.nearest(folder, BUILD_FILES));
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
        Map<String, List<Integer>> byName =
                maven ? names.get().maven() : names.get().gradle();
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

    private BuildFilesByName readNames() {
        BuildFilesByName all = new BuildFilesByName(new HashMap<>(), new HashMap<>());
        BUILD_FILES.stream()
                .flatMapToInt(name -> Arrays.stream(sources.filesNamed(name)))
                .sorted()
                .forEach(file -> {
                    if (sources.path(file).endsWith(POM)) {
                        add(all.maven(), pom(file).artifact(), file);
                    } else {
                        add(all.gradle(), GradleScript.key(RepoPaths.name(sources.folder(file))), moduleOf(file));
                    }
                });
        return all;
    }

    private static void add(Map<String, List<Integer>> byName, String name, int module) {
        byName.computeIfAbsent(name, key -> new ArrayList<>(1)).add(module);
    }

    private Pom pom(int file) {
        return poms.computeIfAbsent(
                file, key -> sources.text(key).map(Pom::read).orElseGet(() -> new Pom("", "", List.of(), "")));
    }
}
