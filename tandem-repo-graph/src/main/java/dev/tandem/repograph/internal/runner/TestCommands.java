package dev.tandem.repograph.internal.runner;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.TestCommand;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands that run some test files, as few as their runners allow. */
public final class TestCommands {
    private static final Pattern GO_TEST = Pattern.compile("(Test|Example|Fuzz)(\\P{Ll}.*)?");
    private static final Pattern CARGO_TEST =
            Pattern.compile("tests/(\\w[\\w-]*)(?:/.*|\\.rs)|src/(\\w[\\w/]*?)(?:/mod)?\\.rs");

    private final Snapshot snapshot;
    private final Scope scope;
    private final JvmTests jvm;
    private final ScriptTests scripts;

    private TestCommands(Snapshot snapshot, Scope scope) {
        this.snapshot = snapshot;
        this.scope = scope;
        jvm = new JvmTests(snapshot, scope);
        scripts = new ScriptTests(snapshot);
    }

    /** In the order of the tests. A path with a control character is left out, since no line could show it truly. */
    public static List<TestCommand> of(Snapshot snapshot, Scope scope, List<String> tests) {
        TestCommands commands = new TestCommands(snapshot, scope);
        Map<Invocation.Start, Map<String, Invocation>> groups = new LinkedHashMap<>();
        for (String test : tests) {
            int file = snapshot.file(test);
            if (file != Sources.NO_FILE && test.chars().noneMatch(Character::isISOControl)) {
                commands.invocation(file)
                        .filter(how -> !how.selectors().isEmpty())
                        .ifPresent(how -> groups.computeIfAbsent(how.start(), any -> new LinkedHashMap<>())
                                .put(test, how));
            }
        }
        return groups.entrySet().stream()
                .map(group -> command(group.getKey(), group.getValue()))
                .toList();
    }

    private static TestCommand command(Invocation.Start start, Map<String, Invocation> byTest) {
        List<String> modules = byTest.values().stream()
                .map(Invocation::module)
                .filter(module -> !module.isEmpty())
                .distinct()
                .toList();
        List<String> selectors = byTest.values().stream()
                .flatMap(how -> how.selectors().stream())
                .distinct()
                .toList();
        return new FoundCommand(
                start.directory(),
                Stream.concat(start.words().stream(), start.syntax().arguments(modules, selectors).stream())
                        .toList(),
                List.copyOf(byTest.keySet()));
    }

    private Optional<Invocation> invocation(int file) {
        return switch (RepoPaths.extension(snapshot.path(file))) {
            case ".java", ".kt", ".groovy", ".scala" -> jvm.invocation(file);
            case ".py" -> scripts.python(file);
            case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts" -> scripts.javaScript(file);
            case ".go" -> go(file);
            case ".rs" -> cargo(file);
            default -> Optional.empty();
        };
    }

    private Optional<String> folderOf(String buildFile, int file) {
        int found = snapshot.nearest(snapshot.folder(file), List.of(buildFile));
        return found == Sources.NO_FILE ? Optional.empty() : Optional.of(snapshot.folder(found));
    }

    private Optional<Invocation> go(int file) {
        List<String> names = Stream.concat(goTests(file, SymbolKind.FUNCTION).map(Definition::name), suiteRunners(file))
                .toList();
        return folderOf("go.mod", file)
                .filter(any -> snapshot.path(file).endsWith("_test.go"))
                .map(module -> {
                    String folder = RepoPaths.parent(RepoPaths.below(module, snapshot.path(file)));
                    return new Invocation(
                            module, List.of("go", "test", RepoPaths.child(".", folder)), Syntax.GO, "", names);
                });
    }

    private Stream<Definition> goTests(int file, SymbolKind kind) {
        return snapshot.facts(file).definitions().stream()
                .filter(each -> each.kind() == kind
                        && GO_TEST.matcher(each.name()).matches()
                        && !each.name().equals("TestMain"));
    }

    /** Tests that are a suite's methods are run by a function that names the suite, often in another file. */
    private Stream<String> suiteRunners(int file) {
        Set<String> suites =
                goTests(file, SymbolKind.METHOD).map(Definition::owner).collect(Collectors.toSet());
        return Arrays.stream(snapshot.paths().directlyIn(snapshot.folder(file)))
                .filter(other -> !suites.isEmpty()
                        && snapshot.path(other).endsWith("_test.go")
                        && scope.covers(snapshot.path(other)))
                .boxed()
                .flatMap(other -> goTests(other, SymbolKind.FUNCTION)
                        .filter(test -> snapshot.lines(other)
                                .map(text -> text.quote(test.startLine(), test.endLine()))
                                .filter(code -> suites.stream().anyMatch(code::contains))
                                .isPresent()))
                .map(Definition::name);
    }

    /** A file under {@code tests} is a target of its own, and one under {@code src} is a module to filter by. */
    private Optional<Invocation> cargo(int file) {
        return folderOf("Cargo.toml", file).flatMap(crate -> {
            Matcher path = CARGO_TEST.matcher(RepoPaths.below(crate, snapshot.path(file)));
            if (!path.matches()) {
                return Optional.empty();
            }
            String target = path.group(1);
            if (target == null) {
                String module = path.group(2).matches("lib|main|bin/.*")
                        ? "tests"
                        : path.group(2).replace("/", "::");
                return Optional.of(new Invocation(
                        crate, List.of("cargo", "test", "--"), Syntax.OPERANDS, "", List.of(module + "::")));
            }
            return Stream.of(".rs", "/main.rs")
                            .anyMatch(end -> snapshot.file(crate, "tests/" + target + end) != Sources.NO_FILE)
                    ? Optional.of(
                            new Invocation(crate, List.of("cargo", "test"), Syntax.CARGO_TARGETS, "", List.of(target)))
                    : Optional.empty();
        });
    }
}
