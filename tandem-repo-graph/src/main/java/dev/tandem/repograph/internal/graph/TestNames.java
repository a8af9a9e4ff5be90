package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.Terms;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The conventions by which a test is named after what it tests. */
public final class TestNames {
    private static final Pattern MARKS =
            Pattern.compile("^(?i:(unit)?tests?)[_.-]?|[_.-](?i:(unit)?tests?|spec)$|(Tests?|TestCase|IT|Spec|Suite)$");

    /** Languages whose runners pick tests by name, so that any other file among the tests only helps them. */
    private static final Set<String> NAMED_BY_RULE =
            Set.of(".java", ".kt", ".scala", ".groovy", ".py", ".go", ".rb", ".php", ".cs", ".h");

    private static final Pattern SUPPORT =
            Pattern.compile("(?i)(^|[/_])(fixtures?|mocks?|snapshots?|helpers?|support|test.?data|resources)[/_.]");

    private static final Pattern ABSTRACT = Pattern.compile("\\babstract [\\w ]*class ");

    private TestNames() {}

    /** The name of what the test is for: its own without the marks of a test, or else its folder's. */
    public static String subject(String testPath) {
        String name = MARKS.matcher(RepoPaths.stem(testPath)).replaceAll("");
        return name.isEmpty() || name.equals("index")
                ? MARKS.matcher(RepoPaths.name(RepoPaths.parent(testPath))).replaceAll("")
                : name;
    }

    public static boolean isNamedFor(String testPath, String path) {
        return Arrays.equals(Terms.words(subject(testPath)), Terms.words(RepoPaths.subject(path)));
    }

    /** Whether a file among the tests may be one, rather than surely a helper. */
    public static boolean isRunnable(Snapshot snapshot, int file) {
        String path = snapshot.path(file);
        if (snapshot.role(file) == FileRole.TEST) {
            return !isAbstract(snapshot, file);
        }
        return !(NAMED_BY_RULE.contains(RepoPaths.extension(path))
                || SUPPORT.matcher(path).find());
    }

    /** Whether the file declares only abstract classes, whose tests run in their subclasses. */
    private static boolean isAbstract(Snapshot snapshot, int file) {
        List<Definition> classes = snapshot.facts(file).definitions().stream()
                .filter(each -> each.kind() == SymbolKind.CLASS)
                .toList();
        return !RepoPaths.extension(snapshot.path(file)).startsWith(".ts")
                && classes.stream()
                        .filter(each -> each.parent() == Definition.TOP_LEVEL
                                || snapshot.definition(file, each.parent()).kind() == SymbolKind.MODULE)
                        .map(each -> ABSTRACT.matcher(each.signature()).find())
                        .reduce(Boolean::logicalAnd)
                        .orElse(false);
    }

    /** The code files, other than tests, that the test is named after. */
    public static int[] subjects(Snapshot snapshot, int test) {
        String subject = subject(snapshot.path(test));
        int[] words = Terms.words(subject);
        return Arrays.stream(withWordOf(snapshot, subject))
                .filter(file -> snapshot.isCode(file) && !snapshot.role(file).isTesting())
                .filter(file -> Arrays.equals(words, Terms.words(RepoPaths.subject(snapshot.path(file)))))
                .toArray();
    }

    /** The tests whose own names are the file's. */
    public static int[] tests(Snapshot snapshot, int file) {
        return Arrays.stream(withWordOf(snapshot, RepoPaths.subject(snapshot.path(file))))
                .filter(test -> snapshot.isCode(test) && snapshot.role(test).isTesting())
                .filter(test -> isNamedFor(snapshot.path(test), snapshot.path(file)))
                .toArray();
    }

    /** The files whose names hold the rarest of this name's words. */
    private static int[] withWordOf(Snapshot snapshot, String name) {
        return Arrays.stream(Terms.words(name))
                .mapToObj(snapshot.paths()::withNameTerm)
                .reduce((one, other) -> one.size() <= other.size() ? one : other)
                .map(files -> files.toArray())
                .orElse(new int[0]);
    }
}
