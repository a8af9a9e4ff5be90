package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Quoted;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.Matches;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.task.Task;
import dev.tandem.repograph.internal.rank.task.Words;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.text.SourceText;
import dev.tandem.repograph.internal.text.TermTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Textbook retrieval: BM25 picks source files, BM25 orders their 30-line chunks, and the best fill the budget. */
final class Bm25Chunks {
    private static final int FILES = 50;
    private static final int LINES = 30;
    private static final double K1 = 1.2;
    private static final double MEAN_WORDS = 150;

    private record Chunk(String path, int first, int last, int chars, double score) {}

    private final List<Chunk> chunks = new ArrayList<>();

    Bm25Chunks(Corpus corpus, String task) {
        Words words = Task.parse(task).words();
        Matches matches = Matches.find(corpus, words);
        double[] repeats = words.weights(word -> Arrays.stream(Zone.values())
                .mapToInt(zone -> words.count(word, zone))
                .sum());
        double[] worth = words.weights(word -> repeats[word] * matches.rarity(word));
        for (int file : Order.top(matches.scores(repeats, new Matches.Mix(1, 1, 0, 1, K1)), FILES, corpus::isSource)) {
            corpus.snapshot()
                    .lines(file)
                    .ifPresent(text -> add(corpus.snapshot().path(file), text, words, worth));
        }
        chunks.sort(Comparator.comparingDouble(chunk -> -chunk.score()));
    }

    private void add(String path, SourceText text, Words words, double[] worth) {
        int[][] counts = new int[(text.lineCount() + LINES - 1) / LINES][words.size()];
        text.forEachTerm(words.filter(), (term, line, position) -> {
            if (words.find(term) != TermTable.ABSENT) {
                counts[(line - 1) / LINES][words.find(term)]++;
            }
        });
        for (int chunk = 0; chunk < counts.length; chunk++) {
            int first = chunk * LINES + 1;
            int last = Math.min(text.lineCount(), first + LINES - 1);
            double scale = Corpus.scale(text.wordCount(first, last), MEAN_WORDS);
            double score = 0;
            for (int word = 0; word < worth.length; word++) {
                score += worth[word] * counts[chunk][word] * scale / (counts[chunk][word] * scale + K1);
            }
            chunks.add(new Chunk(path, first, last, path.length() + text.quotedLength(first, last), score));
        }
    }

    /** A chunk costs only its path and its text. */
    Quoted within(int budget) {
        Quoted quoted = new Quoted();
        int left = budget;
        for (Chunk chunk : chunks) {
            if (chunk.chars() <= left) {
                left -= chunk.chars();
                quoted.add(chunk.path(), chunk.first(), chunk.last());
            }
        }
        return quoted;
    }
}
