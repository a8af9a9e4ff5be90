package dev.tandem.repograph.internal.runner;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How Maven and Gradle run a test class. */
final class JvmTests {
    private static final String POM = "pom.xml";
    private static final List<String> BUILD_FILES =
            List.of(POM, "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts");
    private static final List<String> SETTINGS = BUILD_FILES.subList(3, 5);
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([\\p{L}\\p{N}_.`]+)");
    private static final Pattern CLASS_NAME = Pattern.compile("[\\p{L}\\p{N}_]+");
    private static final Pattern PLAIN_PATH = Pattern.compile("[\\p{L}\\p{N}_][^,:]*");
    private static final Pattern SOURCE_SET = Pattern.compile("(?:(.*?)/)??src/(\\w+)/.*");
    private static final Pattern ANDROID_BLOCK = Pattern.compile("(?m)^android\\s*\\{");
    private static final Pattern FLAVOR =
            Pattern.compile("\\b(?:test|connected|assemble)(\\p{Lu}[\\p{L}\\p{N}]*?)Debug");

    private final Snapshot snapshot;
    private final Scope scope;
    private final Map<Integer, String> texts = new HashMap<>();

    JvmTests(Snapshot snapshot, Scope scope) {
        this.snapshot = snapshot;
        this.scope = scope;
    }

    Optional<Invocation> invocation(int file) {
        int build = snapshot.nearest(snapshot.folder(file), BUILD_FILES);
        if (build == Sources.NO_FILE || snapshot.role(file) != FileRole.TEST) {
            return Optional.empty();
        }
        return Optional.of(
                RepoPaths.name(snapshot.path(build)).equals(POM)
                        ? maven(file, snapshot.folder(build))
                        : gradle(file, snapshot.folder(build)));
    }

    /** The classes that can run. A name needs its package only if another file has it too. */
    private List<String> classes(int file, boolean alwaysQualified) {
        Matcher declared = PACKAGE.matcher(text(file));
        boolean qualified = alwaysQualified || snapshot.filesNamed(RepoPaths.name(snapshot.path(file))).length > 1;
        String prefix = qualified && declared.find() ? declared.group(1).replace("`", "") + "." : "";
        List<String> names = snapshot.facts(file).definitions().stream()
                .filter(each -> each.parent() == Definition.TOP_LEVEL && each.kind() == SymbolKind.CLASS)
                .filter(each -> !(" " + each.signature()).contains(" abstract "))
                .map(Definition::name)
                .filter(CLASS_NAME.asMatchPredicate())
                .toList();
        String stem = RepoPaths.stem(snapshot.path(file));
        return (names.contains(stem) ? List.of(stem) : names)
                .stream().map(name -> prefix + name).toList();
    }

    private Invocation maven(int file, String module) {
        String root = module;
        boolean hasFailsafe = text(module, POM).contains("failsafe");
        for (String above : RepoPaths.upwards(module)) {
            if (RepoPaths.contains(above, root)
                    && !root.isEmpty()
                    && listsModule(above, RepoPaths.below(above, root))) {
                root = above;
                hasFailsafe |= text(above, POM).contains("failsafe");
            }
        }
        boolean integration = hasFailsafe && RepoPaths.stem(snapshot.path(file)).matches("IT\\p{Lu}.*|.*IT(Case)?");
        // The root's own tests get a command without modules.
        return new Invocation(
                root,
                Stream.concat(
                                Stream.of(wrapper(root, "mvnw", "mvn"), integration ? "verify" : "test"),
                                root.equals(module) && text(root, POM).contains("<module>")
                                        ? Stream.of("-N")
                                        : Stream.empty())
                        .toList(),
                integration ? Syntax.FAILSAFE : Syntax.SUREFIRE,
                root.equals(module) ? "" : RepoPaths.below(root, module),
                classes(file, false));
    }

    /** A module that {@code -pl} could misread is run from its own folder. */
    private boolean listsModule(String folder, String module) {
        return PLAIN_PATH.matcher(module).matches()
                && Pattern.compile("<module>\\s*(\\./)?" + Pattern.quote(module) + "(/|/pom\\.xml)?\\s*</module>")
                        .matcher(text(folder, POM))
                        .find();
    }

    private Invocation gradle(int file, String nearestBuild) {
        int settings = snapshot.nearest(snapshot.folder(file), SETTINGS);
        String root = settings == Sources.NO_FILE ? nearestBuild : snapshot.folder(settings);
        Matcher layout = SOURCE_SET.matcher(RepoPaths.below(root, snapshot.path(file)));
        boolean usual = layout.matches();
        String module = usual
                ? Objects.requireNonNullElse(layout.group(1), "")
                : nearestBuild.equals(root) ? "" : RepoPaths.below(root, nearestBuild);
        String sourceSet = usual ? layout.group(2) : "test";
        boolean onDevice = sourceSet.startsWith("androidTest");
        String task = (module.isEmpty() ? "" : ":" + module.replace('/', ':')) + ":"
                + task(root, RepoPaths.child(root, module), sourceSet);
        return new Invocation(
                root,
                List.of(wrapper(root, "gradlew", "gradle"), task),
                onDevice ? Syntax.ANDROID_DEVICE : Syntax.GRADLE,
                "",
                classes(file, onDevice));
    }

    /** Android has a task for each variant, and its plain {@code test} task takes no filter. */
    private String task(String root, String module, String sourceSet) {
        boolean android = snapshot.file(module, "src/main/AndroidManifest.xml") != Sources.NO_FILE
                || ANDROID_BLOCK
                        .matcher(text(module, "build.gradle") + text(module, "build.gradle.kts"))
                        .find();
        if (sourceSet.startsWith("androidTest")) {
            return "connected" + variant(root, sourceSet.substring("androidTest".length())) + "AndroidTest";
        }
        if (android && sourceSet.startsWith("test")) {
            return "test" + variant(root, sourceSet.substring("test".length())) + "UnitTest";
        }
        return sourceSet.equals("commonTest") ? "jvmTest" : sourceSet;
    }

    /** A build script may compute its flavours, so the one is taken that the project's README or CI builds. */
    private String variant(String root, String ofSourceSet) {
        if (ofSourceSet.endsWith("Debug") || ofSourceSet.endsWith("Release")) {
            return ofSourceSet;
        }
        String flavor = !ofSourceSet.isEmpty()
                ? ofSourceSet
                : IntStream.concat(
                                IntStream.of(snapshot.file(root, "README.md")),
                                Arrays.stream(snapshot.filesUnder(".github/workflows/")))
                        .filter(file -> file != Sources.NO_FILE && scope.covers(snapshot.path(file)))
                        .boxed()
                        .flatMap(file -> FLAVOR.matcher(text(file)).results())
                        .map(match -> match.group(1))
                        .findFirst()
                        .orElse("");
        return flavor + "Debug";
    }

    private String wrapper(String root, String script, String program) {
        return snapshot.file(root, script) == Sources.NO_FILE ? program : "./" + script;
    }

    private String text(String folder, String name) {
        return text(snapshot.file(folder, name));
    }

    private String text(int file) {
        return file == Sources.NO_FILE
                ? ""
                : texts.computeIfAbsent(file, any -> snapshot.text(file).orElse(""));
    }
}
