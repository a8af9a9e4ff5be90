package dev.tandem.repograph.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxParserTest {
    private static Node parse(String grammar, String text) {
        try (SyntaxParser parser = new SyntaxParser()) {
            return parser.parse(Grammar.bundled(grammar), text.getBytes(UTF_8), Duration.ofMinutes(1))
                    .root();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            java       | class A {}     | class_declaration
            kotlin     | class A        | class_declaration
            python     | def f(): pass  | function_definition
            javascript | class A {}     | class_declaration
            typescript | type A = B     | type_alias_declaration
            tsx        | type A = B     | type_alias_declaration
            go         | func f() {}    | function_declaration
            rust       | fn f() {}      | function_item
            c          | int f() {}     | function_definition
            cpp        | namespace a {} | namespace_definition
            c_sharp    | class A {}     | class_declaration
            ruby       | def f; end     | method
            php        | <?php class A {} | class_declaration
            """)
    void everyBundledGrammarParses(String grammar, String text, String type) {
        assertThat(parse(grammar, text).last().type()).isEqualTo(type);
    }

    @Test
    void commentsAreNotNodesAndOffsetsCountBytes() {
        Node type = parse("java", "/* 😀 */\nclass /* é */ Größe {\n}\n").first();

        assertThat(type)
                .hasToString("(class_declaration \"class\" name: (identifier Größe) body: (class_body \"{\" \"}\"))");
        assertThat(List.of(type.startByte(), type.line(), type.endLine())).containsExactly(11, 2, 3);
        assertThat(type.tree().oneLine(type.startByte(), type.endByte(), 100)).isEqualTo("class Größe { }");
        assertThat(type.tree().oneLine(type.startByte(), type.endByte(), 9)).isEqualTo("class Gr…");
    }

    @Test
    void aCharacterMayLieAcrossTheChunksThatTheParserReads() {
        String name = "é".repeat(40_000);

        assertThat(parse("java", " class " + name + " {}").first().field("name").text())
                .isEqualTo(name);
    }

    @Test
    void whatIsNotThereIsEmpty() {
        Node missing = parse("java", "").first().field("name").parent();

        assertThat(missing.exists()).isFalse();
        assertThat(missing.text() + missing.type()).isEmpty();
        assertThat(missing.children()).isEmpty();
    }

    @Test
    void deepNestingIsCutOffAndWhatFollowsIsKept() {
        Node root = parse("javascript", "(".repeat(20_000) + "1" + ")".repeat(20_000) + "; class A {}");

        assertThat(Stream.iterate(root, Node::exists, Node::first)).hasSize(TreeCopier.MAX_DEPTH + 1);
        assertThat(root.last().field("name").text()).isEqualTo("A");
    }

    @Test
    void aParseThatRunsOutOfTimeLeavesTheParserUsable() {
        Grammar java = Grammar.bundled("java");
        try (SyntaxParser parser = new SyntaxParser()) {
            assertThatThrownBy(() ->
                            parser.parse(java, "class A {}\n".repeat(5_000).getBytes(UTF_8), Duration.ZERO))
                    .hasMessage("parsing took more than 0 s");

            SyntaxTree next = parser.parse(java, "class B {}".getBytes(UTF_8), Duration.ofMinutes(1));
            assertThat(next.root().children())
                    .extracting(node -> node.field("name").text())
                    .containsExactly("B");
        }
    }
}
