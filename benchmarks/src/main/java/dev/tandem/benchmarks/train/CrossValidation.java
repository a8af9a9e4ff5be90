package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.benchmarks.localization.Tally;
import dev.tandem.repograph.internal.bundle.Models;
import dev.tandem.repograph.internal.rank.file.FileSignal;
import dev.tandem.repograph.internal.rank.file.SignalGroup;
import dev.tandem.repograph.internal.rank.model.Model;
import dev.tandem.repograph.internal.rank.model.ModelFile;
import dev.tandem.repograph.internal.rank.model.Signal;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;

/** Cross-validates the models on measured cases, and fits the ones that ship. */
public final class CrossValidation {
    private final List<Sample> samples = new ArrayList<>();
    private final Map<Ranker, Function<Case, Model>> models = new EnumMap<>(Ranker.class);
    private final Folds folds;
    private final PrintStream out;

    public CrossValidation(List<Sample> samples, PrintStream out) {
        samples.stream()
                .sorted(Comparator.comparing(sample -> sample.of().id()))
                .forEach(this.samples::add);
        this.out = out;
        folds = new Folds(of(Ranker.FILES).stream().map(Sample::of).toList());
        for (Ranker ranker : Ranker.values()) {
            if (ranker == Ranker.CONFIDENCE) {
                of(Ranker.FILES).stream()
                        .flatMap(sample -> Samples.confidence(sample, model(Ranker.FILES, sample.of())))
                        .forEach(this.samples::add);
            }
            models.put(ranker, folds.fit(of(ranker), some -> fit(ranker, some, signal -> true)));
        }
    }

    /** The weights by which to make a case's bundle. */
    Models modelsFor(Case of) {
        return new Models(
                model(Ranker.FILES, of),
                model(Ranker.FILES_WITHOUT_HISTORY, of),
                model(Ranker.CONFIDENCE, of),
                model(Ranker.SPANS, of),
                model(Ranker.BLOCKS, of));
    }

    private Model model(Ranker ranker, Case of) {
        return Objects.requireNonNull(models.get(ranker)).apply(of);
    }

    public void report() {
        Tally rough = new Tally();
        for (Sample sample : of(Ranker.FILES)) {
            double[] ranks = new double[sample.signals().size()];
            Arrays.setAll(ranks, row -> -row);
            sample.judge().tally(ranks, rough);
        }
        out.println("Files, by the first pass alone\n" + rough.table());
        for (Ranker ranker : EnumSet.complementOf(EnumSet.of(Ranker.CONFIDENCE))) {
            out.println(ranker.title() + "\n"
                    + tally(ranker, each -> model(ranker, each)).table());
        }
    }

    /** What each sort of evidence is worth. The first pass's rank mixes them all, so it is left out. */
    public void reportGroups() {
        List<SignalGroup> groups = Arrays.stream(FileSignal.values())
                .map(FileSignal::group)
                .distinct()
                .toList();
        out.println("Files, from the text, the role and one more group");
        groups.forEach(
                group -> reportGroups(name(group), List.of(SignalGroup.TEXT, SignalGroup.ROLE, group)::contains));
        out.println("\nFiles, from every group but one");
        reportGroups("(all)", group -> true);
        groups.forEach(group -> reportGroups(name(group), other -> other != group));
    }

    private void reportGroups(String name, Predicate<SignalGroup> kept) {
        Predicate<Signal> used = signal ->
                signal instanceof FileSignal ofFile && ofFile != FileSignal.ROUGH_RANK && kept.test(ofFile.group());
        out.print(tally(Ranker.FILES, folds.fit(of(Ranker.FILES), some -> fit(Ranker.FILES, some, used)))
                .row(name));
    }

    private static String name(SignalGroup group) {
        return group.name().toLowerCase(Locale.ROOT);
    }

    public void write(Path folder) throws IOException {
        for (Ranker ranker : Ranker.values()) {
            Model model = fit(ranker, of(ranker), signal -> true);
            Files.writeString(folder.resolve(ranker.fileName()), format(model, ranker.signals()));
        }
    }

    private Tally tally(Ranker ranker, Function<Case, Model> model) {
        Tally tally = new Tally();
        of(ranker)
                .forEach(sample -> sample.judge().tally(model.apply(sample.of()).scores(sample.signals()), tally));
        return tally;
    }

    private static Model fit(Ranker ranker, List<Sample> samples, Predicate<Signal> used) {
        return Trainer.fit(
                samples.stream()
                        .filter(sample -> ranker.learnsFrom(sample.of()))
                        .toList(),
                ranker.signals(),
                used);
    }

    private List<Sample> of(Ranker ranker) {
        return samples.stream().filter(sample -> sample.ranker() == ranker).toList();
    }

    private static String format(Model model, Signal[] signals) {
        StringBuilder text = new StringBuilder(ModelFile.VERSION).append('\n');
        for (Signal signal : signals) {
            text.append(String.format(Locale.ROOT, "%s %.3f", signal.name(), model.weight(signal)))
                    .append('\n');
        }
        return text.toString();
    }
}
