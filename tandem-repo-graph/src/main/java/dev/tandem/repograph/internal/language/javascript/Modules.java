package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.UsesBuilder;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;

/** Reads imports and exports: ES statements, {@code import()} and {@code require()}. */
final class Modules {
    private final JavaScriptWalker in;
    private boolean marked;

    Modules(JavaScriptWalker in) {
        this.in = in;
    }

    /** Whether a call is {@code import()} or {@code require()} of a fixed module. */
    static boolean isLoad(Node call) {
        Node function = call.field("function");
        Node argument = call.field("arguments").first();
        return (argument.is("string") || argument.is("template_string"))
                && (function.is("import")
                        || (function.is("identifier") && function.text().equals("require")))
                && !JsTerms.name(argument).isEmpty();
    }

    /** Whether a value is a loaded module, or a member of one. */
    static boolean loadsModule(Node value) {
        return (value.is("member_expression") || value.is("await_expression"))
                ? loadsModule(value.first())
                : isLoad(value);
    }

    Expr load(Node call) {
        Expr module = module(call.field("arguments").first());
        return call.field("function").is("import")
                ? Expr.builtin(JsLibrary.PROMISE).generic(List.of(module))
                : module;
    }

    Expr module(Node source) {
        String specifier = JsTerms.name(source);
        in.facts.addImport(specifier, source);
        return Expr.module(specifier);
    }

    void importStatement(Node node) {
        Node required = node.child("import_require_clause");
        if (required.exists()) {
            in.facts.bind(EntryKind.IMPORT, required.first().text(), module(required.field("source")));
            return;
        }
        markEsModule();
        Expr module = module(node.field("source").or(node.child("string")));
        for (Node part : node.child("import_clause").children()) {
            switch (part.type()) {
                case "identifier" -> bindImport(part, module.member(JsTerms.DEFAULT));
                case "namespace_import" ->
                    in.facts.bind(EntryKind.IMPORT, part.last().text(), module);
                default -> {
                    for (Node specifier : part.children("import_specifier")) {
                        Node name = specifier.field("name");
                        bindImport(specifier.field("alias").or(name), module.member(JsTerms.name(name)));
                    }
                }
            }
        }
    }

    private void bindImport(Node name, Expr value) {
        in.facts.bind(EntryKind.IMPORT, name.text(), in.facts.refer(name, value));
    }

    void exportStatement(Node node) {
        markEsModule();
        node.fields("decorator").forEach(in::visitChildren);
        Node declaration = node.field("declaration");
        Node source = node.field("source");
        if (declaration.exists()) {
            in.visit(declaration);
            exportNames(declaration, node.has(JsTerms.DEFAULT));
        } else if (node.has(JsTerms.DEFAULT)) {
            export(JsTerms.DEFAULT, exportedValue(node.field("value"), node.child(JsTerms.DEFAULT)));
        } else if (node.has("=")) {
            export(JsTerms.WHOLE_MODULE, in.visit(node.last()));
        } else if (node.has("namespace_export")) {
            Node name = node.child("namespace_export").last();
            export(name.exists() ? JsTerms.name(name) : JsTerms.DEFAULT, module(source));
        } else if (node.has("*")) {
            in.facts.bind(EntryKind.WILDCARD_EXPORT, module(source));
        } else {
            Expr module = source.exists() ? module(source) : Expr.UNKNOWN;
            for (Node specifier : node.child("export_clause").children("export_specifier")) {
                Node name = specifier.field("name");
                Expr value = source.exists() ? module.member(JsTerms.name(name)) : in.facts.freeName(name.text());
                export(JsTerms.name(specifier.field("alias").or(name)), in.facts.refer(name, value));
            }
        }
    }

    /** A function or class with no name is known by the keyword {@code default}. */
    private Expr exportedValue(Node value, Node keyword) {
        Node name = value.field("name").or(keyword);
        if (Functions.isFunction(value)) {
            return in.functions.declare(name, value, value, Expr.UNKNOWN);
        }
        return value.is("class") ? in.classes.declare(name, value, value) : in.visit(value);
    }

    private void exportNames(Node node, boolean asDefault) {
        switch (node.type()) {
            case "identifier", "type_identifier", "shorthand_property_identifier_pattern" ->
                export(asDefault ? JsTerms.DEFAULT : node.text(), in.facts.freeName(node.text()));
            case "lexical_declaration",
                    "variable_declaration",
                    "ambient_declaration",
                    "object_pattern",
                    "array_pattern",
                    "rest_pattern" -> node.children().forEach(child -> exportNames(child, asDefault));
            case "pair_pattern" -> exportNames(node.field("value"), asDefault);
            case "" -> {}
            default -> exportNames(node.field("name").or(node.first()), asDefault);
        }
    }

    private void export(String name, Expr value) {
        in.facts.bind(EntryKind.EXPORT, name, value);
    }

    private void markEsModule() {
        if (!marked && in.facts.scope() == UsesBuilder.FILE_SCOPE) {
            marked = true;
            in.facts.bind(EntryKind.SPECIAL, JsTerms.ES_MODULE, Expr.UNKNOWN);
        }
    }
}
