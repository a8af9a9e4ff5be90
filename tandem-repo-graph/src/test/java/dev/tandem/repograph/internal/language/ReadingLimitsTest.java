package dev.tandem.repograph.internal.language;

import static dev.tandem.repograph.internal.language.Numbered.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.syntax.guard.Guards;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The limits on reading one file. */
class ReadingLimitsTest {
    private static FileFacts facts(String path, String text) {
        return Fixture.of(Map.of(path, text)).facts(path);
    }

    private static void refusesPast(int limit, String grammar, IntFunction<String> text) {
        assertThat(Guards.refusal(grammar, text.apply(limit).getBytes(UTF_8))).isEmpty();
        assertThat(Guards.refusal(grammar, text.apply(limit + 1).getBytes(UTF_8))
                        .orElseThrow())
                .contains("" + limit);
    }

    @Test
    void unclosedBrackets() {
        refusesPast(1000, "go", "("::repeat);
    }

    @Test
    void unclosedTypeArguments() {
        refusesPast(500, "java", "a<"::repeat);
    }

    @Test
    void pythonIndents() {
        refusesPast(
                380,
                "python",
                count -> IntStream.range(0, count)
                        .mapToObj(width -> "\n" + " ".repeat(width) + "if x:")
                        .collect(Collectors.joining()));
    }

    @Test
    void rubyTags() {
        refusesPast(255, "ruby", length -> "x = <<" + "A".repeat(length) + "\n");
    }

    @Test
    void kotlinSpaces() {
        refusesPast(1000, "kotlin", "\u2003"::repeat);
    }

    @Test
    void treeDepth() {
        IntFunction<String> nested = depth -> "{".repeat(depth) + "class A {}" + "}".repeat(depth);

        assertThat(facts("a.js", nested.apply(390)).definitions()).hasSize(1);
        assertThat(facts("a.js", nested.apply(400)).definitions()).isEmpty();
    }

    @Test
    void groovyBrackets() {
        IntFunction<String> nested = depth -> "{".repeat(depth) + "class A {}" + "}".repeat(depth);

        assertThat(facts("a.groovy", nested.apply(99)).definitions()).hasSize(1);
        assertThat(facts("a.groovy", nested.apply(100)).definitions()).isEmpty();
        assertThat(facts("a.groovy", "\"${(".repeat(50_000)).definitions()).isEmpty();
    }

    /** These are split by Tandem's own code, which has no grammar to recover for it. */
    @Test
    void groovyAndComponentsMayEndAnywhere() {
        Map<String, String> texts = Map.of(
                "a.groovy",
                        "import static a.B.* \n@A(1) class C<T> extends D { def 'e'(F... g) throws H { new I(j: \"${k[0]}\\\"\") / 2 =~ /\\/ } L m = n o, p }",
                "a.vue", "<!-- a --><p :b=\"c\" v-for='d in e'>{{ f }}</p>\n<script src=\"g\" lang='ts'>h()</script>",
                "a.svelte", "{#each a as b}<p c=\"{d('\\'')}\" {e} />{/each}\n<script>f()</script>");
        texts.forEach((path, text) -> {
            for (int end = 0; end <= text.length(); end++) {
                assertThat(facts(path, text.substring(0, end)).definitions()).allMatch(each -> each.endLine() <= 2);
            }
        });
    }

    @Test
    void namesAndSignatures() {
        assertThat(facts("a.py", "def %s(): pass\ndef %<sa(): pass".formatted("a".repeat(500)))
                        .definitions())
                .singleElement()
                .satisfies(symbol -> assertThat(symbol.name()).hasSize(500))
                .satisfies(symbol -> assertThat(symbol.signature()).hasSizeBetween(190, 200 + 1));
    }

    @Test
    void configKeys() {
        assertThat(facts("a.yaml", numbered(1001, "k#: v\n")).configKeys()).hasSize(1000);
        assertThat(facts("a.yaml", "%s: v\n%<sk: v".formatted("k".repeat(199))).configKeys())
                .hasSize(1);
    }

    @Test
    void headings() {
        assertThat(facts("a.md", "# A\n".repeat(2001)).headings()).hasSize(2000);
        assertThat(facts("a.md", "# " + "a".repeat(999)).headings().get(0).title())
                .hasSize(300);
    }
}
