package dev.tandem.repograph.internal.language.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.tandem.repograph.internal.language.facts.ByteRange;
import dev.tandem.repograph.internal.language.facts.ConfigKey;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class DataFormatsPropertiesTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final ObjectMapper YAML =
            YAMLMapper.builder().enable(YAMLGenerator.Feature.MINIMIZE_QUOTES).build();

    @Provide
    Arbitrary<String> debris() {
        return Arbitraries.of(
                        "{",
                        "}",
                        "[",
                        "]",
                        "\"",
                        "'",
                        "\"\"\"",
                        "\\",
                        ":",
                        ": ",
                        "=",
                        ",",
                        "\n",
                        " ",
                        "  ",
                        "- ",
                        "#",
                        "/*",
                        "//",
                        "<",
                        ">",
                        "</",
                        "<!--",
                        "-->",
                        "<![CDATA[",
                        "<!ENTITY",
                        "<a",
                        "&a",
                        "*a",
                        "!",
                        "|",
                        "? ",
                        "---",
                        "password",
                        "--token",
                        "é",
                        "a",
                        "://",
                        "@",
                        "export ",
                        "====",
                        "-----BEGIN PRIVATE KEY-----",
                        "-----END ")
                .list()
                .ofMaxSize(14)
                .map(parts -> String.join("", parts));
    }

    @Property(tries = 20_000, seed = "1")
    void anyTextGivesOrderedRangesInsideIt(@ForAll("debris") String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        for (Format format : Format.values()) {
            int end = -1;
            for (ByteRange range : DataFormats.secrets(format.id(), utf8)) {
                assertThat(range.start()).isGreaterThan(end).isLessThan(range.end());
                end = range.end();
            }
            assertThat(end).isLessThanOrEqualTo(utf8.length);
        }
    }

    @Provide
    Arbitrary<String> quotesAndEscapes() {
        return Arbitraries.of("\"", "'", "\"\"\"", "'''", "`", "\\", "\n", "[", "a")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }

    @Property(generation = GenerationMode.EXHAUSTIVE)
    void aFileMayEndAnywhereInAValue(@ForAll("quotesAndEscapes") String value) {
        anyTextGivesOrderedRangesInsideIt("password=" + value);
        anyTextGivesOrderedRangesInsideIt("password: " + value);
    }

    @Provide
    Arbitrary<Object> documents() {
        return document(4);
    }

    private static Arbitrary<Object> document(int depth) {
        Arbitrary<Object> scalar = Arbitraries.of(
                1,
                true,
                "x",
                "a: b",
                "it's",
                "\"q\": 1",
                "l1\nk: v\n",
                "# c",
                "[",
                "- x: y",
                "a long line: that wraps ".repeat(8));
        if (depth == 0) {
            return scalar;
        }
        Arbitrary<Object> inner = document(depth - 1);
        return Arbitraries.oneOf(
                scalar,
                inner.list().ofMaxSize(3).asGeneric(),
                Arbitraries.maps(Arbitraries.of("a", "b c", "é", "on", "x:y"), inner)
                        .ofMaxSize(3)
                        .asGeneric());
    }

    @Property(tries = 500, seed = "2")
    void keysAreThoseThatJacksonWrote(@ForAll("documents") Object document) throws IOException {
        Set<String> expected = new LinkedHashSet<>();
        collect(JSON.valueToTree(document), "", expected);

        assertThat(DataFormats.read("json", JSON.writeValueAsBytes(document)).configKeys())
                .map(ConfigKey::key)
                .containsExactlyElementsOf(expected);
        assertThat(DataFormats.read("yaml", YAML.writeValueAsBytes(document)).configKeys())
                .map(ConfigKey::key)
                .containsExactlyElementsOf(expected);
    }

    private static void collect(JsonNode node, String prefix, Set<String> keys) {
        if (node.isArray()) {
            node.forEach(item -> collect(item, prefix, keys));
        }
        node.properties().forEach(field -> {
            keys.add(prefix + field.getKey());
            collect(field.getValue(), prefix + field.getKey() + ".", keys);
        });
    }
}
