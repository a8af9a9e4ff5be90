package dev.tandem.repograph.internal.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.text.Terms;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How well a name, path, key or heading fits what was looked for, best first. */
enum MatchKind {
    EXACT("is exactly that"),
    OTHER_CASE("is that but for case"),
    START("starts with it"),
    PART("contains it"),
    IN_TEXT("has it"),
    WORDS("has all its words");

    final String description;

    MatchKind(String description) {
        this.description = description;
    }

    /** What is looked for. */
    static final class Needle {
        final int[] words;
        private final String text;
        private final String lower;

        /** Rules most labels out before they are cut into words. */
        private String longestWord = "";

        Needle(String text) {
            this.text = text;
            lower = text.toLowerCase(Locale.ROOT);
            words = Arrays.stream(Terms.words(text)).distinct().toArray();
            byte[] utf8 = text.getBytes(UTF_8);
            Terms.scan(utf8, (term, start, end, compound) -> {
                String word = new String(utf8, start, end - start, UTF_8);
                if (!compound && word.length() == end - start && word.length() > longestWord.length()) {
                    longestWord = word.toLowerCase(Locale.ROOT);
                }
            });
        }

        Optional<MatchKind> fit(String label) {
            String lowerLabel = label.toLowerCase(Locale.ROOT);
            int at = lowerLabel.indexOf(lower);
            if (at == 0) {
                return Optional.of(
                        label.equals(text) ? EXACT : lowerLabel.length() == lower.length() ? OTHER_CASE : START);
            }
            return at > 0
                    ? Optional.of(PART)
                    : words.length > 1 && lowerLabel.contains(longestWord) && hasAllWords(label)
                            ? Optional.of(WORDS)
                            : Optional.empty();
        }

        private boolean hasAllWords(String label) {
            int[] held = Terms.words(label);
            Arrays.sort(held);
            return Arrays.stream(words).allMatch(word -> Arrays.binarySearch(held, word) >= 0);
        }
    }
}
