package dev.tandem.repograph.internal.language.go;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.systems.SystemsFlags;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Records Go's package clause, imports, functions, types, constants and variables. */
record GoDeclarations(FactsBuilder facts, GoWalker walker) {

    /** False if the node is no declaration. */
    boolean declare(Node node) {
        switch (node.type()) {
            case "package_clause" -> facts.namespace(node.first().text());
            case "import_spec" -> importSpec(node);
            case "function_declaration" -> function(node, facts.define(SymbolKind.FUNCTION, node.field("name"), node));
            case "method_declaration" -> method(node);
            case "type_spec", "type_alias" -> type(node);
            case "const_declaration" -> constants(node);
            case "var_spec" -> variables(node, Expr.UNKNOWN);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** An import without a name of its own is bound to the empty one, since only its package's files know it. */
    private void importSpec(Node node) {
        String path = node.field("path").first().text();
        facts.addImport(path, node);
        facts.bindIn(
                FactsBuilder.FILE_SCOPE, EntryKind.IMPORT, node.field("name").text(), Expr.module(path));
    }

    private void method(Node node) {
        Node receiver = node.field("receiver").first();
        Node type = receiver.field("type");
        while (type.is("pointer_type") || type.is("parenthesized_type")) {
            type = type.first();
        }
        Node owner = type.is("generic_type") ? type.field("type") : type;
        facts.define(SymbolKind.METHOD, node.field("name"), node)
                .owner(owner.is("type_identifier") ? owner.text() : "")
                .flags(Flags.UNBOUND | SystemsFlags.OF_RECEIVER)
                .open();
        for (Node parameter : type.field("type_arguments").children()) {
            facts.bind(EntryKind.TYPE_PARAMETER, parameter.text(), Expr.UNKNOWN);
        }
        facts.local(receiver.field("name").text(), walker.type(type).instance());
        signatureAndBody(node);
        facts.close();
    }

    private void function(Node node, FactsBuilder.Draft draft) {
        draft.open();
        signatureAndBody(node);
        facts.close();
    }

    private void signatureAndBody(Node node) {
        typeParameters(node);
        Map<String, Expr> results = new LinkedHashMap<>();
        facts.bind(EntryKind.RESULT, walker.result(node.field("result"), results::put));
        walker.parameters(node.field("parameters"), (name, value) -> facts.bind(EntryKind.PARAMETER, name, value));
        results.forEach(facts::local);
        walker.visit(node.field("body"));
    }

    private void typeParameters(Node node) {
        for (Node parameter : node.field("type_parameters").children()) {
            Expr bound = walker.type(parameter.field("type"));
            parameter.fields("name").forEach(name -> facts.bind(EntryKind.TYPE_PARAMETER, name.text(), bound));
        }
    }

    private void type(Node node) {
        Node type = node.field("type");
        SymbolKind kind = switch (type.type()) {
            case "struct_type" -> SymbolKind.STRUCT;
            case "interface_type" -> SymbolKind.INTERFACE;
            default -> SymbolKind.TYPE_ALIAS;
        };
        facts.define(kind, node.field("name"), node)
                .signatureFrom(keyword(node))
                .signatureUpTo(type.child("field_declaration_list").or(type.child("{")))
                .flags(node.is("type_spec") ? SystemsFlags.NOMINAL : 0)
                .open();
        typeParameters(node);
        if (kind == SymbolKind.TYPE_ALIAS) {
            facts.bind(EntryKind.RESULT, walker.type(type).instance());
        } else {
            members(type);
        }
        facts.close();
    }

    /** The declaration, if it is not a group in parentheses, so that a signature can start with its keyword. */
    private static Node keyword(Node spec) {
        Node declaration = spec.parent();
        return declaration.startByte() + "const  ".length() >= spec.startByte() && declaration.line() == spec.line()
                ? declaration
                : Node.NONE;
    }

    /** The fields of a type without a name are variables of its scope, and no symbols. */
    Expr anonymousType(Node node) {
        if (!node.first().exists()
                || (node.is("struct_type") && !node.first().first().exists())) {
            return Expr.builtin("");
        }
        Expr type = facts.open(ScopeKind.TYPE);
        for (Node member : memberList(node)) {
            Expr value = walker.type(member.field("type").or(member.is("type_elem") ? member : Node.NONE));
            if (member.is("method_elem")) {
                walker.parameters(member.field("parameters"), (name, parameter) -> {});
                value = BuiltinTypes.function(walker.result(member.field("result"), (name, result) -> {}));
            }
            if (!member.field("name").exists()) {
                facts.bind(EntryKind.SUPERTYPE, value);
            }
            for (Node name : member.fields("name")) {
                facts.bind(EntryKind.SPECIAL, name.text(), value.instance());
            }
        }
        facts.close();
        return type;
    }

    private static List<Node> memberList(Node type) {
        return type.child("field_declaration_list").or(type).children();
    }

    private void members(Node type) {
        for (Node member : memberList(type)) {
            switch (member.type()) {
                case "method_elem" ->
                    function(
                            member,
                            facts.define(SymbolKind.METHOD, member.field("name"), member)
                                    .flags(Flags.ABSTRACT));
                case "field_declaration" -> field(member);
                case "type_elem" -> {
                    if (member.children().size() == 1) {
                        embed(member.first());
                    } else {
                        walker.type(member);
                    }
                }
                default -> walker.visit(member);
            }
        }
    }

    private void field(Node node) {
        Node type = node.field("type");
        List<Node> names = Walker.limited(node.fields("name"));
        if (names.isEmpty()) {
            Node named = type.is("generic_type") ? type.field("type") : type;
            Expr embedded = embed(type).instance();
            field(node, named.field("name").or(named)).add(embedded);
        }
        Expr value = null;
        for (Node name : names) {
            field(node, name).open();
            value = value == null ? walker.type(type).instance() : value;
            facts.bind(EntryKind.RESULT, value);
            facts.close();
        }
    }

    private FactsBuilder.Draft field(Node node, Node name) {
        return facts.define(SymbolKind.FIELD, name, node)
                .signatureUpTo(
                        node.field("type").child("field_declaration_list").or(node.field("tag")));
    }

    private Expr embed(Node node) {
        Node named = node.is("generic_type") ? node.field("type") : node;
        if (!named.is("type_identifier") && !named.is("qualified_type")) {
            return walker.type(node);
        }
        Expr type = walker.typeName(named).generic(walker.types(node.field("type_arguments")));
        facts.extend(node, type);
        return type;
    }

    /** A constant with neither type nor value repeats the one before it. */
    private void constants(Node declaration) {
        Expr previous = Expr.UNKNOWN;
        for (Node spec : declaration.children()) {
            previous = variables(spec, previous);
        }
    }

    private Expr variables(Node spec, Expr implied) {
        List<Node> names = Walker.limited(
                spec.fields("name").stream().filter(Node::isNamed).toList());
        boolean global = facts.scope() == FactsBuilder.FILE_SCOPE;
        List<Expr> values = List.of();
        for (int i = 0; i < names.size(); i++) {
            Node name = names.get(i);
            boolean defines = global && !name.text().equals("_");
            if (defines) {
                facts.define(SymbolKind.CONSTANT, name, spec)
                        .signatureFrom(keyword(spec))
                        .open();
            }
            values = i == 0 ? values(spec, names.size(), implied) : values;
            if (defines) {
                facts.bind(EntryKind.RESULT, values.get(i));
                facts.close();
            } else if (!global) {
                facts.local(name.text(), values.get(i));
            }
        }
        return values.isEmpty() ? implied : values.get(0);
    }

    private List<Expr> values(Node spec, int count, Expr implied) {
        List<Expr> values = walker.spread(spec.field("value"), count);
        if (spec.field("type").exists()) {
            return Collections.nCopies(count, walker.type(spec.field("type")).instance());
        }
        return spec.field("value").exists() ? values : Collections.nCopies(count, implied);
    }
}
