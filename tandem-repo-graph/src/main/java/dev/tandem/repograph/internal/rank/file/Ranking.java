package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.RankedFile;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Model;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.span.PieceMatches;
import dev.tandem.repograph.internal.result.ScoredFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The files for a task, best first.
 *
 * <p>A first pass scores every file roughly from the index and picks a {@link Shortlist}. A second reads those files
 * and measures them as {@link Candidates}. A learned {@link Model} turns the measures into scores. Files past the
 * shortlist follow in their rough order, so the ranking never depends on how much of it is asked for.
 */
public final class Ranking {
    private final RankingContext context;
    private final IntPredicate inScope;
    private final Candidates candidates;
    private final Model model;
    private final Model confidence;
    private final double[] scores;
    private final double[] chances;

    public Ranking(RankingContext context, IntPredicate inScope, Model model, Model confidence) {
        this.context = context;
        this.inScope = inScope;
        candidates = Candidates.measure(context, inScope);
        this.model = model;
        this.confidence = confidence;
        scores = IntStream.range(0, candidates.signals().size())
                .mapToDouble(row -> model.score(candidates.signals().row(row))
                        + candidates.shortlist().shortListPenalty(row))
                .toArray();
        chances = Model.chances(scores);
    }

    public List<Integer> top(int count) {
        Shortlist shortlist = candidates.shortlist();
        List<Integer> files = new ArrayList<>();
        Arrays.stream(Order.all(scores)).limit(count).forEach(row -> files.add(shortlist.files[row]));
        Arrays.stream(Order.top(
                        shortlist.rough(), count - files.size(), file -> inScope.test(file) && shortlist.row(file) < 0))
                .forEach(files::add);
        return files;
    }

    /** Every file that has any evidence, in or out of scope. */
    public IntStream matching() {
        double[] rough = candidates.shortlist().rough();
        return IntStream.range(0, rough.length)
                .filter(file -> rough[file] > 0 || candidates.shortlist().row(file) >= 0);
    }

    /** How likely it is that the work changes the file. Zero if it is not on the shortlist. */
    public double probability(int file) {
        int row = candidates.shortlist().row(file);
        return row < 0 ? 0 : Model.chances(confidence.scores(ConfidenceSignal.measure(chances[row])))[0];
    }

    public PieceMatches reading(int file) {
        int row = candidates.shortlist().row(file);
        return row < 0
                ? new PieceMatches(context, file)
                : candidates.pieceMatches().get(row);
    }

    public List<NamedSymbol> namedSymbols() {
        return candidates.named();
    }

    public RankedFile explain(int file, int line) {
        String path = context.snapshot().path(file);
        int row = candidates.shortlist().row(file);
        if (row < 0) {
            double below = Arrays.stream(scores).min().orElse(0)
                    - 1 / (1 + candidates.shortlist().rough()[file]);
            return new ScoredFile(path, line, "a weak match", 0, List.of(new ScoredFile.Part("a weak match", below)));
        }
        return new Explanation(context, candidates, file)
                .of(model.points(candidates.signals().row(row)), line, probability(file));
    }
}
