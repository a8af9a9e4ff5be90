package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.rank.Matches;
import dev.tandem.repograph.internal.rank.Matches.Mix;
import dev.tandem.repograph.internal.rank.NameMatch;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.task.WordForms;
import dev.tandem.repograph.internal.rank.task.Words;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** BM25F between each part of the task and a file, and how far the task has the file's name. */
record TextSignals(Shortlist shortlist, Matches matches, Table<FileSignal> table) {
    /** A root this short turns up inside other words by chance, so it counts only at either end of a name. */
    private static final int SHORT_ROOT_CHARS = 3;

    void measure() {
        RankingContext context = shortlist.context;
        Words words = context.words();
        int[] files = shortlist.files;
        score(FileSignal.TEXT, context.weights(), Mix.ALL);
        score(FileSignal.TITLE, context.weights(Zone.TITLE), Mix.ALL);
        score(FileSignal.PROSE, context.weights(Zone.PROSE), Mix.ALL);
        table.fill(
                FileSignal.KIND_NAMED,
                row -> shortlist.isKindNamed(files[row])
                        ? ShapeSignals.OFF_TOPIC * table.get(FileSignal.TITLE, row)
                        : 0);
        score(FileSignal.TITLE_IN_NAME, context.weights(Zone.TITLE), Mix.NAME);
        score(FileSignal.TITLE_IN_FOLDER, context.weights(Zone.TITLE), Mix.FOLDER);
        table.fill(FileSignal.ROUGH_RANK, row -> StrictMath.log((double) files.length / shortlist.rank(row)));
        List<String> roots = IntStream.range(0, words.size())
                .filter(word -> !words.isStopWord(word))
                .mapToObj(word -> WordForms.root(letters(words.text(word))))
                .filter(root -> root.length() >= SHORT_ROOT_CHARS)
                .toList();
        for (int row = 0; row < files.length; row++) {
            String name = RepoPaths.subject(context.snapshot().path(files[row]));
            table.set(FileSignal.NAME_IN_TASK, row, NameMatch.of(context, name).inTask());
            table.set(FileSignal.NAME_SPELLED, row, spelled(WordForms.root(letters(name)), roots));
            int word = words.find(Terms.ofName(name.replace('-', '_')));
            if (word != TermTable.ABSENT) {
                table.set(FileSignal.WHOLE_NAME, row, StrictMath.log1p(words.weight(word)) * matches.rarity(word));
            }
        }
    }

    private void score(FileSignal signal, double[] weights, Mix mix) {
        double[] scores = matches.scores(shortlist.commitScores.withoutJargon(weights), mix);
        table.fillShares(signal, row -> scores[shortlist.files[row]]);
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
    }

    /** The share of the name that the roots cover. A name that starts one of them is taken as short for it. */
    private static double spelled(String name, List<String> roots) {
        BitSet covered = new BitSet();
        for (String root : roots) {
            if (name.length() > SHORT_ROOT_CHARS && root.startsWith(name)) {
                return 1;
            }
            int at = name.indexOf(root);
            if (at >= 0 && (root.length() > SHORT_ROOT_CHARS || at == 0 || at + root.length() == name.length())) {
                covered.set(at, at + root.length());
            }
        }
        return (double) covered.cardinality() / Math.max(1, name.length());
    }
}
