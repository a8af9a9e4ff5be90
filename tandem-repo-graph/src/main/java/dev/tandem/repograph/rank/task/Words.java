package dev.tandem.repograph.rank.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.text.IntList;
import dev.tandem.repograph.text.TermTable;
import dev.tandem.repograph.text.Terms;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A task's distinct terms, numbered from 0, with how often each stands in each zone and which follow each other. */
public final class Words {
    private static final int MAX_TERMS = 600;
    private static final int TITLE_WEIGHT = 3;

    /** The most that any number of repeats in the body can count for. */
    private static final double MAX_REPEATS = 4;

    private static final int MIN_ROOT_CHARS = 4;
    private static final List<String> ENDINGS = List.of(
            "ations", "ation", "ators", "ator", "ions", "ing", "ion", "ers", "ies", "er", "ed", "es", "or", "e", "s",
            "y", "");
    private static final Pattern HYPHENATED = Pattern.compile("(?<![\\p{L}-])\\p{L}++(-\\p{L}++)++");

    private final TermTable terms = new TermTable();
    private final List<Word> words = new ArrayList<>();
    private final TermTable pairs = new TermTable();
    private final IntList pairsInTitle = new IntList();

    private record Word(String text, boolean compound, boolean stop, Map<Zone, Integer> counts) {}

    Words(List<Line> lines) {
        for (Line line : lines) {
            String text = line.zone() == Zone.TITLE && lines.size() == 1 ? line.text() : line.gist();
            List<String> sequence = read(text, line.zone());
            for (Matcher joined = HYPHENATED.matcher(text); joined.find(); ) {
                add(joined.group().replace("-", ""), true, line.zone());
            }
            if (line.zone() == Zone.TITLE) {
                addVariants(sequence);
            }
        }
        if (IntStream.range(0, size()).noneMatch(number -> weight(number) > 0)) {
            words.replaceAll(word -> new Word(word.text(), word.compound(), false, word.counts()));
        }
    }

    private List<String> read(String text, Zone zone) {
        byte[] utf8 = text.getBytes(UTF_8);
        List<String> sequence = new ArrayList<>();
        int[] previous = {TermTable.ABSENT};
        Terms.scan(utf8, (term, start, end, compound) -> {
            String word = new String(utf8, start, end - start, UTF_8);
            int number = add(term, word, compound, zone);
            if (!compound) {
                sequence.add(word.toLowerCase(Locale.ROOT));
                if (previous[0] != TermTable.ABSENT && number != TermTable.ABSENT) {
                    pairsInTitle.increase(pairs.add(previous[0] * MAX_TERMS + number), zone == Zone.TITLE ? 1 : 0);
                }
                previous[0] = number;
            }
        });
        return sequence;
    }

    private void addVariants(List<String> title) {
        String previous = "";
        for (String word : title) {
            if (Noise.isStopWord(word)) {
                previous = "";
                continue;
            }
            if (!previous.isEmpty()) {
                addVariant(previous + word, true);
            }
            previous = word;
            String root = root(word);
            if (root.length() >= MIN_ROOT_CHARS && terms.size() < MAX_TERMS / 2) {
                List.of("", "e", "s", "es", "ed", "er", "or", "ing", "ion", "ation", "y")
                        .forEach(ending -> addVariant(root + ending, false));
            }
        }
    }

    /** A lower-case word without its English ending, so that "serializer" and "serialization" agree. */
    public static String root(String word) {
        return ENDINGS.stream()
                .filter(ending -> word.endsWith(ending) && word.length() - ending.length() >= MIN_ROOT_CHARS)
                .map(ending -> word.substring(0, word.length() - ending.length()))
                .findFirst()
                .orElse(word);
    }

    private void addVariant(String word, boolean compound) {
        if (terms.find(Terms.ofName(word)) == TermTable.ABSENT) {
            add(word, compound, Zone.VARIANT);
        }
    }

    private void add(String word, boolean compound, Zone zone) {
        add(Terms.ofName(word), word, compound, zone);
    }

    private int add(int term, String text, boolean compound, Zone zone) {
        int number = terms.size() < MAX_TERMS ? terms.add(term) : terms.find(term);
        if (number == words.size()) {
            boolean stop = !compound && Noise.isStopWord(text.toLowerCase(Locale.ROOT));
            words.add(new Word(text, compound, stop, new EnumMap<>(Zone.class)));
        }
        if (number != TermTable.ABSENT) {
            words.get(number).counts().merge(zone, 1, Integer::sum);
        }
        return number;
    }

    public int size() {
        return words.size();
    }

    public int term(int number) {
        return terms.term(number);
    }

    /** The term's number, or {@link TermTable#ABSENT}. */
    public int find(int term) {
        return terms.find(term);
    }

    /** As the task first writes it. */
    public String text(int number) {
        return words.get(number).text();
    }

    public boolean isCompound(int number) {
        return words.get(number).compound();
    }

    public boolean isStopWord(int number) {
        return words.get(number).stop();
    }

    /** Zero for a stop word. */
    public int count(int number, Zone zone) {
        return isStopWord(number) ? 0 : words.get(number).counts().getOrDefault(zone, 0);
    }

    /** How much the term counts in the task as a whole. */
    public double weight(int number) {
        return TITLE_WEIGHT * Math.min(1, count(number, Zone.TITLE))
                + damp(count(number, Zone.PROSE) + count(number, Zone.CODE));
    }

    /** How much it counts in one zone. */
    public double weight(int number, Zone zone) {
        return damp(count(number, zone));
    }

    private static double damp(int repeats) {
        return MAX_REPEATS * repeats / (repeats + MAX_REPEATS - 1);
    }

    public double[] weights(IntToDoubleFunction weightOfNumber) {
        return IntStream.range(0, size()).mapToDouble(weightOfNumber).toArray();
    }

    /** A number for the pair if the task has the second word straight after the first, or {@link TermTable#ABSENT}. */
    public int pair(int first, int second) {
        return pairs.find(first * MAX_TERMS + second);
    }

    public int pairCount() {
        return pairs.size();
    }

    public boolean isPairInTitle(int pair) {
        return pairsInTitle.get(pair) > 0;
    }
}
