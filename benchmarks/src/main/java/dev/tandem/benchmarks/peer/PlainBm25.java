package dev.tandem.benchmarks.peer;

import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Textbook BM25 over the path and text of each code file that is no test, with identifiers whole and split. */
public final class PlainBm25 {
    private static final double K1 = 1.2;
    private static final double B = 0.75;
    private static final int ANSWERS = 12;
    private static final int MAX_BYTES = 2 << 20;

    private PlainBm25() {}

    public static List<String> files(Path repo, String task) throws IOException {
        Workspace workspace = Workspace.at(repo);
        Languages languages = Languages.load(PlainBm25.class.getClassLoader());
        List<String> paths = workspace.list().stream()
                .filter(entry -> entry.kind() == Entry.Kind.FILE)
                .map(Entry::path)
                .filter(path -> languages.isCode(languages.idFor(path))
                        && !FileRole.of(path, true).isTesting())
                .toList();
        TermTable words = new TermTable();
        IntList repeats = new IntList();
        Arrays.stream(Terms.of(task)).forEach(term -> repeats.increase(words.add(term), 1));
        int[][] counts = new int[paths.size()][words.size()];
        int[] lengths = new int[paths.size()];
        for (int i = 0; i < paths.size(); i++) {
            int file = i;
            Terms.Sink counter = (term, start, end, compound) -> {
                lengths[file]++;
                if (words.find(term) != TermTable.ABSENT) {
                    counts[file][words.find(term)]++;
                }
            };
            Terms.scan(paths.get(file), counter);
            Terms.scan(workspace.read(paths.get(file), MAX_BYTES), counter);
        }
        double meanLength = Arrays.stream(lengths).average().orElse(1);
        double[] scores = new double[paths.size()];
        for (int i = 0; i < words.size(); i++) {
            int word = i;
            long holders = Arrays.stream(counts).filter(file -> file[word] > 0).count();
            double worth = repeats.get(word) * Math.log(1 + (paths.size() - holders + 0.5) / (holders + 0.5));
            for (int file = 0; file < scores.length; file++) {
                scores[file] += worth
                        * counts[file][word]
                        / (counts[file][word] + K1 * (1 - B + B * lengths[file] / meanLength));
            }
        }
        return Arrays.stream(Order.top(scores, ANSWERS, file -> true))
                .mapToObj(paths::get)
                .toList();
    }
}
