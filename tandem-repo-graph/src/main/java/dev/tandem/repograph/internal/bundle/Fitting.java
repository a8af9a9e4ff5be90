package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.FileLines;
import dev.tandem.repograph.RankedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Fits a bundle to its budget. Its items stand in order of worth, and the longest start of that order whose text fits is
 * taken. The text is measured as it will be returned, so the result holds for any way of counting.
 */
public final class Fitting {
    private static final int FIRST_FILES = 3;
    private static final int FIRST_TESTS = 2;
    private static final int FIRST_EXCERPTS = 8;

    /** A further file is named, even if none of it is quoted, when it is this likely. */
    private static final double MIN_PROBABILITY = 0.05;

    /** How many items after the first that does not fit are tried in the room that is left. */
    private static final int LAST_TRIES = 8;

    public record Result(String text, List<FileLines> quotedLines) {}

    private final Bundle bundle;
    private final List<Consumer<Markdown>> items = new ArrayList<>();

    private Fitting(Bundle bundle) {
        this.bundle = bundle;
        List<RankedFile> files = bundle.files();
        int stale = bundle.gaps().indexOf(BundleGaps.STALE) + 1;
        int likely = (int) files.stream()
                .takeWhile(file -> file.probability() >= MIN_PROBABILITY)
                .count();
        int named = Math.max(bundle.pinnedFiles(), Math.max(FIRST_FILES, likely));
        offer(bundle.gaps(), 0, stale, Markdown::gap);
        offer(files, 0, 1, Markdown::name);
        offer(bundle.excerpts(), 0, 1, Markdown::quote);
        offer(files, 1, FIRST_FILES, Markdown::name);
        offer(bundle.testTargets(), 0, FIRST_TESTS, Markdown::test);
        offer(bundle.gaps(), stale, Integer.MAX_VALUE, Markdown::gap);
        offer(bundle.excerpts(), 1, FIRST_EXCERPTS, Markdown::quote);
        offer(files, FIRST_FILES, named, Markdown::name);
        offer(bundle.excerpts(), FIRST_EXCERPTS, Integer.MAX_VALUE, Markdown::quote);
        offer(bundle.testTargets(), FIRST_TESTS, Integer.MAX_VALUE, Markdown::test);
        offer(files, named, Integer.MAX_VALUE, Markdown::name);
    }

    public static Result of(Bundle bundle) {
        return new Fitting(bundle).fit();
    }

    private <T> void offer(List<T> list, int from, int to, BiConsumer<Markdown, T> add) {
        list.stream().limit(to).skip(from).forEach(item -> items.add(markdown -> add.accept(markdown, item)));
    }

    private Result fit() {
        int fitting = longestStart();
        List<Consumer<Markdown>> kept = new ArrayList<>(items.subList(0, fitting));
        for (int next = fitting + 1; fitting > 0 && next < Math.min(items.size(), fitting + 1 + LAST_TRIES); next++) {
            kept.add(items.get(next));
            if (!fits(kept)) {
                kept.remove(kept.size() - 1);
            }
        }
        Markdown markdown = write(kept);
        return kept.isEmpty() ? new Result(bare(), List.of()) : new Result(markdown.text(), markdown.quotedLines());
    }

    /** Doubles, then halves, so that no text much longer than the budget is written. */
    private int longestStart() {
        int fits = 0;
        int tooMany = 1;
        while (tooMany <= items.size() && fits(items.subList(0, tooMany))) {
            fits = tooMany;
            tooMany = Math.min(2 * tooMany, items.size() + 1);
        }
        while (tooMany - fits > 1) {
            int middle = (fits + tooMany) / 2;
            if (fits(items.subList(0, middle))) {
                fits = middle;
            } else {
                tooMany = middle;
            }
        }
        return fits;
    }

    private boolean fits(List<Consumer<Markdown>> some) {
        return bundle.budget().allows(write(some).text());
    }

    private Markdown write(List<Consumer<Markdown>> some) {
        Markdown markdown = new Markdown(bundle);
        some.forEach(item -> item.accept(markdown));
        return markdown;
    }

    /** For a budget too small for one whole item: the best path and what is left out, as far as they fit. */
    private String bare() {
        List<String> attempts = new ArrayList<>();
        if (!bundle.files().isEmpty()) {
            String best = MarkdownText.code(bundle.files().get(0).path());
            attempts.add(best + "\nLeft out: " + (bundle.files().size() - 1 + bundle.omittedFiles()) + " files.\n");
            attempts.add(best);
        }
        attempts.add("All left out: the budget is too small.");
        return attempts.stream().filter(bundle.budget()::allows).findFirst().orElse("");
    }
}
