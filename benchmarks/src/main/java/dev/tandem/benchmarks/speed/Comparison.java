package dev.tandem.benchmarks.speed;

import static dev.tandem.benchmarks.speed.Metric.BARE_PARSING;
import static dev.tandem.benchmarks.speed.Metric.BUNDLE_AFTER_EDIT;
import static dev.tandem.benchmarks.speed.Metric.CALLERS_AFTER_EDIT;
import static dev.tandem.benchmarks.speed.Metric.COLD_INDEX;
import static dev.tandem.benchmarks.speed.Metric.COMMAND_BUNDLE;
import static dev.tandem.benchmarks.speed.Metric.DISK;
import static dev.tandem.benchmarks.speed.Metric.FIRST_CALLERS;
import static dev.tandem.benchmarks.speed.Metric.NEW_TASK_BUNDLE;
import static dev.tandem.benchmarks.speed.Metric.PEAK_MEMORY;
import static dev.tandem.benchmarks.speed.Metric.REPEATED_BUNDLE;
import static dev.tandem.benchmarks.speed.Metric.REPEATED_CALLERS;
import static dev.tandem.benchmarks.speed.Metric.REPEATED_IMPACT;
import static dev.tandem.benchmarks.speed.Metric.REPEATED_IMPACT_WITH_TESTS_AND_DOCS;
import static dev.tandem.benchmarks.speed.Metric.REPEATED_SYMBOL;
import static dev.tandem.benchmarks.speed.Metric.SECOND_WORKTREE;
import static dev.tandem.benchmarks.speed.Metric.UPDATE;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.benchmarks.peer.CodeGraph;
import dev.tandem.benchmarks.peer.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Both tools in turn on one repository, each in a clone of its own. */
final class Comparison {
    private static final int COMMAND_TASKS = 7;

    private final Tandem tandem;
    private final CodeGraph peer;
    private final Path source;
    private final Path work;
    private final Questions questions;
    private final Readings ours = new Readings();
    private final Readings theirs = new Readings();

    Comparison(Tandem tandem, CodeGraph peer, Path source, Path work) {
        this.tandem = tandem;
        this.peer = peer;
        this.source = source;
        this.work = work;
        questions = Questions.about(source);
    }

    void run(int rounds) throws IOException {
        Path ourRepo = work.resolve("ours");
        Path theirRepo = work.resolve("theirs");
        Path code = Files.write(work.resolve("code.txt"), BareParsing.files(source));
        for (int round = 0; round < rounds; round++) {
            indexCold(Checkouts.clone(source, ourRepo), Checkouts.clone(source, theirRepo));
            ours.add(
                    BARE_PARSING,
                    Cost.of(Tandem.java(
                            ourRepo,
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            BareParsing.class.getName(),
                            code.toString())));
            Path worktree = work.resolve("worktree");
            Checkouts.delete(worktree);
            Checkouts.run(ourRepo, "git", "worktree", "add", "--quiet", "--detach", worktree.toString());
            ours.add(SECOND_WORKTREE, Cost.of(tandem.command(worktree, "index")));
        }
        for (String task : questions.tasks().subList(0, COMMAND_TASKS)) {
            theirs.add(
                    COMMAND_BUNDLE,
                    Cost.of(peer.command(theirRepo, "context", "--format", "json", "--no-code", "--", task)));
            ours.add(COMMAND_BUNDLE, Cost.of(tandem.command(ourRepo, "bundle", task)));
        }
        String json = new ObjectMapper().writeValueAsString(questions);
        theirs.addAll(Programs.output(peer.script(theirRepo, "times"), json));
        ours.addAll(Programs.output(Tandem.java(ourRepo, InProcess.class.getName()), json));
    }

    private void indexCold(Path ourRepo, Path theirRepo) throws IOException {
        Checkouts.delete(tandem.cache());
        Cost their = Cost.of(peer.command(theirRepo, "init", "-y", "."));
        theirs.add(COLD_INDEX, their);
        theirs.add(PEAK_MEMORY, their.peakMegabytes());
        theirs.add(DISK, Checkouts.megabytes(theirRepo.resolve(CodeGraph.INDEX_FOLDER)));
        Cost our = Cost.of(tandem.command(ourRepo, "index"));
        ours.add(COLD_INDEX, our);
        ours.add(PEAK_MEMORY, our.peakMegabytes());
        ours.add(DISK, Checkouts.megabytes(ourRepo.resolve(".tandem"), tandem.cache()));
    }

    void print() {
        System.out.println("| | Tandem | Against | | Times better |\n|---|---|---|---|---|");
        for (Metric figure : List.of(
                COLD_INDEX,
                REPEATED_BUNDLE,
                NEW_TASK_BUNDLE,
                REPEATED_SYMBOL,
                REPEATED_CALLERS,
                FIRST_CALLERS,
                REPEATED_IMPACT,
                COMMAND_BUNDLE,
                PEAK_MEMORY,
                DISK)) {
            row(figure, "CodeGraph", theirs, figure);
        }
        row(REPEATED_IMPACT_WITH_TESTS_AND_DOCS, "CodeGraph", theirs, REPEATED_IMPACT);
        row(COLD_INDEX, "bare parsing", ours, BARE_PARSING);
        row(UPDATE, "cold index", ours, COLD_INDEX);
        row(BUNDLE_AFTER_EDIT, "cold index", ours, COLD_INDEX);
        row(CALLERS_AFTER_EDIT, "cold index", ours, COLD_INDEX);
        row(SECOND_WORKTREE, "cold index", ours, COLD_INDEX);
    }

    private void row(Metric figure, String against, Readings others, Metric other) {
        System.out.printf(
                "| %s | %s | %s | %s | %.2f |%n",
                figure,
                ours.describe(figure),
                against,
                others.describe(other),
                others.median(other) / ours.median(figure));
    }
}
