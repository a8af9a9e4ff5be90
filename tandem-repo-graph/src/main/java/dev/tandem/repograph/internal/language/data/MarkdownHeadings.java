package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.facts.Heading;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.parser.SourceLines;

/** Reads the headings of a Markdown document. */
final class MarkdownHeadings {
    /** Headings in lists and quotes are not read, so deeper blocks only cost time. */
    private static final int MAX_OPEN_BLOCKS = 8;

    /** Parses blocks alone: the inline syntax of the prose is most of the work, and no heading depends on it. */
    private static final Parser BLOCKS = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .maxOpenBlockParsers(MAX_OPEN_BLOCKS)
            .inlineParserFactory(context -> MarkdownHeadings::keepHeadingSource)
            .build();

    private static final Parser INLINES = Parser.builder().build();
    private static final Pattern ANCHOR = Pattern.compile("\\{ ?#[\\w-]+ ?}$");

    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[<&#\\x00]");

    private MarkdownHeadings() {}

    static List<Heading> read(String markdown) {
        List<Heading> headings = new ArrayList<>();
        Node node = BLOCKS.parse(withoutFrontMatter(markdown)).getFirstChild();
        for (; node != null && headings.size() < Titles.MAX_HEADINGS; node = node.getNext()) {
            if (node instanceof org.commonmark.node.Heading heading
                    && heading.getFirstChild() instanceof org.commonmark.node.Text source) {
                String title = plainText(source.getLiteral());
                if (!title.isEmpty()) {
                    int line = heading.getSourceSpans().get(0).getLineIndex() + 1;
                    headings.add(new Heading(title, heading.getLevel(), line));
                }
            }
        }
        return List.copyOf(headings);
    }

    private static void keepHeadingSource(SourceLines lines, Node block) {
        if (block instanceof org.commonmark.node.Heading) {
            block.appendChild(new org.commonmark.node.Text(Titles.bounded(lines.getContent())));
        }
    }

    private static String plainText(String source) {
        if (!MARKUP.matcher(source).find()) {
            return source;
        }
        StringBuilder title = new StringBuilder();
        appendText(INLINES.parse("# " + source), title);
        return ANCHOR.matcher(title).replaceFirst("").strip();
    }

    private static void appendText(Node node, StringBuilder title) {
        if (node instanceof org.commonmark.node.Text text) {
            title.append(text.getLiteral());
        } else if (node instanceof org.commonmark.node.Code code) {
            title.append(code.getLiteral());
        }
        for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
            appendText(child, title);
        }
    }

    /** Front matter would read as headings: its comments, and its last line above the closing dashes. */
    private static String withoutFrontMatter(String markdown) {
        if (!markdown.startsWith("---\n") && !markdown.startsWith("+++\n")) {
            return markdown;
        }
        int close = markdown.indexOf("\n" + markdown.substring(0, 3), 3);
        if (close < 0) {
            return markdown;
        }
        int lines = (int) markdown.substring(0, close + 1).lines().count();
        return "\n".repeat(lines) + markdown.substring(close + 4);
    }
}
