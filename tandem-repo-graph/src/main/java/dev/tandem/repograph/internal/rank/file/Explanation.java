package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.RankedFile;
import dev.tandem.repograph.internal.rank.MentionedFiles;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.task.PathMention;
import dev.tandem.repograph.internal.result.ScoredFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Puts one file's score into words, one group of signals at a time. */
record Explanation(RankingContext context, Candidates candidates, int file) {
    private static final int REASONS = 2;
    private static final int EXAMPLES = 4;

    RankedFile of(double[] pointsOfSignals, int line, double probability) {
        Map<SignalGroup, Double> points = new EnumMap<>(SignalGroup.class);
        for (FileSignal signal : FileSignal.values()) {
            points.merge(signal.group(), signal.in(pointsOfSignals), Double::sum);
        }
        List<RankedFile.Evidence> evidence = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        points.put(
                SignalGroup.OUTMATCHED,
                candidates.shortlist().shortListPenalty(candidates.shortlist().row(file)));
        points.entrySet().stream()
                .filter(part -> part.getValue() != 0)
                .sorted(Map.Entry.<SignalGroup, Double>comparingByValue().reversed())
                .forEachOrdered(part -> {
                    SignalGroup group = part.getKey();
                    String description = describe(group);
                    evidence.add(new ScoredFile.Part(description, part.getValue()));
                    boolean pointed = group == SignalGroup.PATH || group == SignalGroup.FRAME;
                    if (part.getValue() > 0 && group.isReason() && (pointed || reasons.size() < REASONS)) {
                        reasons.add(pointed ? 0 : reasons.size(), description);
                    }
                });
        String reason = reasons.isEmpty() ? "has some of the task's words" : String.join("; ", reasons);
        return new ScoredFile(context.snapshot().path(file), line, reason, probability, List.copyOf(evidence));
    }

    private String describe(SignalGroup group) {
        return switch (group) {
            case TEXT -> with("matches ", bestWords(), group);
            case SYMBOL -> with("defines ", namedSymbols(), group);
            case FRAME -> with("in the stack trace at ", frames(), group);
            case ROLE ->
                "is not source but "
                        + context.snapshot()
                                .role(file)
                                .name()
                                .toLowerCase(Locale.ROOT)
                                .replace('_', ' ');
            default -> group.description();
        };
    }

    private static String with(String lead, Stream<String> examples, SignalGroup group) {
        List<String> few = examples.distinct().limit(EXAMPLES).toList();
        return few.isEmpty() ? group.description() : lead + String.join(", ", few);
    }

    private Stream<String> bestWords() {
        double[] shares = candidates.matches().shares(file, context.weights());
        return Arrays.stream(Order.top(shares, EXAMPLES, word -> true)).mapToObj(context.words()::text);
    }

    private Stream<String> namedSymbols() {
        return candidates.named().stream()
                .filter(symbol -> symbol.file() == file)
                .sorted(Comparator.comparing(NamedSymbol::zone).thenComparingDouble(symbol -> -symbol.strength()))
                .map(symbol ->
                        context.snapshot().definition(file, symbol.definition()).qualifiedName());
    }

    private Stream<String> frames() {
        return context.mentions().places().stream()
                .filter(located -> located.file() == file)
                .map(MentionedFiles.Located::place)
                .filter(place -> place.trace() != PathMention.NO_TRACE && place.line() > 0)
                .map(place -> "line " + place.line());
    }
}
