package dev.tandem.core.run.internal.tools;

import static dev.tandem.core.internal.workspace.TextFile.withLineFeeds;
import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TextEditTest {
    @Property(seed = "1", tries = 3000, maxDiscardRatio = 20)
    void theModelReadsBackWhatItAskedFor(
            @ForAll("file") String raw, @ForAll("typed") String from, @ForAll("typed") String to) {
        Assume.that(!from.isEmpty() && withLineFeeds(raw).contains(from));

        TextEdit.Result result = new TextEdit(raw, from, to).apply(offset -> {});

        assertThat(withLineFeeds(result.text())).isEqualTo(withLineFeeds(raw).replace(from, to));
        assertThat(result.places() == 0).isEqualTo(result.text().equals(raw));
    }

    @Provide
    Arbitrary<String> file() {
        return Arbitraries.oneOf(
                joined("a", "b", "\n", "\r\n"), joined("a", "b", "\r").map(text -> text + "\r"));
    }

    private static Arbitrary<String> joined(String... parts) {
        return Arbitraries.of(parts).list().ofMaxSize(10).map(chosen -> String.join("", chosen));
    }

    @Provide
    Arbitrary<String> typed() {
        return Arbitraries.strings().withChars("ab\n").ofMaxLength(3);
    }
}
