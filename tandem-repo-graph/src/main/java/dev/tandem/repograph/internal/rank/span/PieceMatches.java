package dev.tandem.repograph.internal.rank.span;

import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.task.Words;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.SourceText;
import dev.tandem.repograph.internal.text.TermTable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Which of a task's words and phrases occur in each piece of a file. */
public final class PieceMatches {
    private static final double K1 = 1.2;
    private static final double MEAN_PIECE_WORDS = 120;

    /** Fewer of the task's pairs of words than this in a row are no quotation. */
    private static final int MIN_QUOTED_PAIRS = 2;

    private static final Pattern HOLDS_STRING = Pattern.compile("\\s*+(?!import |from |.*require\\()[^\"'`]*+[\"'`].*");

    private final RankingContext context;
    private final Words words;
    private final int file;
    private final SourceText text;
    private final FileLayout layout;
    private final List<Piece> pieces;

    /** For each piece, the numbers of the task's words in it, with repeats. */
    private final IntList[] hits;

    /** The line of each of those. */
    private final IntList[] hitLines;

    /** The line of each occurrence of a pair of words that are adjacent in the task too. */
    private final IntList pairLines = new IntList();

    private final double[] phrases;
    private final double[] longestPhrases;
    private final Lazy<double[]> localRarity = new Lazy<>(this::localRarity);
    private double message;
    private double titlePhrases;

    public PieceMatches(RankingContext context, int file) {
        this.context = context;
        this.file = file;
        words = context.words();
        text = context.snapshot().lines(file).orElseGet(() -> new SourceText(new byte[0]));
        layout = FileLayout.of(text, () -> context.snapshot().facts(file));
        pieces = layout.pieces();
        hits = new IntList[pieces.size()];
        Arrays.setAll(hits, piece -> new IntList());

        hitLines = new IntList[pieces.size()];
        Arrays.setAll(hitLines, piece -> new IntList());
        phrases = new double[pieces.size()];
        longestPhrases = new double[pieces.size()];
        if (!pieces.isEmpty()) {
            text.forEachTerm(words.filter(), new Scan());
        }
    }

    public int file() {
        return file;
    }

    public SourceText text() {
        return text;
    }

    public List<Piece> pieces() {
        return pieces;
    }

    /** Each piece's BM25 score, with words as rare as they are in the repository. */
    public double[] scores(double[] weights) {
        return sum(words.weights(word -> weights[word] * context.matches().rarity(word)));
    }

    /** Each piece's BM25 score, where a word counts only as far as it tells this file's pieces apart. */
    double[] localScores(double[] weights) {
        return sum(words.weights(word -> weights[word] * localWorth(word)));
    }

    /** The same for the blocks of one piece, in each of which a word counts once. */
    double[] localScores(double[] weights, int piece, List<Block> blocks) {
        double[] scores = new double[blocks.size()];
        BitSet counted = new BitSet();
        for (int i = 0, block = 0; i < hits[piece].size(); i++) {
            while (block + 1 < blocks.size()
                    && hitLines[piece].get(i) > blocks.get(block).last()) {
                block++;
                counted.clear();
            }
            int word = hits[piece].get(i);
            scores[block] += counted.get(word) ? 0 : weights[word] * localWorth(word);
            counted.set(word);
        }
        return scores;
    }

    private double localWorth(int word) {
        return Math.sqrt(context.matches().rarity(word)) * localRarity.get()[word];
    }

    /** How often a block has two words in a row as the task has them. */
    int pairs(Block block) {
        int count = 0;
        for (int i = 0; i < pairLines.size() && pairLines.get(i) <= block.last(); i++) {
            count += block.holds(pairLines.get(i)) ? 1 : 0;
        }
        return count;
    }

    /** Zero for a word that no piece has. */
    private double[] localRarity() {
        int[] holders = new int[words.size()];
        int[] countedUpTo = new int[words.size()];
        for (int piece = 0; piece < hits.length; piece++) {
            for (int i = 0; i < hits[piece].size(); i++) {
                int word = hits[piece].get(i);
                holders[word] += countedUpTo[word] <= piece ? 1 : 0;
                countedUpTo[word] = piece + 1;
            }
        }
        return words.weights(word -> holders[word] == 0 ? 0 : Corpus.rarity(holders[word], pieces.size()));
    }

