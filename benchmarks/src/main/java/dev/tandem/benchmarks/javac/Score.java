package dev.tandem.benchmarks.javac;

import dev.tandem.repograph.Confidence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Our calls beside the compiler's. Precision is the share of our edges that the compiler has too. For recall, only our
 * best target for a call counts, so naming every candidate gains nothing.
 */
final class Score {
    private final Map<Confidence, int[]> rightAndAll = new EnumMap<>(Confidence.class);
    private final List<String> misses = new ArrayList<>();
    private final int calls;
    private final long compilerErrors;
    private int recalled;
    private int extracted;

    record Edge(Call call, Confidence confidence) {}

    Score(Compiler.Answer answer, List<Edge> ours) {
        List<Call> truth = answer.calls();
        compilerErrors = answer.errors();
        calls = truth.size();
        Map<String, Set<Call>> truthBySite =
                truth.stream().collect(Collectors.groupingBy(Call::site, Collectors.toSet()));
        Map<String, List<Edge>> oursBySite = ours.stream()
                .sorted(Comparator.comparing(Edge::confidence))
                .collect(Collectors.groupingBy(edge -> edge.call().site()));
        for (Edge edge : ours) {
            Set<Call> right = truthBySite.getOrDefault(edge.call().site(), Set.of());
            int[] counts = rightAndAll.computeIfAbsent(edge.confidence(), key -> new int[2]);
            counts[0] += right.contains(edge.call()) ? 1 : 0;
            counts[1]++;
            if (!right.contains(edge.call()) && (edge.confidence() == Confidence.EXTRACTED || right.isEmpty())) {
                miss("wrong, " + edge.confidence(), edge.call(), right, List.of(edge));
            }
        }
        for (Call call : truth) {
            Set<Call> right = truthBySite.getOrDefault(call.site(), Set.of());
            List<Edge> edges = oursBySite.getOrDefault(call.site(), List.of());
            Optional<Edge> found = edges.stream()
                    .limit(right.size())
                    .filter(edge -> edge.call().equals(call))
                    .findFirst();
            recalled += found.isPresent() ? 1 : 0;
            if (found.isPresent() && found.get().confidence() == Confidence.EXTRACTED) {
                extracted++;
            } else {
                miss(found.isPresent() ? "only guessed" : "missed", call, right, edges);
            }
        }
    }

    private void miss(String kind, Call call, Set<Call> right, List<Edge> edges) {
        misses.add("%s: %s; javac %s; ours %s"
                .formatted(
                        kind,
                        call.site(),
                        right.stream().map(Call::target).sorted().toList(),
                        edges.stream().map(edge -> edge.call().target()).toList()));
    }

    int calls() {
        return calls;
    }

    double precision(Confidence confidence) {
        return (double) counts(confidence)[0] / counts(confidence)[1];
    }

    double recall() {
        return (double) recalled / calls;
    }

    List<String> misses() {
        return misses.stream().sorted().toList();
    }

    static String heading() {
        return "| Sources | Calls | Precision of Extracted | Recall | Recall of Extracted | Inferred: right / all |"
                + " Ambiguous: right / all |\n|---|---|---|---|---|---|---|";
    }

    String row(String name) {

        return String.format(
                Locale.ROOT,
                "| %s | %,d | %.2f%% | %.2f%% | %.2f%% | %d / %d | %d / %d |",
                name + (compilerErrors > 0 ? " (" + compilerErrors + " errors)" : ""),
                calls,
                100 * precision(Confidence.EXTRACTED),
                100 * recall(),
                100.0 * extracted / calls,
                counts(Confidence.INFERRED)[0],
                counts(Confidence.INFERRED)[1],
                counts(Confidence.AMBIGUOUS)[0],
                counts(Confidence.AMBIGUOUS)[1]);
    }

    private int[] counts(Confidence confidence) {
        return rightAndAll.getOrDefault(confidence, new int[2]);
    }
}
