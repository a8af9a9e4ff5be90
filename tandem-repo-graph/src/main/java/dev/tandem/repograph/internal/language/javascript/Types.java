package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Reads TypeScript's types, each as a value of that type, and the declarations that name them. */
final class Types {
    private final JavaScriptWalker in;
    /** The alias being read, whose members are definitions, as an interface's are; empty elsewhere. */
    private String alias = "";

    Types(JavaScriptWalker in) {
        this.in = in;
    }

    Expr read(Node node) {
        return switch (node.type()) {
            case "" -> Expr.UNKNOWN;
            case "type_annotation",
                    "parenthesized_type",
                    "readonly_type",
                    "optional_type",
                    "constraint",
                    "default_type",
                    "opting_type_annotation",
                    "omitting_type_annotation",
                    "adding_type_annotation" -> read(node.first());
            case "type_identifier", "nested_type_identifier", "generic_type", "member_expression" ->
                in.facts.refer(node, named(node)).instance();
            case "predefined_type" ->
                switch (node.text()) {
                    case "any", "unknown", "object" -> Expr.UNKNOWN;
                    case "void", "never" -> ScriptTerms.nothing();
                    default -> ScriptTerms.plain();
                };
            case "literal_type" ->
                node.first().is("string") || node.first().is("number") ? ScriptTerms.plain() : ScriptTerms.nothing();
            case "this_type" -> in.facts.self();
            case "union_type" ->
                ScriptTerms.either(operands(node).stream().filter(once()).toList());
            case "intersection_type" -> {
                // The later part of "Omit<A, 'x'> & { x: X }" is the one that counts.
                List<Expr> parts = operands(node);
                Collections.reverse(parts);
                yield JsTerms.merged(parts);
            }
            case "array_type" -> ScriptTerms.listOf(read(node.first()));
            case "tuple_type" -> ScriptTerms.tuple(arguments(node));
            case "required_parameter", "optional_parameter" -> read(node.field("type"));
            case "object_type" -> literal(node);
            case "function_type", "constructor_type" -> signature(node);
            case "type_query" -> ScriptTerms.of(JsTerms.TYPE_OF, in.facts.refer(node, named(node.first())));
            case "call_expression" -> named(node);
            case "lookup_type" -> {
                Expr container = read(node.first());
                Node key = node.last().first();
                read(node.last());
                yield key.is("string")
                        ? ScriptTerms.of(JsTerms.TYPE_OF, container.member(JsTerms.name(key)))
                        : container.element();
            }
            case "conditional_type" -> {
                List<Expr> parts = arguments(node);
                yield ScriptTerms.either(parts.subList(Math.max(0, parts.size() - 2), parts.size()));
            }
            default -> {
                arguments(node);
                yield ScriptTerms.plain();
            }
        };
    }

    /** A union of many literals is as good as one. */
    private static Predicate<Expr> once() {
        Set<String> builtins = new HashSet<>();
        return choice -> choice.op() != Op.BUILTIN || builtins.add(choice.name());
    }

    private List<Expr> operands(Node node) {
        List<Expr> operands = new ArrayList<>();
        addOperands(node, operands);
        return operands;
    }

    private void addOperands(Node node, List<Expr> operands) {
        for (Node operand : node.children()) {
            if (operand.is(node.type())) {
                addOperands(operand, operands);
            } else {
                operands.add(read(operand));
            }
        }
    }

    List<Expr> arguments(Node list) {
        return list.children().stream().map(this::read).toList();
    }

    /** The symbol that a possibly qualified name spells. */
    Expr named(Node node) {
        return switch (node.type()) {
            case "type_identifier" -> in.facts.typeName(node.text());
            case "identifier" -> in.variables.use(node.text());
            case "this" -> in.functions.receiver();
            case "nested_type_identifier", "nested_identifier", "member_expression" ->
                named(node.first()).member(node.last().text());
            case "generic_type" -> named(node.first()).generic(arguments(node.field("type_arguments")));
            case "call_expression" ->
                Modules.isLoad(node) ? in.modules.module(node.last().first()) : Expr.UNKNOWN;
            default -> Expr.UNKNOWN;
        };
    }

    void extend(Node supertype) {
        in.facts.extend(supertype, named(supertype));
    }

    void parameters(Node list) {
        for (Node parameter : list.children()) {
            Expr byDefault = read(parameter.field("value"));
            Expr bound = read(parameter.field("constraint"));
            in.facts.bind(
                    EntryKind.TYPE_PARAMETER, parameter.field("name").text(), bound.isUnknown() ? byDefault : bound);
        }
    }

    void declareInterface(Node node) {
        in.define(SymbolKind.INTERFACE, node.field("name"), node).open();
        parameters(node.field("type_parameters"));
        node.child("extends_type_clause").children().forEach(this::extend);
        node.field("body").children().forEach(member -> member(member, ""));
        in.facts.close();
    }

    void declareAlias(Node node) {
        in.define(SymbolKind.TYPE_ALIAS, node.field("name"), node).open();
        parameters(node.field("type_parameters"));
        alias = node.field("name").text();
        in.facts.bind(EntryKind.RESULT, read(node.field("value")));
        alias = "";
        in.facts.close();
    }

    private Expr signature(Node node) {
        String outer = alias;
        alias = "";
        Expr function = in.functions.expression(node, Expr.UNKNOWN);
        alias = outer;
        return function;
    }

    private Expr literal(Node node) {
        Node keys = node.first().child("mapped_type_clause").field("type");
        if (keys.is("index_type_query")) {
            // A type that maps the keys of another has its members.
            return read(keys.first());
        }
        String owner = alias;
        alias = "";
        Expr type = in.facts.open(ScopeKind.TYPE);
        for (Node member : node.children()) {
            Node declared = member.field("type");
            if (member.is("property_signature") && owner.isEmpty() && callable(declared) == 0) {
                in.facts.bindIn(in.facts.scope(), EntryKind.EXPORT, JsTerms.name(member.field("name")), read(declared));
            } else {
                member(member, owner);
            }
        }
        in.facts.close();
        alias = owner;
        return type;
    }

    /** Adds a member to the type that is open. The owner is empty if that type is a definition, or has none. */
    void member(Node node, String owner) {
        switch (node.type()) {
            case "method_signature" ->
                in.functions.define(draft(SymbolKind.METHOD, node, owner), node, Expr.UNKNOWN, Expr.UNKNOWN);
            case "property_signature" -> {
                draft(SymbolKind.FIELD, node, owner)
                        .flags(callable(node.field("type")))
                        .add(() -> read(node.field("type")));
            }
            case "call_signature", "construct_signature" -> store(JsTerms.CALL_SIGNATURE, signature(node));
            case "index_signature" -> store(JsTerms.INDEX_SIGNATURE, read(node.field("type")));
            default -> in.visitChildren(node);
        }
    }

    private void store(String name, Expr value) {
        in.facts.bindIn(in.facts.scope(), EntryKind.EXPORT, name, value);
    }

    private FactsBuilder.Draft draft(SymbolKind kind, Node member, String owner) {
        Node name = member.field("name");
        FactsBuilder.Draft draft = in.define(kind, name, member).named(JsTerms.name(name));
        return owner.isEmpty() ? draft : draft.owner(owner);
    }

    /** {@link ScriptTerms#CALLABLE} if the type is written as that of a function, and otherwise 0. */
    static int callable(Node type) {
        return switch (type.type()) {
            case "function_type" -> ScriptTerms.CALLABLE;
            case "type_annotation", "parenthesized_type", "union_type" ->
                callable(type.first()) | callable(type.first().next());
            default -> 0;
        };
    }
}
