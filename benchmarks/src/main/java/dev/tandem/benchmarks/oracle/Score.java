package dev.tandem.benchmarks.oracle;

import dev.tandem.benchmarks.oracle.Answer.Place;
import dev.tandem.benchmarks.oracle.Answer.Verdict;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Our links of one kind, judged by the compiler's answers. */
public final class Score {
    /** One of our links. */
    public record Edge(Place from, String name, Place to, Confidence confidence) {}

    private final Map<Confidence, Integer> right = new EnumMap<>(Confidence.class);
    private final Map<Confidence, Integer> wrong = new EnumMap<>(Confidence.class);
    private final List<String> faults = new ArrayList<>();
    private int unjudged;
    private int wanted;
    private int found;
    private int extracted;

    public Score(List<Answer> answers, List<Edge> edges) {
        Map<Place, List<Answer>> byLine = answers.stream().collect(Collectors.groupingBy(Answer::place));
        Map<Answer, Confidence> hits = new HashMap<>();
        for (Edge edge : edges) {
            judge(edge, byLine.getOrDefault(edge.from(), List.of()), hits);
        }
        for (Answer answer : answers) {
            if (answer.answer() == Verdict.REPOSITORY) {
                wanted++;
                found += hits.containsKey(answer) ? 1 : 0;
                extracted += hits.get(answer) == Confidence.EXTRACTED ? 1 : 0;
                if (!hits.containsKey(answer)) {
                    faults.add(
                            "missed %s %s, declared at %s".formatted(answer.place(), answer.name(), answer.targets()));
                }
            }
        }
    }

    /** A link has no column, so it is matched by line and name; by line alone if it went through a local alias. */
    private void judge(Edge edge, List<Answer> onLine, Map<Answer, Confidence> hits) {
        List<Answer> named = onLine.stream()
                .filter(answer -> answer.name().equals(edge.name()))
                .toList();
        List<Answer> meant = named.isEmpty() ? onLine : named;
        List<Answer> agreeing = meant.stream()
                .filter(answer -> answer.targets().contains(edge.to()))
                .toList();
        if (!agreeing.isEmpty()) {
            right.merge(edge.confidence(), 1, Integer::sum);
            agreeing.forEach(answer -> hits.merge(answer, edge.confidence(), (a, b) -> a.compareTo(b) < 0 ? a : b));
        } else if (meant.stream().anyMatch(answer -> answer.answer() == Verdict.UNKNOWN)) {
            unjudged++;
        } else {
            wrong.merge(edge.confidence(), 1, Integer::sum);
            faults.add("wrong %s %s %s -> %s, but the compiler says %s"
                    .formatted(
                            edge.confidence(),
                            edge.from(),
                            edge.name(),
                            edge.to(),
                            meant.stream()
                                    .map(answer -> answer.targets().isEmpty() ? answer.answer() : answer.targets())
                                    .toList()));
        }
    }

    public void print(PrintStream out, String title) {
        out.println(title);
        out.println("  recall                  " + share(found, wanted));
        out.println("  covered by EXTRACTED    " + share(extracted, wanted));
        for (Confidence confidence : Confidence.values()) {
            int good = right.getOrDefault(confidence, 0);
            out.printf("  precision of %-10s %s%n", confidence, share(good, good + wrong.getOrDefault(confidence, 0)));
        }
        out.println("  links where the compiler has no answer: " + unjudged);
    }

    public int wanted() {
        return wanted;
    }

    public double recall() {
        return (double) found / wanted;
    }

    public double precision(Confidence confidence) {
        int good = right.getOrDefault(confidence, 0);
        return (double) good / (good + wrong.getOrDefault(confidence, 0));
    }

    public List<String> faults() {
        return faults;
    }

    private static String share(int part, int whole) {
        return whole == 0
                ? "none"
                : String.format(Locale.ROOT, "%5.1f%% (%d of %d)", 100.0 * part / whole, part, whole);
    }

    /** Our links of one relation, from the files of some languages. */
    public static List<Edge> edges(
            Sources sources, Set<String> languages, Relation relation, Function<Integer, List<Link>> links) {
        List<Edge> edges = new ArrayList<>();
        for (int file = 0; file < sources.size(); file++) {
            for (Link link : languages.contains(sources.language(file)) ? links.apply(file) : List.<Link>of()) {
                if (link.relation() == relation) {
                    int line = link.target() == Link.WHOLE_FILE
                            ? 0
                            : sources.facts(link.targetFile())
                                    .definitions()
                                    .get(link.target())
                                    .line();
                    edges.add(new Edge(
                            new Place(sources.path(file), link.line()),
                            link.name(),
                            new Place(sources.path(link.targetFile()), line),
                            link.confidence()));
                }
            }
        }
        return edges;
    }
}
