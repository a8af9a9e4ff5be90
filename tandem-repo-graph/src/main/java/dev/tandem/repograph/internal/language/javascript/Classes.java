package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.UsesBuilder;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads classes. */
final class Classes {
    /** A class being read. Its fields are those that get their values from assignments, with their scopes. */
    private record Open(int scope, Expr self, Expr base, Set<String> declared, Map<String, Integer> fields) {}

    private final JavaScriptWalker in;
    private Open current = new Open(UsesBuilder.FILE_SCOPE, Expr.UNKNOWN, Expr.UNKNOWN, Set.of(), Map.of());
    /** The very expression that {@code this} gives in the instance method being read. */
    private @Nullable Expr instance;

    Classes(JavaScriptWalker in) {
        this.in = in;
    }

    /** The class that the current one extends. */
    Expr base() {
        return current.base();
    }

    Expr declare(Node name, Node declaration, Node node) {
        Open outer = current;
        Expr outerInstance = instance;
        Node members = node.field("body");
        in.variables.hideLocal(name.text());
        int scope = in.define(SymbolKind.CLASS, name, declaration)
                .signatureUpTo(members)
                .open();
        in.variables.noteDefinition(name.text(), false);
        Expr self = ScriptTerms.current(in.facts);
        node.fields("decorator").forEach(in::visitChildren);
        in.types.parameters(node.field("type_parameters"));
        Set<String> declared = new HashSet<>();
        members.children().forEach(member -> declared.add(nameOf(member).text()));
        current = new Open(scope, self, heritage(node.child("class_heritage")), declared, new HashMap<>());
        members.children().forEach(this::member);
        in.facts.close();
        current = outer;
        instance = outerInstance;
        return self;
    }

    private Expr heritage(Node heritage) {
        Node clause = heritage.child("extends_clause");
        Node name = in.typed ? clause.field("value") : heritage.first();
        Expr base = Expr.UNKNOWN;
        if (name.exists()) {
            base = in.expressions.callee(name).generic(in.types.arguments(clause.field("type_arguments")));
            in.facts.extend(name, base);
        }
        heritage.child("implements_clause").children().forEach(in.types::extend);
        return base;
    }

    private static Node nameOf(Node member) {
        return member.field("name").or(member.field("property"));
    }

    private void member(Node node) {
        Node name = nameOf(node);
        boolean isStatic = node.has("static");
        Expr receiver = isStatic ? current.self() : current.self().instance();
        instance = isStatic ? null : receiver;
        int flags = (isStatic ? Flags.STATIC : 0) | (name.is("private_property_identifier") ? Flags.PRIVATE : 0);
        node.fields("decorator").forEach(in::visitChildren);
        in.functions.withReceiver(receiver, () -> {
            switch (node.type()) {
                case "method_definition", "method_signature", "abstract_method_signature" -> {
                    int constructs = name.text().equals(JsTerms.CONSTRUCTOR) ? Flags.CONSTRUCTOR : 0;
                    in.functions.define(
                            draft(SymbolKind.METHOD, name, node, flags | constructs), node, Expr.UNKNOWN, receiver);
                }
                case "field_definition", "public_field_definition" -> field(node, name, flags, receiver);
                case "index_signature" -> in.types.member(node, "");
                default -> in.visitChildren(node);
            }
        });
    }

    private FactsBuilder.Draft draft(SymbolKind kind, Node name, Node node, int flags) {
        return in.define(kind, name, node).named(JsTerms.name(name)).flags(flags);
    }

    private void field(Node node, Node name, int flags, Expr receiver) {
        Node value = node.field("value");
        Node type = node.field("type");
        if (Functions.isFunction(value)) {
            in.functions.define(draft(SymbolKind.METHOD, name, node, flags), value, in.types.read(type), receiver);
            return;
        }
        int scope = draft(SymbolKind.FIELD, name, node, flags | Types.callable(type))
                .signatureUpTo(value)
                .open();
        Expr documented = in.docs.declared(node);
        if (type.exists() || value.exists() || !documented.isUnknown()) {
            in.facts.bind(EntryKind.RESULT, in.statements.initial(node, documented));
        }
        in.facts.close();
        if (!in.typed && documented.isUnknown()) {
            current.fields().put(name.text(), scope);
        }
    }

    void parameterProperty(Node name, Node parameter, Expr value) {
        in.define(SymbolKind.FIELD, name, parameter)
                .in(current.scope())
                .flags(Types.callable(parameter.field("type")))
                .add(value);
    }

    /** Whether {@code this} is an instance of the class being read. */
    @SuppressWarnings("ReferenceEquality")
    boolean takesField() {
        return in.functions.receiver() == instance;
    }

    /** Reads {@code this.name = value}, which defines the field unless the class declares that name. */
    Expr assignField(Node name, Node assignment, Node right) {
        Expr value = in.visit(right);
        Integer scope = current.fields().get(name.text());
        if (scope == null && current.declared().add(name.text())) {
            scope = in.define(SymbolKind.FIELD, name, assignment)
                    .in(current.scope())
                    .signatureUpTo(right)
                    .add();
            current.fields().put(name.text(), scope);
        } else {
            in.facts.refer(name, in.functions.receiver().member(name.text()));
        }
        Expr documented = in.docs.declared(assignment);
        if (scope != null) {
            in.facts.bindIn(scope, EntryKind.RESULT, "", documented.isUnknown() ? value : documented);
        }
        if (!documented.isUnknown()) {
            current.fields().remove(name.text());
        }
        return value;
    }

    /** A method whose class or object was lost to a syntax error. */
    void strayMethod(Node node) {
        in.functions.define(
                draft(SymbolKind.METHOD, nameOf(node), node, Flags.UNBOUND), node, Expr.UNKNOWN, Expr.UNKNOWN);
    }
}
