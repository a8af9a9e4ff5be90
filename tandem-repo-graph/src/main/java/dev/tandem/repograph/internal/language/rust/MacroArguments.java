package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;

/** Finds the calls in a macro's arguments, which the grammar leaves as tokens: {@code assert!(a::b(c).d())}. */
record MacroArguments(FactsBuilder facts, RustTypes types) {

    void read(Node tree) {
        List<Node> tokens = tree.allChildren();
        facts.openLocals();
        Expr value = Expr.UNKNOWN;
        String variable = "";
        for (int i = 0; i < tokens.size(); i++) {
            Node token = tokens.get(i);
            String before = type(tokens, i - 1);
            if (token.is(";") && !variable.isEmpty()) {
                facts.local(variable, value);
                variable = "";
            }
            if (token.is("identifier") && declares(tokens, i)) {
                boolean typed =
                        type(tokens, i + 1).equals(":") && type(tokens, i + 2).equals("identifier");
                facts.local(
                        token.text(),
                        typed ? facts.typeName(tokens.get(i + 2).text()).instance() : Expr.UNKNOWN);
                variable = type(tokens, i + 1).equals("=") ? token.text() : variable;
            } else if (token.is("token_tree")) {
                read(token);
                value = token.has("(") && isName(before) ? value : Expr.UNKNOWN;
            } else if (isName(token.type())) {
                value = name(token, value, before, i + 1 < tokens.size() ? tokens.get(i + 1) : Node.NONE);
            } else if (token.is("?")) {
                value = Expr.special(RustTerms.PAYLOAD, value);
            } else if (!token.is(".") && !token.is("::") && !token.is("await")) {
                value = Expr.UNKNOWN;
            }
        }
        facts.close();
    }

    /** After {@code let}, {@code for} or {@code fn}, or first or last among a closure's parameters. */
    private static boolean declares(List<Node> tokens, int at) {
        String before = type(tokens, type(tokens, at - 1).equals("mutable_specifier") ? at - 2 : at - 1);
        String after = type(tokens, at + 1);
        if (RustTypes.isCapitalized(tokens.get(at).text())) {
            return false;
        }
        return switch (before) {
            case "let", "for", "fn" -> true;
            case "|" -> after.equals("|") || after.equals(":");
            case "," -> after.equals(":") && type(tokens, at + 3).equals("|");
            default -> false;
        };
    }

    private Expr name(Node token, Expr previous, String before, Node next) {
        String name = RustTypes.name(token);
        boolean member = before.equals(".") || before.equals("::");
        if (next.is("!")) {
            facts.call(token, Expr.special(RustTerms.MACRO, facts.freeName(name)), List.of());
            return Expr.UNKNOWN;
        }
        Expr named = member ? previous.member(name) : next.is("::") ? facts.typeName(name) : facts.name(name);
        if (next.is("token_tree") && next.has("(")) {
            return facts.call(token, named, List.of());
        }
        return before.equals(".") ? facts.refer(token, named) : types.referIfType(token, named);
    }

    private static boolean isName(String type) {
        return switch (type) {
            case "identifier", "self", "super", "crate", "default" -> true;
            default -> false;
        };
    }

    private static String type(List<Node> tokens, int index) {
        return index < 0 || index >= tokens.size() ? "" : tokens.get(index).type();
    }
}
