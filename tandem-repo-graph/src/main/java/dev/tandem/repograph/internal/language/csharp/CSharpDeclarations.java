package dev.tandem.repograph.internal.language.csharp;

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
import java.util.List;
import java.util.regex.Pattern;

/** Records C#'s namespaces, using directives, types and members. */
record CSharpDeclarations(FactsBuilder facts, CSharpWalker walker, CSharpTypes types) {
    /** An entry of the file for each namespace that it opens for its whole project. */
    static final String GLOBAL_USING = "#global";

    private static final Pattern NOT_OF_NAME = Pattern.compile("\\s+|@|^global::|<.*");

    /** False if the node is no declaration. */
    boolean declare(Node node) {
        switch (node.type()) {
            case "using_directive" -> using(node);
            case "namespace_declaration" -> {
                namespace(node).open();
                walker.visit(node.field("body"));
                facts.close();
            }
            // It stays open to the end of the file.
            case "file_scoped_namespace_declaration" -> {
                if (facts.scope() == FactsBuilder.FILE_SCOPE && node.parent().is("compilation_unit")) {
                    namespace(node).through(node.parent().last()).open();
                }
            }
            case "class_declaration" -> type(SymbolKind.CLASS, node);
            case "record_declaration" -> type(node.has("struct") ? SymbolKind.STRUCT : SymbolKind.CLASS, node);
            case "struct_declaration" -> type(SymbolKind.STRUCT, node);
            case "interface_declaration" -> type(SymbolKind.INTERFACE, node);
            case "enum_declaration" -> type(SymbolKind.ENUM, node);
            case "delegate_declaration" -> delegate(node);
            case "method_declaration",
                    "constructor_declaration",
                    "destructor_declaration",
                    "operator_declaration",
                    "conversion_operator_declaration",
                    "indexer_declaration",
                    "local_function_statement" -> function(node);
            case "property_declaration", "event_declaration" -> property(node);
            case "field_declaration", "event_field_declaration" -> fields(node);
            case "enum_member_declaration" -> {
                define(SymbolKind.CONSTANT, node.field("name"), node).open();
                facts.bind(EntryKind.RESULT, facts.self());
                walker.visit(node.field("value"));
                facts.close();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private static String dotted(Node name) {
        return NOT_OF_NAME.matcher(name.text()).replaceAll("");
    }

    private FactsBuilder.Draft namespace(Node node) {
        Node name = node.field("name");
        if (facts.scope() == FactsBuilder.FILE_SCOPE) {
            facts.namespace(dotted(name));
        }
        return facts.define(SymbolKind.MODULE, name, node).named(dotted(name)).owner("");
    }

    private void using(Node node) {
        Node target = node.last();
        facts.addImport(dotted(target), node);
        if (node.has("=")) {
            facts.bind(EntryKind.VARIABLE, node.field("name").text(), types.name(target));
            return;
        }
        facts.bind(EntryKind.WILDCARD, Expr.namespace(dotted(target)));
        if (node.has("global")) {
            facts.bind(EntryKind.SPECIAL, GLOBAL_USING, Expr.namespace(dotted(target)));
        }
    }

    private FactsBuilder.Draft define(SymbolKind kind, Node name, Node declaration) {
        Node first = declaration.allChildren().stream()
                .filter(child -> !child.is("attribute_list"))
                .findFirst()
                .orElse(Node.NONE);
        FactsBuilder.Draft draft = facts.define(kind, name, declaration)
                .named(CSharpTypes.text(name))
                .signatureFrom(first)
                .flags(hasKeyword(declaration, "static") ? Flags.STATIC : 0);
        return facts.kind(facts.scope()) == ScopeKind.NAMESPACE ? draft.owner("") : draft;
    }

    private static boolean hasKeyword(Node declaration, String modifier) {
        return declaration.children("modifier").stream()
                .anyMatch(each -> each.text().equals(modifier));
    }

    private void attributes(Node declaration) {
        declaration.children("attribute_list").forEach(walker::visit);
    }

    private void type(SymbolKind kind, Node node) {
        Node parameters = node.child("parameter_list");
        define(kind, node.field("name"), node)
                .flags(hasKeyword(node, "partial") ? SystemsFlags.PARTIAL : 0)
                .open();
        attributes(node);
        types.parameters(node);
        for (Node parameter : parameters.children("parameter")) {
            if (node.is("record_declaration")) {
                define(SymbolKind.FIELD, parameter.field("name"), parameter)
                        .signatureUpTo(parameter.child("="))
                        .add(() -> types.type(parameter.field("type")).instance());
            } else {
                facts.local(
                        parameter.field("name").text(),
                        types.type(parameter.field("type")).instance());
            }
        }
        for (Node base : node.child("base_list").children()) {
            if (base.is("argument_list")) {
                walker.visit(base);
            } else if (kind != SymbolKind.ENUM) {
                facts.extend(base, types.name(base.is("primary_constructor_base_type") ? base.field("type") : base));
                walker.visit(base.child("argument_list"));
            }
        }
        walker.visit(node.field("body"));
        facts.close();
    }

    private void delegate(Node node) {
        define(SymbolKind.TYPE_ALIAS, node.field("name"), node).open();
        types.parameters(node);
        node.field("parameters").children().forEach(parameter -> types.type(parameter.field("type")));
        facts.bind(EntryKind.RESULT, BuiltinTypes.function(types.type(node.field("type"))));
        facts.close();
    }

    private boolean isVirtual(Node member) {
        return member.parent().parent().is("interface_declaration")
                || hasKeyword(member, "virtual")
                || hasKeyword(member, "abstract")
                || hasKeyword(member, "override");
    }

    private void function(Node node) {
        Node parameters = node.field("parameters");
        Node body = node.field("body").or(node.field("accessors")).or(node.field("value"));
        Node name = node.field("name")
                .or(node.field("operator"))
                .or(node.child("this"))
                .or(node.field("type"));
        String prefix = node.is("destructor_declaration") ? "~" : node.has("operator") ? "operator " : "";
        boolean constructor = node.is("constructor_declaration");
        define(node.is("local_function_statement") ? SymbolKind.FUNCTION : SymbolKind.METHOD, name, node)
                .named(prefix + CSharpTypes.text(name))
                .signatureUpTo(node.child("constructor_initializer").or(body))
                .flags(constructor ? Flags.UNBOUND | (hasKeyword(node, "static") ? 0 : Flags.CONSTRUCTOR) : 0)
                .flags(node.has("explicit_interface_specifier") ? Flags.UNBOUND : 0)
                .flags((body.exists() ? 0 : Flags.ABSTRACT) | (isVirtual(node) ? SystemsFlags.VIRTUAL : 0))
                .flags(hasKeyword(parameters.first(), "this") ? SystemsFlags.EXTENSION : 0)
                .open();
        attributes(node);
        types.parameters(node);
        Expr result = types.type(node.field("returns").or(node.field("type")));
        facts.bind(EntryKind.RESULT, result.instance());
        parameters(parameters);
        walker.visit(node.child("constructor_initializer"));
        walker.visitReturning(body, result);
        facts.close();
    }

    /** A {@code params} array is no node of its own. */
    private void parameters(Node list) {
        for (Node parameter : list.children("parameter")) {
            attributes(parameter);
            Expr value = types.type(parameter.field("type")).instance();
            EntryKind role = parameter.has("=") ? EntryKind.OPTIONAL_PARAMETER : EntryKind.PARAMETER;
            if (role == EntryKind.OPTIONAL_PARAMETER) {
                walker.visit(parameter.last());
            }
            facts.bind(role, CSharpTypes.text(parameter.field("name")), value);
        }
        if (list.field("name").exists()) {
            facts.bind(
                    EntryKind.REST_PARAMETER,
                    CSharpTypes.text(list.field("name")),
                    types.type(list.field("type")).instance());
        }
    }

    private void property(Node node) {
        define(SymbolKind.FIELD, node.field("name"), node)
                .signatureUpTo(node.field("accessors"))
                .flags(node.has("explicit_interface_specifier") ? Flags.UNBOUND : 0)
                .flags(isVirtual(node) ? SystemsFlags.VIRTUAL : 0)
                .open();
        attributes(node);
        Expr type = types.type(node.field("type"));
        facts.bind(EntryKind.RESULT, type.instance());
        facts.local("value", type.instance());
        walker.visitReturning(node.field("accessors"), type);
        walker.visitReturning(node.field("value"), type);
        facts.close();
    }

    private void fields(Node node) {
        Node declaration = node.child("variable_declaration");
        List<Node> variables = Walker.limited(declaration.children("variable_declarator"));
        Node firstValue = variables.stream()
                .map(each -> each.child("="))
                .filter(Node::exists)
                .findFirst()
                .orElse(Node.NONE);
        SymbolKind kind = hasKeyword(node, "const") ? SymbolKind.CONSTANT : SymbolKind.FIELD;
        for (Node variable : variables) {
            define(kind, variable.field("name"), node).signatureUpTo(firstValue).open();
            if (variable.equals(variables.get(0))) {
                attributes(node);
            }
            Expr type = types.type(declaration.field("type"));
            facts.bind(EntryKind.RESULT, type.instance());
            if (variable.has("=")) {
                walker.visitAs(CSharpWalker.lastToken(variable), type);
            }
            facts.close();
        }
    }
}
