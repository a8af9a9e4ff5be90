package dev.tandem.repograph.internal.language.kotlin;

import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.syntax.SyntaxTree;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Works around an ambiguity in the Kotlin grammar. It may read {@code @A @B(x) class C {}} as an annotated expression, with
 * {@code C} as an infix function, and report no error. A modifier before the annotations rules that reading out.
 */
public final class AnnotatedDeclarations {
    private static final int LOOKAHEAD_BYTES = 200;
    private static final Pattern DECLARATION = Pattern.compile(
            "(?:\\s|//.*+)*+(?:@|(?:class|interface|object|fun|val|var|typealias|annotation|enum|data|sealed|value|open|abstract"
                    + "|public|internal|private|inline|suspend|operator|infix|const|lateinit|expect|actual)\\s)");

    private AnnotatedDeclarations() {}

    /** The tree itself, or a better one if a declaration at the top of the file was misread. */
    public static SyntaxTree reread(SyntaxTree tree, Function<byte[], Optional<SyntaxTree>> parser) {
        List<Node> top = tree.root().children();
        if (top.stream().noneMatch(AnnotatedDeclarations::isMisread)) {
            return tree;
        }
        // Which reading wins depends on what follows, so those that were read well get the modifier too.
        List<Node> annotated = top.stream()
                .filter(node ->
                        isMisread(node) || node.child("modifiers").first().is("annotation"))
                .toList();
        return tree.parsedWith("external ", annotated, parser).orElse(tree);
    }

    private static boolean isMisread(Node statement) {
        Node annotation = leftmost(statement, "annotation");
        if (!annotation.parent().is("prefix_expression")) {
            return false;
        }
        while (annotation.next().first().is("annotation")) {
            annotation = annotation.next().first();
        }
        Node arguments = leftmost(annotation.next(), "parenthesized_expression");
        int end = arguments.startByte() == annotation.endByte() ? arguments.endByte() : annotation.endByte();
        SyntaxTree tree = statement.tree();
        return DECLARATION
                .matcher(tree.text(
                        end, Math.min(end + LOOKAHEAD_BYTES, tree.root().endByte())))
                .lookingAt();
    }

    private static Node leftmost(Node from, String type) {
        Node node = from;
        while (node.exists() && !node.is(type)) {
            node = node.first();
        }
        return node;
    }
}
