package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.UsesBuilder;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Reads statements and variable declarations. */
record Statements(JavaScriptWalker in) {

    void read(Node node) {
        switch (node.type()) {
            case "import_statement" -> in.modules.importStatement(node);
            case "import_alias" -> in.facts.bind(EntryKind.IMPORT, node.first().text(), in.types.named(node.last()));
            case "export_statement" -> in.modules.exportStatement(node);
            case "function_declaration", "generator_function_declaration", "function_signature" ->
                in.functions.declare(node.field("name"), node, node, Expr.UNKNOWN);
            case "class_declaration", "abstract_class_declaration" ->
                in.classes.declare(node.field("name"), node, node);
            case "interface_declaration" -> in.types.declareInterface(node);
            case "type_alias_declaration" -> in.types.declareAlias(node);
            case "enum_declaration" -> enumeration(node);
            case "module", "internal_module" -> namespace(node);
            case "ambient_declaration" -> ambient(node);
            case "lexical_declaration", "variable_declaration", "using_declaration" -> declaration(node);
            case "statement_block", "for_statement", "switch_body" -> block(node, () -> in.visitChildren(node));
            case "for_in_statement" -> block(node, () -> loop(node));
            case "catch_clause" ->
                block(node, () -> {
                    pattern(node.field("parameter"), Expr.UNKNOWN, this::local);
                    read(node.field("body"));
                });
            case "if_statement" -> conditional(node);
            case "return_statement" -> in.functions.returns(node.first());
            case "type_annotation", "type_arguments" -> node.children().forEach(in.types::read);
            case "method_definition" -> in.classes.strayMethod(node);
            default -> in.visitChildren(node);
        }
    }

    private void ambient(Node node) {
        if (!node.has("global")) {
            in.visitChildren(node);
            return;
        }
        Expr block = in.facts.open(ScopeKind.NAMESPACE);
        in.facts.bindIn(UsesBuilder.FILE_SCOPE, EntryKind.SPECIAL, JsTerms.GLOBAL_BLOCK, block);
        in.visitChildren(node.last());
        in.facts.close();
    }

    /** A block is stored as a scope only if it declares something. */
    private void block(Node node, Runnable reader) {
        Node child = node.first();
        while (child.exists() && !child.type().endsWith("_declaration")) {
            child = child.next();
        }
        if (child.exists() || isTopLevel()) {
            in.facts.open(ScopeKind.BLOCK);
        } else {
            in.facts.openLocals();
        }
        reader.run();
        in.facts.close();
    }

    boolean isTopLevel() {
        ScopeKind kind = in.facts.kind(in.facts.scope());
        return kind == ScopeKind.FILE || kind == ScopeKind.NAMESPACE;
    }

    private void loop(Node node) {
        Expr iterable = in.visit(node.field("right"));
        Expr element = node.has("await")
                ? ScriptTerms.of(JsTerms.AWAITED, ScriptTerms.each(iterable))
                : ScriptTerms.each(iterable);
        pattern(node.field("left"), node.has("of") ? element : ScriptTerms.plain(), this::local);
        in.visit(node.field("body"));
    }

    private void conditional(Node node) {
        Node condition = node.field("condition").first();
        in.visit(condition);
        in.facts.openLocals();
        narrow(condition);
        in.visit(node.field("consequence"));
        in.facts.close();
        in.visit(node.field("alternative"));
    }

    /** Where {@code x instanceof T} holds, {@code x} is a {@code T}. */
    private void narrow(Node condition) {
        Node left = condition.field("left");
        if (condition.has("&&")) {
            narrow(left);
            narrow(condition.field("right"));
        } else if (condition.has("instanceof") && left.is("identifier")) {
            Expr narrowed = in.types.named(condition.field("right")).instance();
            in.facts.local(left.text(), JsTerms.merged(List.of(narrowed, in.facts.name(left.text()))));
        }
    }

    private void declaration(Node node) {
        List<Node> declarators = node.children("variable_declarator");
        for (Node declarator : declarators) {
            declarator(declarator, declarators.size() == 1 ? node : declarator);
        }
        node.children(Node.ERROR).forEach(in::visitChildren);
    }

