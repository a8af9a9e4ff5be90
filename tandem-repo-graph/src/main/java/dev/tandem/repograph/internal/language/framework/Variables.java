package dev.tandem.repograph.internal.language.framework;

import dev.tandem.repograph.internal.language.base.DefinitionOffsets;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that one file assigns to names. */
final class Variables {
    static final Set<String> ASSIGNMENTS = NameSet.of("""
            variable_declarator assignment assignment_expression property_declaration val_definition short_var_declaration
            assignment_statement var_spec const_spec
            """);
    private static final Pattern NAME = Pattern.compile("[\\w$.]+");
    private static final int MAX_NAME_BYTES = 200;

    private final DefinitionOffsets offsets;
    private final Lazy<Map<String, NavigableMap<Integer, Node>>> values;

    Variables(Node root, DefinitionOffsets offsets) {
        this.offsets = offsets;
        values = new Lazy<>(() -> assignedIn(root));
    }

    private static Map<String, NavigableMap<Integer, Node>> assignedIn(Node root) {
        Map<String, NavigableMap<Integer, Node>> values = new HashMap<>();
        root.forEachBelow(ASSIGNMENTS::contains, assignment -> {
            Node value =
                    assignment.last().is("expression_list") ? assignment.last().first() : assignment.last();
            if (assignment.has("=") || assignment.has(":=")) {
                values.computeIfAbsent(assignedBy(assignment), any -> new TreeMap<>())
                        .put(assignment.endByte(), value);
            }
        });
        return values;
    }

    /** The name that an assignment gives its value to, without what stands before a dot. */
    static String assignedBy(Node assignment) {
        Node target = assignment.child("variable_declaration").first().or(assignment.first());
        return DottedNames.lastPart(dottedName(target.is("expression_list") ? target.first() : target));
    }

    /** The node's text if it is a name, with or without dots; otherwise empty. */
    static String dottedName(Node node) {
        String text = node.endByte() - node.startByte() <= MAX_NAME_BYTES ? node.text() : "";
        return NAME.matcher(text).matches() ? text : "";
    }

    /** What the name was last given before this place, or else what it is first given after it, as a constant may be. */
    Node valueOf(String name, Node place) {
        NavigableMap<Integer, Node> assigned =
                values.get().getOrDefault(DottedNames.lastPart(name), Collections.emptyNavigableMap());
        return Stream.of(assigned.floorEntry(place.startByte()), assigned.ceilingEntry(place.endByte() + 1))
                .filter(Objects::nonNull)
                .map(Map.Entry::getValue)
                .filter(value -> isVisible(value, place) && belongsTo(DottedNames.withoutLastPart(name), value))
                .findFirst()
                .orElse(Node.NONE);
    }

    private boolean isVisible(Node value, Node place) {
        int holder = offsets.around(value);
        boolean isLocal = holder != Definition.TOP_LEVEL
                && ScopeKind.of(offsets.definitions().get(holder).kind()) == ScopeKind.FUNCTION;
        boolean holdsPlace = value.startByte() <= place.startByte() && place.startByte() < value.endByte();
        return !holdsPlace && (!isLocal || offsets.holds(holder, place));
    }

    private boolean belongsTo(String qualifier, Node value) {
        int holder = offsets.around(value);
        return Set.of("", "this", "self").contains(qualifier)
                || (holder != Definition.TOP_LEVEL
                        && offsets.definitions().get(holder).owner().contains(DottedNames.lastPart(qualifier)));
    }
}
