package dev.tandem.repograph.rank.file;

import dev.tandem.repograph.index.PathNames;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.rank.Inquiry;
import dev.tandem.repograph.rank.Matches;
import dev.tandem.repograph.rank.Matches.Mix;
import dev.tandem.repograph.rank.NameMatch;
import dev.tandem.repograph.rank.model.Order;
import dev.tandem.repograph.rank.model.Table;
import dev.tandem.repograph.rank.task.Words;
import dev.tandem.repograph.rank.task.Zone;
import dev.tandem.repograph.text.TermTable;
import dev.tandem.repograph.text.Terms;
import java.util.Arrays;

/** BM25 between each part of the task and each part of a file, and how far the task has the file's name. */
final class TextSignals {
    /** Any occurrence counts in full, whatever the file's length. */
    private static final Mix PRESENCE = new Mix(1, 1, 1, 1, 0);

    private final Inquiry inquiry;
    private final Words words;
    private final Matches matches;
    private final int[] files;
    private final Table<FileSignal> table;

    TextSignals(Shortlist shortlist, Matches matches, Table<FileSignal> table) {
        inquiry = shortlist.inquiry;
        words = inquiry.words();
        files = shortlist.files;
        this.matches = matches;
        this.table = table;
    }

    void measure() {
        double[] all = inquiry.weights();
        double[] title = zone(Zone.TITLE);
        double[] looseTitle = words.weights(word -> Math.min(1, title[word] + words.weight(word, Zone.VARIANT)));
        score(FileSignal.TEXT, all, Mix.ALL);

        score(FileSignal.TITLE, title, Mix.ALL);
        score(FileSignal.TOPICAL_TITLE, words.weights(word -> looseTitle[word] * matches.topicality(word)), Mix.ALL);
        score(
                FileSignal.TOPICAL_PROSE,
                words.weights(word -> words.weight(word, Zone.PROSE) * matches.topicality(word)),
                Mix.ALL);
        score(
                FileSignal.REPEATED_TITLE,
                words.weights(word -> title[word] * (words.weight(word, Zone.PROSE) + words.weight(word, Zone.CODE))),
                Mix.ALL);
        table.fill(FileSignal.ROUGH_RANK, row -> StrictMath.log((double) files.length / (1 + row)));
        score(FileSignal.PROSE, zone(Zone.PROSE), Mix.ALL);
        score(FileSignal.CODE, zone(Zone.CODE), Mix.ALL);
        score(FileSignal.VARIANTS, zone(Zone.VARIANT), Mix.ALL);
        score(FileSignal.IDENTIFIERS, words.weights(word -> words.isCompound(word) ? all[word] : 0), Mix.ALL);
        score(FileSignal.BODY, all, Mix.BODY);
        score(FileSignal.TITLE_IN_BODY, title, Mix.BODY);
        score(FileSignal.TITLE_COVERED, title, PRESENCE);
        score(FileSignal.TASK_COVERED, all, PRESENCE);
        score(FileSignal.SYMBOL_WORDS, all, Mix.SYMBOLS);
        score(FileSignal.TITLE_IN_SYMBOLS, looseTitle, Mix.SYMBOLS);
        score(FileSignal.NAME_WORDS, all, Mix.NAME);
        score(FileSignal.FOLDER_WORDS, all, Mix.FOLDER);
        score(FileSignal.TITLE_IN_FOLDER, looseTitle, Mix.FOLDER);
        int[] order = Order.all(Arrays.stream(files)
                .mapToDouble(file -> inquiry.textScores()[file])
                .toArray());
        for (int rank = 0; rank < order.length; rank++) {
            table.set(
                    FileSignal.TEXT_RANK,
                    order[rank],
                    table.get(FileSignal.TEXT, order[rank]) == 0 ? 0 : 1.0 / (1 + rank));
        }
        names();
    }

    private double[] zone(Zone zone) {
        return words.weights(word -> words.weight(word, zone));
    }

    private void score(FileSignal signal, double[] weights, Mix mix) {
        double[] scores = matches.scores(weights, mix);
        table.fillShares(signal, row -> scores[files[row]]);
    }

    private void names() {
        Snapshot snapshot = inquiry.corpus().snapshot();
        double[] rarities = new double[files.length];
        for (int row = 0; row < files.length; row++) {
            String path = snapshot.path(files[row]);
            String subject = PathNames.subject(path);
            NameMatch match = NameMatch.of(inquiry, subject);
            table.set(FileSignal.NAME_IN_TITLE, row, match.inTitle());
            table.set(FileSignal.NAME_IN_TASK, row, match.inTask());
            rarities[row] = match.titleRarity();
            int word = words.find(Terms.ofName(subject.replace('-', '_')));
            if (word != TermTable.ABSENT) {
                table.set(
                        FileSignal.RARE_WHOLE_NAME,
                        row,
                        StrictMath.log1p(words.weight(word)) * matches.rarity(word) / 4);
                table.set(
                        FileSignal.WHOLE_NAME_IN_TITLE,
                        row,
                        words.count(word, Zone.TITLE) + words.count(word, Zone.VARIANT) > 0);
                table.set(FileSignal.WHOLE_NAME_IN_PROSE, row, StrictMath.log1p(words.count(word, Zone.PROSE)));
                table.set(FileSignal.WHOLE_NAME_IN_CODE, row, StrictMath.log1p(words.count(word, Zone.CODE)));
            }
        }
        table.fillShares(FileSignal.NAME_RARITY, row -> rarities[row]);
    }
}