    private void declarator(Node node, Node declaration) {
        Node name = node.field("name");
        Node value = node.field("value");
        Node type = node.field("type");
        boolean simple = name.is("identifier");
        Expr documented = in.docs.declared(node);
        boolean empty = !type.exists()
                && documented.isUnknown()
                && (!value.exists() || value.is("null") || value.is("undefined"));
        if (simple && Functions.isFunction(value)) {
            in.functions.declare(name, declaration, value, in.types.read(type));
        } else if (simple && value.is("class")) {
            in.classes.declare(name, declaration, value);
        } else if (isTopLevel() && Modules.loadsModule(value)) {
            pattern(name, in.visit(value), this::imported);
        } else if (simple && isTopLevel()) {
            constant(name, declaration, value).open();
            in.variables.noteDefinition(name.text(), empty);
            in.facts.bind(
                    EntryKind.RESULT,
                    empty ? ScriptTerms.nothing() : in.objects.heldBy(name.text(), () -> initial(node, documented)));
            in.facts.close();
        } else if (simple && in.wrapped.isWrapped(name, value)) {
            in.variables.hideLocal(name.text());
            in.functions.wrapped(
                    in.define(SymbolKind.FUNCTION, name, declaration), value, () -> initial(node, documented));
        } else if (simple && empty) {
            in.variables.declareEmpty(name.text());
        } else if (isTopLevel()) {
            pattern(
                    name,
                    initial(node, documented),
                    (each, held) -> constant(each, each, Node.NONE).add(held));
        } else {
            pattern(name, initial(node, documented), this::local);
        }
    }

    /** What a variable or field holds: its declared type or, if it has none, its first value. */
    Expr initial(Node declaration, Expr documented) {
        Node type = declaration.field("type");
        Expr declared = type.exists() ? in.types.read(type) : documented;
        Expr assigned = in.expressions.read(declaration.field("value"), declared);
        return type.exists() || !documented.isUnknown() ? declared : assigned;
    }

    private FactsBuilder.Draft constant(Node name, Node declaration, Node value) {
        return in.define(SymbolKind.CONSTANT, name, declaration).signatureUpTo(value);
    }

    private void imported(Node name, Expr value) {
        in.facts.bind(EntryKind.IMPORT, name.text(), in.facts.refer(name, value));
    }

    void local(Node name, Expr value) {
        in.variables.declareLocal(name.text(), value);
    }

    /** Hands each name in a pattern to the binder, with its part of the value. */
    void pattern(Node node, Expr value, BiConsumer<Node, Expr> binder) {
        switch (node.type()) {
            case "identifier" -> binder.accept(node, value);
            case "shorthand_property_identifier_pattern" -> binder.accept(node, value.member(node.text()));
            case "pair_pattern" -> pattern(node.field("value"), value.member(JsTerms.name(node.field("key"))), binder);
            case "object_pattern", "rest_pattern" -> node.children().forEach(part -> pattern(part, value, binder));
            case "assignment_pattern", "object_assignment_pattern" -> {
                in.visit(node.field("right"));
                pattern(node.field("left"), value, binder);
            }
            case "array_pattern" -> {
                int index = 0;
                for (Node part : node.allChildren()) {
                    index += part.is(",") ? 1 : 0;
                    if (part.isNamed()) {
                        pattern(part, part.is("rest_pattern") ? value : ScriptTerms.item(value, index), binder);
                    }
                }
            }
            default -> in.visit(node);
        }
    }

    private void enumeration(Node node) {
        in.define(SymbolKind.ENUM, node.field("name"), node).open();
        for (Node member : node.field("body").children()) {
            in.define(SymbolKind.CONSTANT, member.field("name").or(member), member)
                    .flags(Flags.STATIC)
                    .open();
            in.visit(member.field("value"));
            in.facts.bind(EntryKind.RESULT, ScriptTerms.plain());
            in.facts.close();
        }
        in.facts.close();
    }

    private void namespace(Node node) {
        Node name = node.field("name");
        List<Node> names = new ArrayList<>();
        for (; name.field("object").exists(); name = name.field("object")) {
            names.add(0, name.field("property"));
        }
        names.add(0, name);
        for (Node each : names) {
            in.define(SymbolKind.MODULE, each, node)
                    .flags(each.is("string") ? Flags.UNBOUND : 0)
                    .open();
        }
        in.visitChildren(node.field("body"));
        names.forEach(each -> in.facts.close());
    }
}
