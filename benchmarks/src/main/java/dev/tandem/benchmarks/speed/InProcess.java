package dev.tandem.benchmarks.speed;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.management.OperatingSystemMXBean;
import dev.tandem.benchmarks.peer.Stopwatch;
import dev.tandem.benchmarks.speed.Questions.Subject;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Impact;
import dev.tandem.repograph.ImpactQuery;
import dev.tandem.repograph.NeighborQuery;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.RepoGraph;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Our half of the warm queries, in a JVM with no flags. It does just what ask.cjs does for CodeGraph, and then edits. */
public final class InProcess {
    private static final Duration WARM_UP = Duration.ofSeconds(3);
    private static final Duration FIRST_WARM_UP = Duration.ofSeconds(15);
    private static final Duration MEASURED = Duration.ofSeconds(1);

    private InProcess() {}

    /** Takes the questions on standard input, and asks them of the current folder. */
    public static void main(String[] arguments) throws IOException {
        Questions questions = new ObjectMapper().readValue(System.in, Questions.class);
        List<String> tasks = questions.tasks();
        List<String> timed = tasks.subList(tasks.size() / 2, tasks.size());
        try (RepoGraph graph = RepoGraph.open(Path.of("."))) {
            Stopwatch.Work<String> bundle = task -> graph.contextBundle(task).toMarkdown();
            List<Double> unused = repeat(tasks.subList(0, tasks.size() / 2), FIRST_WARM_UP, bundle);
            time(Metric.NEW_TASK_BUNDLE, timed, Duration.ZERO, bundle);
            timeWarm(Metric.REPEATED_BUNDLE, timed, bundle);
            timeWarm(Metric.REPEATED_SYMBOL, questions.subjects(), subject -> graph.symbol(subject.name()));
            Stopwatch.Work<Subject> callers = subject -> graph.neighbors(
                    NeighborQuery.of(subject.name()).relation(Relation.CALLS).direction(Direction.IN));
            time(Metric.FIRST_CALLERS, questions.subjects(), Duration.ZERO, callers);
            timeWarm(Metric.REPEATED_CALLERS, questions.subjects(), callers);
            timeWarm(Metric.REPEATED_IMPACT, questions.subjects(), subject -> {
                Impact impact = impact(graph, subject);
                return List.of(impact.directlyAffected(), impact.importNeighbors());
            });
            timeWarm(Metric.REPEATED_IMPACT_WITH_TESTS_AND_DOCS, questions.subjects(), subject -> {
                Impact impact = impact(graph, subject);
                return List.of(
                        impact.directlyAffected(),
                        impact.importNeighbors(),
                        impact.configOrDocs(),
                        impact.testTargets());
            });
            time(Metric.UPDATE, questions.subjects(), MEASURED, subject -> {
                edit(subject);
                return graph.update(subject.path());
            });
            time(Metric.BUNDLE_AFTER_EDIT, timed, MEASURED, task -> {
                edit(questions.subjects().get(0));
                return bundle.on(task);
            });
            time(Metric.CALLERS_AFTER_EDIT, questions.subjects(), MEASURED, subject -> {
                edit(subject);
                return callers.on(subject);
            });
        }
    }

    private static void edit(Subject subject) throws IOException {
        Files.writeString(Path.of(subject.path()), "\n", StandardOpenOption.APPEND);
    }

    private static Impact impact(RepoGraph graph, Subject subject) {
        return graph.impact(ImpactQuery.of().lines(subject.path(), subject.line(), subject.line()));
    }

    private static <T> void timeWarm(Metric figure, List<T> items, Stopwatch.Work<T> work) throws IOException {
        List<Double> unused = repeat(items, WARM_UP, work);
        time(figure, items, MEASURED, work);
    }

    /** Prints the median wall time, and the mean CPU time of the whole process. */
    private static <T> void time(Metric figure, List<T> items, Duration least, Stopwatch.Work<T> work)
            throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long cpu = system.getProcessCpuTime();
        List<Double> times = repeat(items, least, work);
        double meanCpu = (system.getProcessCpuTime() - cpu) / 1e6 / times.size();
        System.out.println(figure + " " + Readings.median(times) + " " + meanCpu);
    }

    /** The milliseconds of each call, over whole rounds until the time is up. */
    private static <T> List<Double> repeat(List<T> items, Duration least, Stopwatch.Work<T> work) throws IOException {
        List<Double> times = new ArrayList<>();
        long end = System.nanoTime() + least.toNanos();
        do {
            for (T item : items) {
                times.add(Stopwatch.median(List.of(item), 0, 1, work));
            }
        } while (System.nanoTime() < end);
        return times;
    }
}
