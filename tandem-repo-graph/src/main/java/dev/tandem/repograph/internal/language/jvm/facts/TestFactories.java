package dev.tandem.repograph.internal.language.jvm.facts;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The members that JUnit's and TestNG's annotations name in strings, such as {@code @MethodSource("sizes")}. */
public final class TestFactories {
    private static final Pattern MEMBER = Pattern.compile("\"(?:([\\w.$]++)#)?(\\w++)(?:\\(.*\\))?\"");

    private TestFactories() {}

    /**
     * Records what an annotation of this simple name refers to.
     *
     * @param annotated the name of the method that carries it, which is the factory's too if none is given
     */
    public static void read(FactsBuilder facts, Node annotation, String name, String annotated) {
        boolean field = name.equals("FieldSource");
        boolean source = field || name.equals("MethodSource");
        if (!source && !name.equals("EnabledIf") && !name.equals("DisabledIf") && !name.equals("Test")) {
            return;
        }
        List<Node> strings = new ArrayList<>();
        collect(annotation, name.equals("Test") ? "dataProvider" : "value", strings);
        if (strings.isEmpty() && source) {
            refer(facts, annotation, facts.freeName(annotated), field);
        }
        for (Node string : strings) {
            Matcher member = MEMBER.matcher(string.text());
            if (member.matches()) {
                String owner = member.group(1);
                refer(
                        facts,
                        string,
                        owner == null
                                ? facts.freeName(member.group(2))
                                : type(facts, owner).member(member.group(2)),
                        field);
            }
        }
    }

    /** The string literals that are given to one element of the annotation. */
    private static void collect(Node node, String element, List<Node> strings) {
        if (node.is("string_literal")) {
            Node argument = node.parent();
            String given = argument.has("=") ? argument.first().text() : "value";
            if (given.equals(element)) {
                strings.add(node);
            }
        } else {
            node.children().forEach(child -> collect(child, element, strings));
        }
    }

    private static Expr type(FactsBuilder facts, String binaryName) {
        Expr type = Expr.UNKNOWN;
        for (String part : binaryName.split("[.$]", -1)) {
            type = type.isUnknown() ? facts.typeName(part) : type.member(part);
        }
        return type;
    }

    private static void refer(FactsBuilder facts, Node at, Expr member, boolean field) {
        facts.refer(at, field ? member : member.call(List.of()));
    }
}
