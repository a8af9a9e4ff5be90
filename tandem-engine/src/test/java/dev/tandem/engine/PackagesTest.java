package dev.tandem.engine;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Checks the packages of every module. It reads source rather than classes, so that it sees modules that this one does
 * not depend on, and uses of constants that the compiler inlines.
 */
class PackagesTest {
    private static final Pattern COMMENT_OR_TEXT =
            Pattern.compile("(?s)/\\*.*?\\*/|//[^\n]*|\"\"\".*?\"\"\"|'(?:\\\\.|[^'])'|\"(?:\\\\.|[^\"\\\\])*+\"");
    private static final Pattern TYPE = Pattern.compile("(dev\\.tandem(?:\\.[a-z]\\w*)+)\\.[A-Z]");
    private static final Pattern PACKAGE = Pattern.compile("(?m)^package ([\\w.]+);");

    private static final Map<String, Set<String>> USES = new TreeMap<>();
    private static final Set<String> DESCRIBED = new TreeSet<>();
    private static final List<String> MODULE_INFOS = new ArrayList<>();

    @BeforeAll
    static void read() throws IOException {
        String pom = Files.readString(Path.of("../pom.xml"));
        for (String module : all(Pattern.compile("<module>(.*?)</module>"), pom)) {
            Path main = Path.of("..", module, "src/main");
            try (Stream<Path> files = Files.exists(main) ? Files.walk(main) : Stream.empty()) {
                for (Path file :
                        files.filter(f -> f.toString().endsWith(".java")).toList()) {
                    read(file);
                }
            }
        }
    }

    private static void read(Path file) throws IOException {
        String source = Files.readString(file);
        String code = COMMENT_OR_TEXT.matcher(source).replaceAll("");
        if (file.endsWith("module-info.java")) {
            MODULE_INFOS.add(code);
        }
        for (String name : all(PACKAGE, code)) {
            USES.computeIfAbsent(name, key -> new TreeSet<>()).addAll(all(TYPE, code));
            if (file.endsWith("package-info.java") && source.startsWith("/**")) {
                DESCRIBED.add(name);
            }
        }
    }

    private static List<String> all(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(found -> found.group(1)).toList();
    }

    @Test
    void everyPackageSaysWhatItIsFor() {
        assertThat(USES.keySet()).hasSizeGreaterThan(80).isSubsetOf(DESCRIBED);
    }

    @Test
    void aLibrarysPackageIsExportedUnlessItIsInternal() {
        assertThat(MODULE_INFOS).isNotEmpty();
        for (String info : MODULE_INFOS) {
            String module = all(Pattern.compile("module ([\\w.]+)"), info).get(0);

            assertThat(all(Pattern.compile("exports ([\\w.]+);"), info))
                    .containsExactlyInAnyOrderElementsOf(USES.keySet().stream()
                            .filter(name -> isWithin(name, module) && !name.contains(".internal"))
                            .toList());
        }
    }

    @Test
    void thereIsNoCycleAtAnyDepth() {
        assertThat(cycles(USES)).isEmpty();
    }

    @Test
    void aCycleIsFoundThroughSubpackagesAndParentsAndInternals() {
        assertThat(cycles(Map.of("a.b.x", Set.of("a.c.y"), "a.c.z", Set.of("a.b.w"))))
                .containsExactly("a.b -> a.c", "a.c -> a.b");
        assertThat(cycles(Map.of("a.b", Set.of("a.b.c"), "a.b.c", Set.of("a.b"))))
                .containsExactly("a.b -> a.b.c", "a.b.c -> a.b");
        assertThat(cycles(Map.of("a.b", Set.of("a.internal.c"), "a.internal.c", Set.of("a.b"))))
                .containsExactly("a.b -> a.internal.c", "a.internal.c -> a.b");
        assertThat(cycles(Map.of("a.b", Set.of("a.b.internal.c"), "a.b.internal.c", Set.of("a.b"))))
                .isEmpty();
    }

    /**
     * The uses that lie on a cycle among the children of some package, or between it and them. A child counts with all
     * that is below it. An API package's use of its own internals is exempt.
     */
    private static Set<String> cycles(Map<String, Set<String>> uses) {
        Set<String> found = new TreeSet<>();
        for (String parent :
                uses.keySet().stream().flatMap(PackagesTest::andAncestors).collect(toSet())) {
            Map<String, Set<String>> graph = new TreeMap<>();
            uses.forEach((user, used) -> used.stream()
                    .filter(target -> isWithin(user, parent) && isWithin(target, parent))
                    .filter(target -> !isWithin(target, user + ".internal"))
                    .map(target -> child(parent, target))
                    .filter(target -> !target.equals(child(parent, user)))
                    .forEach(target -> graph.computeIfAbsent(child(parent, user), key -> new TreeSet<>())
                            .add(target)));
            graph.forEach((user, used) -> used.stream()
                    .filter(target -> reaches(graph, target, user, new HashSet<>()))
                    .forEach(target -> found.add(user + " -> " + target)));
        }
        return found;
    }

    private static Stream<String> andAncestors(String name) {
        return Stream.iterate(name, each -> !each.isEmpty(), each -> each.replaceFirst("\\.?\\w+$", ""));
    }

    /** {@code internal} only hides packages, so each package in it is a child of its own. */
    private static String child(String parent, String name) {
        return parent + name.substring(parent.length()).replaceFirst("^((?:\\.internal)?(?:\\.\\w+)?).*", "$1");
    }

    private static boolean isWithin(String name, String parent) {
        return (name + ".").startsWith(parent + ".");
    }

    private static boolean reaches(Map<String, Set<String>> graph, String from, String to, Set<String> seen) {
        return from.equals(to)
                || (seen.add(from)
                        && graph.getOrDefault(from, Set.of()).stream()
                                .anyMatch(next -> reaches(graph, next, to, seen)));
    }
}
