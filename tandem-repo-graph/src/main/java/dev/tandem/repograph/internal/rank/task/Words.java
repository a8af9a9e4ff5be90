package dev.tandem.repograph.internal.rank.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.TermFilter;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A task's distinct words, numbered from 0, with how often each stands in each zone and which follow each other. The
 * {@link WordForms} of a word count as one.
 */
public final class Words {
    private static final int MAX_WORDS = 600;
    private static final int TITLE_WEIGHT = 3;

    /** The most that any number of repeats in the body can count for. */
    private static final double MAX_REPEATS = 4;

    /** What a word counts for if it stands only inside identifiers, which count whole as well. */
    private static final double FRAGMENT = 0.4;

    private static final Pattern HYPHENATED = Pattern.compile("(?<![\\p{L}-])\\p{L}++(-\\p{L}++)++");

    private final List<Word> words = new ArrayList<>();
    private final Map<String, Integer> numberOfRoot = new HashMap<>();
    private final TermTable terms = new TermTable();
    private final IntList numberOfTerm = new IntList();
    private final TermTable pairs = new TermTable();
    private final IntList pairsInTitle = new IntList();

    private final TermFilter filter;

    /** If a task has only stop words, they count as ordinary words. */
    private final boolean onlyStopWords;

    private static final class Word {
        final String text;
        final boolean compound;
        final boolean stop;
        final IntList written = new IntList();
        final IntList unwritten = new IntList();
        final Map<Zone, Integer> counts = new EnumMap<>(Zone.class);
        boolean alone;
        boolean aloneInTitle;

        Word(String text, boolean compound, boolean stop) {
            this.text = text;
            this.compound = compound;
            this.stop = stop;
        }
    }

    Words(List<TaskLine> lines) {
        for (TaskLine line : lines) {
            String text = line.zone() == Zone.TITLE && lines.size() == 1 ? line.text() : line.withoutNoise();
            List<String> sequence = read(text, line.zone());
            for (Matcher joined = HYPHENATED.matcher(text); joined.find(); ) {
                addCompound(joined.group().replace("-", ""), line.zone());
            }
            if (line.zone() == Zone.TITLE) {
                joinNeighbours(sequence);
            }
        }
        onlyStopWords = words.stream().allMatch(word -> word.stop);
        IntStream.range(0, size()).forEach(this::addUnwrittenForms);
        filter = new TermFilter(terms);
    }

    /** Gives the text's words in order, without compounds. */
    private List<String> read(String text, Zone zone) {
        byte[] utf8 = text.getBytes(UTF_8);
        List<String> sequence = new ArrayList<>();
        int[] previous = {TermTable.ABSENT};
        Terms.scan(utf8, (term, start, end, compound) -> {
            String spelling = new String(utf8, start, end - start, UTF_8);
            int number = add(term, spelling, compound, zone);
            if (number != TermTable.ABSENT && (compound || !(joins(utf8, start - 1) || joins(utf8, end)))) {
                words.get(number).alone = true;
                words.get(number).aloneInTitle |= zone == Zone.TITLE;
            }
            if (!compound) {
                sequence.add(spelling.toLowerCase(Locale.ROOT));
                if (previous[0] != TermTable.ABSENT && number != TermTable.ABSENT) {
                    pairsInTitle.increase(pairs.add(previous[0] * MAX_WORDS + number), zone == Zone.TITLE ? 1 : 0);
                }
                previous[0] = number;
            }
        });
        return sequence;
    }

    private static boolean joins(byte[] utf8, int at) {
        return at >= 0
                && at < utf8.length
                && utf8[at] >= 0
                && Character.isLetterOrDigit(utf8[at] == '_' ? 'a' : utf8[at]);
    }

    /** A title's "date picker" may be the code's {@code DatePicker}. */
    private void joinNeighbours(List<String> title) {
        for (int i = 1; i < title.size(); i++) {
            String joined = title.get(i - 1) + title.get(i);
            if (!Noise.isStopWord(title.get(i - 1))
                    && !Noise.isStopWord(title.get(i))
                    && find(Terms.ofName(joined)) == TermTable.ABSENT) {
                addCompound(joined, Zone.TITLE);
            }
        }
    }

