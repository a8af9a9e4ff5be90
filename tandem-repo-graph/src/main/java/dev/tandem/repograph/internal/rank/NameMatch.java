package dev.tandem.repograph.internal.rank;

import dev.tandem.repograph.internal.rank.task.Words;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;

/**
 * How far a task has the words of a file's or symbol's name.
 *
 * @param inTitle the share of its words that the title has, in any form
 * @param inTask the share that the whole task has
 * @param titleRarity the summed rarity of those in the title
 */
public record NameMatch(double inTitle, double inTask, double titleRarity) {
    public static NameMatch of(RankingContext context, String name) {
        Words words = context.words();
        int[] terms = Terms.words(name);
        double inTitle = 0;
        double inTask = 0;
        double rarity = 0;
        for (int term : terms) {
            int word = words.find(term);
            if (word != TermTable.ABSENT && !words.isStopWord(word)) {
                inTask++;
                if (words.count(word, Zone.TITLE) > 0) {
                    inTitle++;
                    rarity += context.matches().rarity(word);
                }
            }
        }
        int count = Math.max(1, terms.length);
        return new NameMatch(inTitle / count, inTask / count, rarity);
    }
}
