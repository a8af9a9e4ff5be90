package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/** Reads object literals. Their functions are definitions; other properties are stored only if they lead somewhere. */
final class ObjectLiterals {
    private final JavaScriptWalker in;
    private String holder = "";

    ObjectLiterals(JavaScriptWalker in) {
        this.in = in;
    }

    /** Reads the value of a variable, which owns the methods of the objects in it. */
    Expr heldBy(String name, Supplier<Expr> reader) {
        String outer = holder;
        holder = name;
        Expr value = reader.get();
        holder = outer;
        return value;
    }

    static Expr part(Expr expected, String name) {
        return expected.isUnknown() ? expected : expected.member(name);
    }

    Expr read(Node node, Expr expected) {
        Literal literal = new Literal(expected);
        for (Node property = node.first(); property.exists(); property = property.next()) {
            literal.add(property);
        }
        return literal.value();
    }

    private final class Literal {
        private final Expr expected;
        private final Deque<Expr> spreads = new ArrayDeque<>();
        private Expr own = Expr.UNKNOWN;
        private int scope;

        Literal(Expr expected) {
            this.expected = expected;
        }

        void add(Node property) {
            switch (property.type()) {
                case "method_definition" -> method(property.field("name"), property, property);
                case "shorthand_property_identifier" -> store(property.text(), in.visit(property));
                case "spread_element" -> spreads.push(in.expressions.read(property.first(), expected));
                case "pair" -> {
                    Node key = property.field("key");
                    Node value = property.field("value");
                    in.visitChildren(key);
                    if (Functions.isFunction(value)) {
                        method(key, property, value);
                    } else if (WrappedFunctions.isKnownWrapper(value)) {
                        in.functions.wrapped(draft(key, property), value, () -> heldBy("", () -> in.visit(value)));
                    } else {
                        String name = JsTerms.name(key);
                        store(name, in.expressions.read(value, part(expected, name)));
                    }
                }
                default -> in.visit(property);
            }
        }

        private FactsBuilder.Draft draft(Node key, Node declaration) {
            FactsBuilder.Draft draft = in.define(SymbolKind.METHOD, key, declaration)
                    .named(JsTerms.name(key))
                    .in(scope());
            return holder.isEmpty() ? draft : draft.owner(holder);
        }

        private void method(Node key, Node declaration, Node function) {
            String name = JsTerms.name(key);
            FactsBuilder.Draft draft = draft(key, declaration);
            Expr receiver = JsTerms.merged(List.of(own, expected));
            heldBy("", () -> in.functions.define(draft, function, part(expected, name), receiver));
        }

        private void store(String name, Expr value) {
            if (ScriptTerms.isInformative(value) && !name.isEmpty()) {
                in.facts.bindIn(scope(), EntryKind.EXPORT, name, value);
            }
        }

        private int scope() {
            if (own.isUnknown()) {
                own = in.facts.open(ScopeKind.TYPE);
                scope = in.facts.scope();
                in.facts.close();
            }
            return scope;
        }

        Expr value() {
            spreads.push(own);
            return JsTerms.merged(List.copyOf(spreads));
        }
    }
}
