package dev.tandem.core.internal.frontmatter;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Strict YAML, composed into fields that know their lines. No object is ever constructed from a tag. */
final class Yaml {
    private static final int MAX_ALIASES = 50;
    private static final int MAX_DEPTH = 20;
    private static final int MAX_VALUES = 10_000;
    private static final String LIMITS = "the front matter is past a limit: %s aliases, %s levels, or %s values in all"
            .formatted(MAX_ALIASES, MAX_DEPTH, MAX_VALUES);

    private final int firstLine;
    private int values;

    /** The text is not YAML, though it may be read in some other way. */
    static final class Malformed extends Exception {
        final int line;

        Malformed(int line, String message) {
            super(message);
            this.line = line;
        }
    }

    private Yaml(int firstLine) {
        this.firstLine = firstLine;
    }

    static List<Field> fields(List<String> lines, int firstLine) throws Malformed, FrontMatterException {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(MAX_ALIASES);
        options.setNestingDepthLimit(MAX_DEPTH);
        Node root;
        try {
            StreamReader reader = new StreamReader(new StringReader(String.join("\n", lines)));
            root = new Composer(new ParserImpl(reader, options), new Resolver(), options).getSingleNode();
        } catch (MarkedYAMLException e) {
            Mark mark = e.getProblemMark();
            throw new Malformed(firstLine + (mark == null ? 0 : mark.getLine()), "" + e.getProblem());
        } catch (ReaderException e) {
            throw new Malformed(firstLine, "it holds a control character");
        } catch (YAMLException e) {
            throw new FrontMatterException(firstLine, LIMITS);
        }
        if (root == null) {
            return List.of();
        }
        if (root instanceof MappingNode mapping) {
            return new Yaml(firstLine).entries(mapping, 0);
        }
        throw new Malformed(firstLine, "expected lines of the form key: value");
    }

    private int line(Node node) {
        return firstLine + node.getStartMark().getLine();
    }

    private List<Field> entries(MappingNode mapping, int depth) throws Malformed, FrontMatterException {
        List<Field> merged = new ArrayList<>();
        List<Field> entries = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (NodeTuple tuple : mapping.getValue()) {
            if (!(tuple.getKeyNode() instanceof ScalarNode keyNode)) {
                throw new Malformed(line(tuple.getKeyNode()), "a key must be text");
            }
            String key = scalar(keyNode);
            Field field = new Field(key, line(keyNode), value(tuple.getValueNode(), depth + 1));
            if (keyNode.getTag().equals(Tag.MERGE)) {
                merged.addAll(field.entries());
            } else if (seen.add(depth == 0 ? FrontMatter.fold(key) : key)) {
                entries.add(field);
            } else {
                throw new Malformed(field.line(), "'" + key + "' is given twice");
            }
        }
        merged.removeIf(field -> seen.contains(depth == 0 ? FrontMatter.fold(field.key()) : field.key()));
        entries.addAll(0, merged);
        return List.copyOf(entries);
    }

    /** Aliases are expanded here, so the limits also stop one that holds itself or doubles at every level. */
    private FieldValue value(Node node, int depth) throws Malformed, FrontMatterException {
        if (depth > MAX_DEPTH || ++values > MAX_VALUES) {
            throw new FrontMatterException(line(node), LIMITS);
        }
        if (!node.getTag().startsWith(Tag.PREFIX)) {
            throw new Malformed(line(node), "a value cannot start with '!' unless it is quoted");
        }
        if (node instanceof MappingNode mapping) {
            return new FieldValue.Entries(entries(mapping, depth));
        }
        if (node instanceof SequenceNode sequence) {
            List<Field> items = new ArrayList<>();
            for (Node item : sequence.getValue()) {
                items.add(new Field("", line(item), value(item, depth + 1)));
            }
            return new FieldValue.Items(List.copyOf(items));
        }
        return node.getTag().equals(Tag.NULL)
                ? new FieldValue.Nothing()
                : new FieldValue.Text(scalar((ScalarNode) node));
    }

    private static String scalar(ScalarNode node) {
        return node.isPlain() ? Field.unquoted(node.getValue()) : node.getValue();
    }
}
