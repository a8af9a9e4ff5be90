package dev.tandem.repograph.internal.language.base;

import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;

/** Records the facts of one file while walking its tree. */
public abstract class Walker {
    private static final int MAX_NAMES = 500;

    public final FactsBuilder facts;

    protected Walker(FactsBuilder facts) {
        this.facts = facts;
    }

    /** Records what the node defines and uses, and gives its value. */
    public abstract Expr visit(Node node);

    public void visitFile(Node root) {
        visitChildren(root);
    }

    /** Visits the children, and gives the value of the last. */
    public final Expr visitChildren(Node node) {
        Expr last = Expr.UNKNOWN;
        for (Node child = node.first(); child.exists(); child = child.next()) {
            last = visit(child);
        }
        return last;
    }

    /** Visits the children of a node whose value does not depend on them, and gives that value. */
    public final Expr visitThen(Node node, Expr value) {
        visitChildren(node);
        return value;
    }

    /** Visits the children, and gives the value of the first. */
    public final Expr visitForFirst(Node node) {
        List<Expr> values = visitEach(node);
        return values.isEmpty() ? Expr.UNKNOWN : values.get(0);
    }

    /** Visits the children in a block that ends the life of their locals. */
    public final Expr visitBlock(Node node) {
        facts.openLocals();
        Expr last = visitChildren(node);
        facts.close();
        return last;
    }

    /** The first names of one declaration. Each costs a look at the whole of it, so there is a limit. */
    public static List<Node> limited(List<Node> names) {
        return names.subList(0, Math.min(names.size(), MAX_NAMES));
    }

    /** The value of each child. */
    public final List<Expr> visitEach(Node list) {
        List<Expr> values = new ArrayList<>();
        for (Node child = list.first(); child.exists(); child = child.next()) {
            values.add(visit(child));
        }
        return values;
    }
}
