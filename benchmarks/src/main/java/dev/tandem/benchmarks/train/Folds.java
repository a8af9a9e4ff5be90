package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.repograph.internal.rank.model.Model;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Cross-validation by repository owner: a case is only ever scored by a model that saw nothing of its owner's. */
public final class Folds {
    private static final int COUNT = 8;

    private final Map<String, Integer> foldOfOwner = new HashMap<>();

    /** The owners with most cases are placed first, each in the fold that is smallest so far. */
    public Folds(List<Case> cases) {
        Map<String, Integer> sizes = new TreeMap<>();
        cases.stream().filter(Case::isRealIssue).forEach(each -> sizes.merge(each.owner(), 1, Integer::sum));
        int[] filled = new int[COUNT];
        sizes.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .forEach(owner -> {
                    int smallest = IntStream.range(0, COUNT)
                            .reduce((a, b) -> filled[b] < filled[a] ? b : a)
                            .orElseThrow();
                    filled[smallest] += owner.getValue();
                    foldOfOwner.put(owner.getKey(), smallest);
                });
    }

    /** The model by which to score each case. */
    public Function<Case, Model> fit(List<Sample> samples, Function<List<Sample>, Model> trainer) {
        List<Model> models = IntStream.rangeClosed(0, COUNT)
                .parallel()
                .mapToObj(fold -> trainer.apply(samples.stream()
                        .filter(sample -> fold(sample.of()) != fold)
                        .toList()))
                .toList();
        return each -> models.get(fold(each));
    }

    /** The owners that have no real issues make a fold of their own. */
    private int fold(Case of) {
        return foldOfOwner.getOrDefault(of.owner(), COUNT);
    }
}