    private double[] sum(double[] worth) {
        double[] scores = new double[pieces.size()];
        int[] counts = new int[words.size()];
        for (int piece = 0; piece < scores.length; piece++) {
            IntList inPiece = hits[piece];
            if (inPiece.size() == 0) {
                continue;
            }
            for (int i = 0; i < inPiece.size(); i++) {
                counts[inPiece.get(i)]++;
            }
            double scale = Corpus.scale(Math.max(wordCount(piece), MEAN_PIECE_WORDS / 2), MEAN_PIECE_WORDS);
            for (int i = 0; i < inPiece.size(); i++) {
                int word = inPiece.get(i);
                double count = counts[word] * scale;
                scores[piece] += worth[word] * count / (count + K1);
                counts[word] = 0;
            }
        }
        return scores;
    }

    private int wordCount(int piece) {
        return text.wordCount(pieces.get(piece).first(), pieces.get(piece).last());
    }

    public FileLayout layout() {
        return layout;
    }

    /** The rarity of the task's pairs of adjacent words that the piece has too. */
    double phrases(int piece) {
        return phrases[piece];
    }

    /** The weight of the longest run of the task's words on a line with a string: a message that the task quotes. */
    public double message() {
        return message;
    }

    /** The rarity of the title's pairs of adjacent words that the file has too. */
    public double titlePhrases() {
        return titlePhrases;
    }

    /** The weight of the piece's longest run of the task's words, such as a quoted message or line. */
    double longestPhrase(int piece) {
        return longestPhrases[piece];
    }

    private final class Scan implements SourceText.HitVisitor {
        private final BitSet pairsInFile = new BitSet();
        private final BitSet pairsInPiece = new BitSet();
        private final BitSet pairsInRun = new BitSet();
        private int piece;
        private int previous = TermTable.ABSENT;
        private int previousPosition;
        private int run;
        private double runWeight;

        @Override
        public void visit(int term, int line, int position) {
            while (line > pieces.get(piece).last() && piece + 1 < pieces.size()) {
                piece++;
                pairsInPiece.clear();
            }
            int word = words.find(term);
            if (word != TermTable.ABSENT && !words.isStopWord(word)) {
                hits[piece].add(word);
                hitLines[piece].add(line);
            }
            if (position == SourceText.COMPOUND) {
                return;
            }
            int pair = word == TermTable.ABSENT || previous == TermTable.ABSENT || position != previousPosition + 1
                    ? TermTable.ABSENT
                    : words.pair(previous, word);
            if (pair != TermTable.ABSENT) {
                onPair(
                        pair,
                        line,
                        context.matches().rarity(previous),
                        context.matches().rarity(word));
            } else if (run > 0) {
                run = 0;
                runWeight = 0;
                pairsInRun.clear();
            }
            previous = word;
            previousPosition = position;
        }

        private void onPair(int pair, int line, double firstRarity, double secondRarity) {
            double worth = Math.min(firstRarity, secondRarity) + (firstRarity + secondRarity) / 4;
            pairLines.add(line);
            if (isNew(pairsInRun, pair)) {
                run++;
                runWeight += 1 + secondRarity / 2;
                longestPhrases[piece] = Math.max(longestPhrases[piece], run);
                if (run >= MIN_QUOTED_PAIRS && runWeight > message && holdsString(line)) {
                    message = runWeight;
                }
            }
            if (isNew(pairsInPiece, pair)) {
                phrases[piece] += worth;
            }
            if (words.isPairInTitle(pair) && isNew(pairsInFile, pair)) {
                titlePhrases += worth;
            }
        }

        private boolean holdsString(int line) {
            return !layout.isComment(line)
                    && HOLDS_STRING.matcher(text.quote(line, line)).matches();
        }

        private boolean isNew(BitSet seen, int pair) {
            boolean isNew = !seen.get(pair);
            seen.set(pair);
            return isNew;
        }
    }
}
