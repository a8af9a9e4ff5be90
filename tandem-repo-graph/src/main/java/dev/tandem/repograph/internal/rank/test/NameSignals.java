package dev.tandem.repograph.internal.rank.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.graph.TestNames;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.task.WordForms;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** How the paths of some tests agree with those of changed files. Words agree in any form. */
final class NameSignals {
    private static final int MIN_NAME_CHARS = 3;

    /** The words of a test's path. */
    record Test(List<String> name, Set<String> folders) {
        static Test of(String path) {
            return new Test(roots(TestNames.subject(path)), new HashSet<>(roots(RepoPaths.parent(path))));
        }
    }

    /** The words of a changed file's name, path and symbols. */
    record Subject(List<String> name, Set<String> path, Set<String> symbols) {
        static Subject of(Snapshot snapshot, int file) {
            String path = snapshot.path(file);
            String symbols = snapshot.facts(file).definitions().stream()
                    .map(Definition::name)
                    .collect(Collectors.joining(" "));
            return new Subject(
                    roots(RepoPaths.subject(path)), new HashSet<>(roots(path)), new HashSet<>(roots(symbols)));
        }
    }

    private NameSignals() {}

    static void measure(Subject changed, List<Test> tests, Table<TestSignal> table) {
        List<String> name = changed.name();
        String joined = String.join("", name);
        long namesakes = tests.stream().filter(test -> test.name().equals(name)).count();
        for (int row = 0; row < tests.size(); row++) {
            Test test = tests.get(row);
            String testJoined = String.join("", test.name());
            table.raise(TestSignal.NAMED_FOR_IT, row, test.name().equals(name) ? 1.0 / namesakes : 0);
            table.raise(
                    TestSignal.NAME_IN_PATH,
                    row,
                    share(
                            name,
                            word -> test.name().contains(word) || test.folders().contains(word)));
            table.raise(
                    TestSignal.NAME_WITHIN,
                    row,
                    testJoined.length() >= MIN_NAME_CHARS && joined.contains(testJoined) ? 1 : 0);
            table.raise(TestSignal.NAME_FROM_PATH, row, share(test.name(), changed.path()::contains));
            table.raise(TestSignal.NAME_IN_SYMBOLS, row, share(test.name(), changed.symbols()::contains));
        }
    }

    private static double share(List<String> words, Predicate<String> found) {
        double count = 0;
        for (String word : words) {
            count += found.test(word) ? 1 : 0;
        }
        return count / Math.max(1, words.size());
    }

    private static List<String> roots(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        List<String> roots = new ArrayList<>();
        Terms.scan(utf8, (term, start, end, compound) -> {
            if (!compound) {
                roots.add(WordForms.root(new String(utf8, start, end - start, UTF_8).toLowerCase(Locale.ROOT)));
            }
        });
        return roots;
    }
}