    private void addCompound(String spelling, Zone zone) {
        add(Terms.ofName(spelling), spelling, true, zone);
    }

    private int add(int term, String spelling, boolean compound, Zone zone) {
        int number = find(term);
        if (number == TermTable.ABSENT) {
            if (size() == MAX_WORDS) {
                return TermTable.ABSENT;
            }
            number = numberFor(spelling, compound);
            words.get(number).written.add(term);
            list(term, number);
        }
        words.get(number).counts.merge(zone, 1, Integer::sum);
        return number;
    }

    private int numberFor(String spelling, boolean compound) {
        String lower = spelling.toLowerCase(Locale.ROOT);
        boolean stop = !compound && Noise.isStopWord(lower);
        int number = compound || stop ? size() : numberOfRoot.computeIfAbsent(WordForms.root(lower), root -> size());
        if (number == size()) {
            words.add(new Word(spelling, compound, stop));
        }
        return number;
    }

    private void list(int term, int number) {
        terms.add(term);
        numberOfTerm.add(number);
    }

    private void addUnwrittenForms(int number) {
        Word word = words.get(number);
        boolean inTitle = count(number, Zone.TITLE) > 0;
        if (word.compound || word.stop || (!inTitle && count(number, Zone.PROSE) == 0)) {
            return;
        }
        for (String form : WordForms.of(WordForms.root(word.text.toLowerCase(Locale.ROOT)))) {
            int term = Terms.ofName(form);
            if (find(term) == TermTable.ABSENT && !Noise.isStopWord(form)) {
                word.unwritten.add(term);
                if (inTitle) {
                    list(term, number);
                }
            }
        }
    }

    /** Passes every term that {@link #find} knows. */
    public TermFilter filter() {
        return filter;
    }

    public int size() {
        return words.size();
    }

    /** The terms of the forms that the task has. Not to be changed. */
    public IntList writtenForms(int number) {
        return words.get(number).written;
    }

    /** The terms of its other forms; none for an identifier, or a word that stands only in code. Not to be changed. */
    public IntList otherForms(int number) {
        return words.get(number).unwritten;
    }

    /** The number of the word that has this term, or {@link TermTable#ABSENT}. A title's word is found in any form. */
    public int find(int term) {
        int position = terms.find(term);
        return position == TermTable.ABSENT ? position : numberOfTerm.get(position);
    }

    /** As the task first writes it. */
    public String text(int number) {
        return words.get(number).text;
    }

    public boolean isCompound(int number) {
        return words.get(number).compound;
    }

    public boolean isStopWord(int number) {
        return words.get(number).stop && !onlyStopWords;
    }

    /** Zero for a stop word. */
    public int count(int number, Zone zone) {
        return isStopWord(number) ? 0 : words.get(number).counts.getOrDefault(zone, 0);
    }

    /** How much the word counts in the task as a whole. */
    public double weight(int number) {
        return TITLE_WEIGHT * weight(number, Zone.TITLE)
                + inBody(number, count(number, Zone.PROSE) + count(number, Zone.CODE));
    }

    /** How much it counts in one zone. */
    public double weight(int number, Zone zone) {
        return zone == Zone.TITLE
                ? Math.min(1, count(number, zone)) * (words.get(number).aloneInTitle ? 1 : FRAGMENT)
                : inBody(number, count(number, zone));
    }

    private double inBody(int number, int repeats) {
        return MAX_REPEATS * repeats / (repeats + MAX_REPEATS - 1) * (words.get(number).alone ? 1 : FRAGMENT);
    }

    public double[] weights(IntToDoubleFunction weightOfNumber) {
        double[] weights = new double[size()];
        Arrays.setAll(weights, weightOfNumber);
        return weights;
    }

    /** A number for the pair if the task has the second word straight after the first, or {@link TermTable#ABSENT}. */
    public int pair(int first, int second) {
        return pairs.find(first * MAX_WORDS + second);
    }

    public boolean isPairInTitle(int pair) {
        return pairsInTitle.get(pair) > 0;
    }
}
