package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.framework.link.Target;
import dev.tandem.repograph.internal.language.jvm.Accessors;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A file, or a definition in one.
 *
 * @param definition its index, or {@link Link#WHOLE_FILE}
 */
public record Node(int file, int definition) {
    private static final Pattern SEPARATOR = Pattern.compile("::|#|->|\\\\");
    private static final Pattern ARGUMENTS = Pattern.compile("(?<=\\w)\\(.*\\)$");

    public static Node ofFile(int file) {
        return new Node(file, Link.WHOLE_FILE);
    }

    static List<Node> of(List<Target> targets) {
        return targets.stream()
                .map(target -> new Node(target.file(), target.index()))
                .toList();
    }

    public boolean isFile() {
        return definition == Link.WHOLE_FILE;
    }

    /** Of a node that is no file. */
    public Definition in(Snapshot snapshot) {
        return snapshot.definition(file, definition);
    }

    /** The indexes of the node's definition and of all that it encloses. */
    public BitSet covered(Snapshot snapshot) {
        List<Definition> all = snapshot.symbols(file);
        BitSet covered = new BitSet();
        for (int index = Math.max(0, definition); index < all.size(); index++) {
            int parent = all.get(index).parent();
            covered.set(index, isFile() || index == definition || (parent >= 0 && covered.get(parent)));
        }
        return covered;
    }

    /** A name as people write it, such as {@code Type::member()}, in the form {@code Type.member}. */
    public static String dotted(String written) {
        return written.chars().allMatch(c -> c == '.' || Character.isJavaIdentifierPart(c))
                ? written
                : SEPARATOR.matcher(ARGUMENTS.matcher(written).replaceFirst("")).replaceAll(".");
    }

    /**
     * The definitions of a name in any letter case. It may be qualified by owners, a module or a package. A request such as
     * {@code GET /owners/7} names the routes that take it.
     */
    public static List<Node> named(Snapshot snapshot, String written) {
        List<Node> routes = of(snapshot.frameworks().routes(written));
        if (!routes.isEmpty()) {
            return routes;
        }
        List<Node> literal = named(snapshot, "", written);
        String name = dotted(written);
        int dot = name.lastIndexOf('.');
        return literal.isEmpty()
                ? namedOrAccessed(snapshot, name.substring(0, dot + 1), name.substring(dot + 1))
                : literal;
    }

    /** The name of a generated accessor stands for its field. */
    private static List<Node> namedOrAccessed(Snapshot snapshot, String qualifier, String name) {
        List<Node> written = named(snapshot, qualifier, name);
        return !written.isEmpty()
                ? written
                : Accessors.fieldNames(name).stream()
                        .flatMap(field -> named(snapshot, qualifier, field).stream())
                        .filter(node -> Accessors.isGenerated(name, snapshot, node.file(), node.definition()))
                        .toList();
    }

    private static List<Node> named(Snapshot snapshot, String qualifier, String name) {
        List<Node> nodes = new ArrayList<>();
        String ending = ("." + qualifier + name).toLowerCase(Locale.ROOT);
        for (int file : snapshot.filesDefining(name)) {

            List<Definition> definitions = snapshot.facts(file).definitions();
            for (int index = 0; index < definitions.size(); index++) {
                Definition definition = definitions.get(index);
                if (definition.name().equalsIgnoreCase(name)
                        && (qualifier.isEmpty() || isCalled(ending, snapshot.path(file), definition))) {
                    nodes.add(new Node(file, index));
                }
            }
        }
        return nodes;
    }

    private static boolean isCalled(String ending, String path, Definition definition) {
        String folder = RepoPaths.parent(path);
        return fullName(folder, definition).endsWith(ending)
                || fullName(folder + "/" + RepoPaths.stem(path), definition).endsWith(ending);
    }

    private static String fullName(String home, Definition definition) {
        return ("." + home.replace('/', '.') + "." + definition.qualifiedName()).toLowerCase(Locale.ROOT);
    }
}
