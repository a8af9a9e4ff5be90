package dev.tandem.benchmarks.localization;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.benchmarks.javac.Corpus;
import dev.tandem.repograph.BundleQuery;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Takes the Javadoc out of a real library. The Javadoc of a method then serves as a task, and its body as the fix. The
 * floors are just under the figures in {@code docs/measurements/ranking.md}.
 */
@Tag("external")
class BundleFloorsTest {
    private static final Pattern JAVADOC = Pattern.compile("(?s)/\\*\\*.*?\\*/");
    private static final Pattern METHOD =
            Pattern.compile("\\n(?: {4}@.*\\n)* {4}\\w.*\\(.*\\s*\\{\\n((?:(?: {5}.*)?\\n){5,30}) {4}}");
    private static final int CASES = 200;

    @Test
    void bundlesQuoteTheMethodThatATextDescribes(@TempDir Path work) throws Exception {
        Path root = Corpus.of("com.fasterxml.jackson.core:jackson-databind:2.19.2", work)
                .root();
        List<Case> cases = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".java"))
                    .sorted()
                    .toList()) {
                cases.addAll(takeJavadoc(root, file));
            }
        }
        assertThat(cases.size()).isGreaterThan(CASES);

        Coverage coverage = new Coverage();
        int first = 0;
        try (RepoGraph graph = RepoGraph.open(root, RepoOptions.defaults().cacheFolder(work.resolve("cache")))) {
            for (Case each : Case.draw(cases, CASES)) {
                first += graph.contextBundle(each.task())
                                        .suggestedFirstReads()
                                        .indexOf(each.files().get(0))
                                == 0
                        ? 1
                        : 0;
                coverage.add(
                        each,
                        budget -> Quoted.in(
                                graph.contextBundle(BundleQuery.of(each.task()).budgetChars(budget))
                                        .toMarkdown()));
            }
        }
        System.out.println(first + " of " + CASES + " first\n" + coverage.table());

        assertThat(100.0 * first / CASES).as("Acc@1").isGreaterThan(30);
        assertThat(coverage.some(6000, any -> true)).as("some, at 6,000").isGreaterThan(33);
        assertThat(coverage.all(6000, any -> true)).as("all, at 6,000").isGreaterThan(27);
        assertThat(coverage.all(32_000, any -> true)).as("all, at 32,000").isGreaterThan(51);
    }

    /** Blank lines take the comments' place, so that no line moves. */
    private static List<Case> takeJavadoc(Path root, Path file) throws IOException {
        String text = Files.readString(file).replace("\r\n", "\n");
        Files.writeString(
                file,
                JAVADOC.matcher(text).replaceAll(comment -> comment.group().replaceAll("[^\n]", "")));
        String path = root.relativize(file).toString();
        List<Case> cases = new ArrayList<>();
        JAVADOC.matcher(text).results().forEach(comment -> {
            Matcher method = METHOD.matcher(text).region(comment.end(), text.length());
            String task = comment.group()
                    .replaceAll("(?s)\\n\\s*\\* @.*", "")
                    .replaceAll("[/*\\s]+", " ")
                    .strip()
                    .replaceFirst("\\. ", ".\n");
            if (method.lookingAt() && task.split(" ", -1).length >= 12) {
                int line = (int) text.substring(0, method.start(1)).lines().count() + 1;
                Case.Change body = new Case.Change(
                        path, line, line + (int) method.group(1).lines().count() - 1);
                cases.add(new Case(
                        path + line, "javadoc", "", "", "java", task, List.of(path), List.of(), List.of(body)));
            }
        });
        return cases;
    }
}
