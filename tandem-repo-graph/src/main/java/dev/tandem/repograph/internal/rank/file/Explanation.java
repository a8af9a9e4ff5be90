package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.RankedFile;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.rank.Pointers;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.task.Place;
import dev.tandem.repograph.internal.result.ScoredFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Puts one file's score into words, clue by clue. */
final class Explanation {
    private static final int REASONS = 2;
    private static final int EXAMPLES = 4;

    private final RankingContext inquiry;
    private final Snapshot snapshot;
    private final Candidates candidates;
    private final int file;

    Explanation(RankingContext inquiry, Candidates candidates, int row) {
        this.inquiry = inquiry;
        this.candidates = candidates;
        snapshot = inquiry.corpus().snapshot();
        file = candidates.shortlist().files[row];
    }

    RankedFile of(double[] pointsOfSignals, int line) {
        Map<Clue, Double> points = new EnumMap<>(Clue.class);
        for (FileSignal signal : FileSignal.values()) {
            points.merge(signal.clue(), signal.in(pointsOfSignals), Double::sum);
        }
        List<RankedFile.Evidence> evidence = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        points.put(
                Clue.OUTMATCHED,
                candidates.shortlist().shortListPenalty(candidates.shortlist().row(file)));
        points.entrySet().stream()
                .filter(part -> part.getValue() != 0)
                .sorted(Map.Entry.<Clue, Double>comparingByValue().reversed())
                .forEachOrdered(part -> {
                    Clue clue = part.getKey();
                    String description = describe(clue);
                    evidence.add(new ScoredFile.Part(description, part.getValue()));
                    boolean pointed = clue == Clue.PATH || clue == Clue.FRAME;
                    if (part.getValue() > 0 && clue.isReason() && (pointed || reasons.size() < REASONS)) {
                        reasons.add(pointed ? 0 : reasons.size(), description);
                    }
                });
        String reason = reasons.isEmpty() ? "has some of the task's words" : String.join("; ", reasons);
        return new ScoredFile(snapshot.path(file), line, reason, List.copyOf(evidence));
    }

    private String describe(Clue clue) {
        return switch (clue) {
            case TEXT -> with("matches ", bestWords(), clue);
            case SYMBOL -> with("defines ", namedSymbols(), clue);
            case FRAME -> with("in the stack trace at ", frames(), clue);
            case ROLE ->
                "is not source but "
                        + snapshot.role(file).name().toLowerCase(Locale.ROOT).replace('_', ' ');
            default -> clue.description();
        };
    }

    private static String with(String lead, Stream<String> examples, Clue clue) {
        List<String> few = examples.distinct().limit(EXAMPLES).toList();
        return few.isEmpty() ? clue.description() : lead + String.join(", ", few);
    }

    private Stream<String> bestWords() {
        double[] shares = candidates.matches().shares(file, inquiry.weights());
        return Arrays.stream(Order.top(shares, EXAMPLES, word -> true)).mapToObj(inquiry.words()::text);
    }

    private Stream<String> namedSymbols() {
        return candidates.named().stream()
                .filter(symbol -> symbol.file() == file)
                .sorted(Comparator.comparing(NamedSymbol::zone).thenComparingDouble(symbol -> -symbol.strength()))
                .map(symbol -> snapshot.definition(file, symbol.definition()).qualifiedName());
    }

    private Stream<String> frames() {
        return inquiry.pointers().places().stream()
                .filter(located -> located.file() == file)
                .map(Pointers.Located::place)
                .filter(place -> place.trace() != Place.NO_TRACE && place.line() > 0)
                .map(place -> "line " + place.line());
    }
}
