package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.benchmarks.localization.Tally;
import dev.tandem.repograph.rank.file.Clue;
import dev.tandem.repograph.rank.file.FileSignal;
import dev.tandem.repograph.rank.model.Model;
import dev.tandem.repograph.rank.model.ModelFile;
import dev.tandem.repograph.rank.model.Signal;
import dev.tandem.repograph.rank.span.SpanSignal;
import dev.tandem.repograph.rank.span.Stretch;
import dev.tandem.repograph.rank.test.TestSignal;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Cross-validates the four models on measured cases, and fits the ones that ship. */
public final class Study {
    static final Trainer.Settings FILES = new Trainer.Settings(8, 16, 0.02, 0.03, new BitSet());
    static final Trainer.Settings SPANS = new Trainer.Settings(0, 10, 0.003, 0.003, new BitSet());
    static final Trainer.Settings TESTS = new Trainer.Settings(8, 10, 0.01, 0.01, new BitSet());

    private final List<Samples> cases;
    private final Folds folds;
    private final PrintStream out;

    public Study(List<Samples> cases, PrintStream out) {
        this.cases = cases.stream()
                .sorted(Comparator.comparing(each -> each.files().of().id()))
                .toList();
        this.out = out;
        folds = new Folds(cases.stream().map(each -> each.files().of()).toList());
    }

    public void report() {
        Tally rough = new Tally();
        one(Samples::files)
                .forEach(sample ->
                        rough.add(sample.of(), sample.paths(), sample.of().files()));
        out.println("Files, by the first pass alone\n" + rough.table());
        out.println("Files\n" + files(one(Samples::files), FILES).table());
        out.println("Files, with no history\n"
                + files(one(Samples::filesWithoutHistory), FILES).table());
        out.println("The first span of each changed file\n" + spans(SPANS).table());
        Function<Case, Model> models = folds.fit(allTests(), TESTS);
        out.println("Tests, from the changed files alone\n"
                + tests(many(Samples::tests), models).table());
        out.print(tests(many(Samples::testsWithTask), models).row("with the task"));
        out.println(tests(many(Samples::testsWithoutHistory), models).row("no history"));
    }

    /** What each sort of evidence adds to the text alone. The first pass's rank mixes them all, so it is left out. */
    public void reportClues() {
        out.println("Files, from the text, the role and one more clue");
        Trainer.Settings linear = new Trainer.Settings(0, FILES.epochs(), FILES.decay(), 0, new BitSet());
        for (Clue clue : Arrays.stream(FileSignal.values())
                .map(FileSignal::clue)
                .distinct()
                .toList()) {
            List<Clue> kept = List.of(Clue.TEXT, Clue.ROLE, clue);
            BitSet ignored = signals(signal -> signal == FileSignal.ROUGH_RANK || !kept.contains(signal.clue()));
            out.print(files(one(Samples::files), linear.ignoring(ignored))
                    .row(clue.name().toLowerCase(Locale.ROOT)));
        }
    }

    public void write(Path folder) throws IOException {
        write(folder, "files", one(Samples::files), FILES, FileSignal.values());
        write(folder, "files-without-history", one(Samples::filesWithoutHistory), FILES, FileSignal.values());
        write(folder, "spans", many(Samples::spans), SPANS, SpanSignal.values());
        write(folder, "tests", allTests(), TESTS, TestSignal.values());
    }

    private static void write(
            Path folder, String name, List<Sample> samples, Trainer.Settings settings, Signal[] signals)
            throws IOException {
        Files.writeString(folder.resolve(name + ".weights"), ModelFile.format(Trainer.fit(samples, settings), signals));
    }

    static BitSet signals(Predicate<FileSignal> wanted) {
        BitSet set = new BitSet();
        Arrays.stream(FileSignal.values())
                .filter(wanted)
                .mapToInt(Signal::ordinal)
                .forEach(set::set);
        return set;
    }

    Tally files(List<Sample> samples, Trainer.Settings settings) {
        Function<Case, Model> models = folds.fit(samples, settings);
        Tally tally = new Tally();
        samples.forEach(sample -> tally.add(
                sample.of(),
                sample.answer(models.apply(sample.of())),
                sample.of().files()));
        return tally;
    }

    Tally spans(Trainer.Settings settings) {
        List<Sample> samples = many(Samples::spans);
        Function<Case, Model> models = folds.fit(samples, settings);
        Tally tally = new Tally();
        for (Sample sample : samples) {
            Case of = sample.of();
            List<Stretch> best = Stretch.best(sample.pieces(), models.apply(of).scores(sample.signals()), 1);
            tally.add(
                    of, best.stream().anyMatch(span -> of.changes(sample.paths().get(0), span.first(), span.last())));
        }
        return tally;
    }

    static Tally tests(List<Sample> samples, Function<Case, Model> models) {
        Tally tally = new Tally();
        samples.forEach(sample -> tally.add(
                sample.of(),
                sample.answer(models.apply(sample.of())),
                sample.of().tests()));
        return tally;
    }

    /** One model serves with and without a task or a history, so it learns from all three. */
    List<Sample> allTests() {
        return Stream.of(many(Samples::tests), many(Samples::testsWithTask), many(Samples::testsWithoutHistory))
                .flatMap(List::stream)
                .toList();
    }

    List<Sample> one(Function<Samples, Sample> part) {
        return cases.stream().map(part).toList();
    }

    List<Sample> many(Function<Samples, List<Sample>> part) {
        return cases.stream().map(part).flatMap(List::stream).toList();
    }
}
