package dev.tandem.repograph.internal.runner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.repograph.internal.graph.TestNames;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.BuildFiles;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How the runners of Python and JavaScript run a test file. */
final class ScriptTests {
    private static final List<String> PYTHON_PROJECTS =
            List.of("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg", "setup.py");
    private static final List<String> DJANGO_SCRIPTS = List.of("manage.py", "runtests.py");
    private static final Pattern DOTTED = Pattern.compile("\\w+(\\.\\w+)*");
    private static final Pattern JS_TEST = Pattern.compile(".*[._-](test|spec)\\.\\w+");

    /** A script that is one command, and names no test files of its own, can be given more. */
    private static final Pattern OPEN_SCRIPT = Pattern.compile("[^&;|*]+");

    private static final Map<String, List<String>> RUNNERS = new TreeMap<>(Map.of(
            "vitest", List.of("vitest", "run"),
            "jest", List.of("jest", "--runTestsByPath"),
            "mocha", List.of("mocha")));

    private final Snapshot snapshot;
    private final BuildFiles buildFiles;

    ScriptTests(Snapshot snapshot) {
        this.snapshot = snapshot;
        buildFiles = new BuildFiles(snapshot);
    }

    /** By pytest, unless the project has Django's runner and no sign of pytest. */
    Optional<Invocation> python(int file) {
        if (snapshot.role(file) != FileRole.TEST) {
            return Optional.empty();
        }
        int project = snapshot.nearest(snapshot.folder(file), PYTHON_PROJECTS);
        int script = snapshot.nearest(snapshot.folder(file), DJANGO_SCRIPTS);
        boolean hasPytest =
                snapshot.nearest(snapshot.folder(file), List.of("pytest.ini", "conftest.py")) != Sources.NO_FILE
                        || (project != Sources.NO_FILE
                                && snapshot.text(project).orElse("").contains("pytest"));
        if (script != Sources.NO_FILE && !hasPytest) {
            String name = RepoPaths.name(snapshot.path(script));
            String label = RepoPaths.below(snapshot.folder(script), snapshot.path(file))
                    .replaceFirst("\\.py$", "")
                    .replace('/', '.');
            List<String> words = name.equals("manage.py") ? List.of("python", name, "test") : List.of("python", name);
            return Optional.of(label)
                    .filter(DOTTED.asMatchPredicate())
                    .map(any -> new Invocation(snapshot.folder(script), words, Syntax.OPERANDS, "", List.of(label)));
        }
        return Optional.of(byPath(
                project == Sources.NO_FILE ? "" : snapshot.folder(project), List.of("python", "-m", "pytest"), file));
    }

    /** By the nearest package that has a test script or a known runner. */
    Optional<Invocation> javaScript(int file) {
        String path = snapshot.path(file);
        boolean byFolder = TestNames.isRunnable(snapshot, file)
                && RepoPaths.name(snapshot.folder(file)).matches("tests?");
        if (!JS_TEST.matcher(path).matches() && !byFolder && snapshot.role(file) != FileRole.TEST) {
            return Optional.empty();
        }
        return RepoPaths.upwards(snapshot.folder(file)).stream()
                .flatMap(folder -> runner(buildFiles.read(snapshot.file(folder, "package.json")))
                        .map(words -> byPath(folder, words, file))
                        .stream())
                .findFirst();
    }

    private static Optional<List<String>> runner(JsonNode manifest) {
        String script = manifest.at("/scripts/test").asText("");
        if (OPEN_SCRIPT.matcher(script).matches()) {
            // Vitest would go on watching, and Jest would take the paths for patterns.
            String option = script.matches("(.* )?vitest(?! run)( .*)?")
                    ? "--run"
                    : script.matches("(.* )?jest( .*)?") ? "--runTestsByPath" : "";
            return Optional.of(Stream.of("npm", "test", "--", option)
                    .filter(word -> !word.isEmpty())
                    .toList());
        }
        return RUNNERS.entrySet().stream()
                .filter(runner -> manifest.path("devDependencies").has(runner.getKey())
                        || manifest.path("dependencies").has(runner.getKey()))
                .findFirst()
                .map(runner -> Stream.concat(Stream.of("npx"), runner.getValue().stream())
                        .toList());
    }

    private Invocation byPath(String folder, List<String> words, int file) {
        return new Invocation(
                folder, words, Syntax.OPERANDS, "", List.of(Invocation.operand(folder, snapshot.path(file))));
    }
}
