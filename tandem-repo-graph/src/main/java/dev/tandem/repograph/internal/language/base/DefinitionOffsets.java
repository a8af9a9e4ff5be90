package dev.tandem.repograph.internal.language.base;

import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Where a file's definitions lie, by byte. Facts keep only lines, and one line may hold several definitions. */
public final class DefinitionOffsets {
    private final List<Definition> definitions;
    private final IntList nameStarts = new IntList();
    private final IntList starts = new IntList();
    private final IntList ends = new IntList();
    private final Lazy<NavigableMap<Integer, Integer>> byName = new Lazy<>(() -> sortedBy(nameStarts));
    private final Lazy<NavigableMap<Integer, Integer>> byStart = new Lazy<>(() -> sortedBy(starts));

    DefinitionOffsets(List<Definition> definitions) {
        this.definitions = definitions;
    }

    void add(Node name, Node declaration) {
        nameStarts.add(name.or(declaration).startByte());
        starts.add(declaration.or(name).startByte());
        ends.add(declaration.or(name).endByte());
    }

    private static NavigableMap<Integer, Integer> sortedBy(IntList offsets) {
        NavigableMap<Integer, Integer> sorted = new TreeMap<>();
        for (int index = 0; index < offsets.size(); index++) {
            sorted.putIfAbsent(offsets.get(index), index);
        }
        return sorted;
    }

    public List<Definition> definitions() {
        return definitions;
    }

    /** The index of the innermost definition that holds the node, or {@link Definition#TOP_LEVEL}. */
    public int around(Node node) {
        Map.Entry<Integer, Integer> last = byStart.get().floorEntry(node.startByte());
        int index = last == null ? Definition.TOP_LEVEL : last.getValue();
        while (index != Definition.TOP_LEVEL && !holds(index, node)) {
            index = definitions.get(index).parent();
        }
        return index;
    }

    public boolean holds(int definition, Node node) {
        return starts.get(definition) <= node.startByte() && node.startByte() < ends.get(definition);
    }

    /**
     * The definition that an annotation is on. That of a parameter or a local variable belongs to the function.
     *
     * @param next the node after the annotations, for grammars that put them before a declaration and not in it
     */
    public int annotatedBy(Node annotation, Node next) {
        Map.Entry<Integer, Integer> following = byName.get().ceilingEntry(annotation.endByte());
        return following != null && (holds(following.getValue(), annotation) || following.getKey() < next.endByte())
                ? following.getValue()
                : around(annotation);
    }
}
