package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.systems.SystemsFlags;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;

/** Records Rust's items. */
final class RustItems {
    private final FactsBuilder facts;
    private final RustWalker walker;
    private final RustTypes types;
    private final RustImports imports;

    /** The value of the last {@code #[path]}, until the item that it belongs to. */
    private String pathAttribute = "";

    RustItems(FactsBuilder facts, RustWalker walker, RustTypes types) {
        this.facts = facts;
        this.walker = walker;
        this.types = types;
        imports = new RustImports(facts);
    }

    /** False if the node is no item. */
    boolean declare(Node node) {
        switch (node.type()) {
            case "function_item", "function_signature_item" -> function(node);
            case "struct_item", "union_item" -> type(SymbolKind.STRUCT, node);
            case "enum_item" -> type(SymbolKind.ENUM, node);
            case "trait_item" -> type(SymbolKind.TRAIT, node);
            case "impl_item" -> impl(node);
            case "enum_variant" -> variant(node);
            case "field_declaration" -> value(SymbolKind.FIELD, node);
            case "const_item", "static_item" -> value(SymbolKind.CONSTANT, node);
            case "type_item", "associated_type" -> value(SymbolKind.TYPE_ALIAS, node);
            case "ordered_field_declaration_list" -> tupleFields(node);
            case "mod_item" -> module(node);
            case "use_declaration" -> imports.use(node);
            case "extern_crate_declaration" -> imports.externCrate(node);
            case "macro_definition" ->
                define(SymbolKind.FUNCTION, node)
                        .signature("macro_rules! " + node.field("name").text())
                        .flags(SystemsFlags.MACRO | Flags.UNBOUND)
                        .add();
            case "attribute_item" -> {
                if (node.first().first().text().equals("path")) {
                    pathAttribute = node.first().field("value").first().text();
                }
            }
            case "inner_attribute_item" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    private FactsBuilder.Draft define(SymbolKind kind, Node item) {
        return facts.define(kind, item.field("name"), item)
                .named(RustTypes.name(item.field("name")))
                .flags(item.has("visibility_modifier") ? 0 : Flags.PRIVATE);
    }

    private void function(Node node) {
        Node parameters = node.field("parameters");
        boolean takesSelf =
                parameters.has("self_parameter") || parameters.first().has("self");
        boolean member = facts.kind(facts.scope()) == ScopeKind.TYPE;
        define(member ? SymbolKind.METHOD : SymbolKind.FUNCTION, node)
                .flags((takesSelf ? 0 : Flags.STATIC) | (node.field("body").exists() ? 0 : Flags.ABSTRACT))
                .open();
        types.parameters(node);
        for (Node parameter : parameters.children("parameter")) {
            walker.bind(
                    parameter.field("pattern"),
                    types.type(parameter.field("type")).instance());
        }
        if (takesSelf) {
            facts.local("self", facts.typeName("Self").instance());
        }
        Node result = node.field("return_type");
        if (result.exists()) {
            facts.bind(EntryKind.RESULT, types.type(result).instance());
        }
        walker.visit(node.field("body"));
        facts.close();
    }

    private void type(SymbolKind kind, Node node) {
        Node body = node.field("body");
        FactsBuilder.Draft draft = define(kind, node);
        (body.is("ordered_field_declaration_list") ? draft.signatureUpTo(node.child(";")) : draft).open();
        types.parameters(node);
        for (Node bound : node.field("bounds").children()) {
            facts.extend(bound, types.path(bound));
        }
        walker.visit(body);
        facts.close();
    }

    /** An impl goes by the name of its type, so that the type's name finds it and its methods have that owner. */
    private void impl(Node node) {
        Node name = node.field("type");
        while (name.field("type").or(name.field("name")).or(name.field("trait")).exists()) {
            name = name.field("type").or(name.field("name")).or(name.field("trait"));
        }
        facts.define(SymbolKind.IMPL, name, node).flags(Flags.UNBOUND).open();
        types.parameters(node);
        facts.bind(EntryKind.OWNER, types.type(node.field("type")));
        Node trait = node.field("trait");
        if (trait.exists() && !node.has("!")) {
            facts.extend(trait, types.path(trait));
        }
        walker.visit(node.field("body"));
        facts.close();
    }

    private void variant(Node node) {
        facts.define(SymbolKind.CONSTANT, node.field("name"), node).open();
        facts.bind(EntryKind.RESULT, facts.typeName("Self").instance());
        walker.visit(node.field("body").or(node.field("value")));
        facts.close();
    }

    private void tupleFields(Node list) {
        List<Node> fields = list.fields("type");
        for (int i = 0; i < fields.size(); i++) {
            facts.bind(
                    EntryKind.SPECIAL,
                    String.valueOf(i),
                    types.type(fields.get(i)).instance());
        }
    }

    private void value(SymbolKind kind, Node node) {
        FactsBuilder.Draft draft = define(kind, node);
        (node.field("name").text().equals("_") ? draft.named("") : draft).open();
        types.parameters(node);
        facts.bind(
                EntryKind.RESULT,
                types.type(node.field("type").or(node.field("bounds").first())).instance());
        walker.visit(node.field("value"));
        facts.close();
    }

    private void module(Node node) {
        Node body = node.field("body");
        String name = RustTypes.name(node.field("name"));
        if (!body.exists()) {
            imports.add(name, node, facts.typeName(name));
        }
        define(SymbolKind.MODULE, node)
                .flags(body.exists() ? 0 : Flags.ABSTRACT)
                .open();
        if (!pathAttribute.isEmpty()) {
            facts.bind(EntryKind.SPECIAL, RustTerms.PATH, Expr.builtin(pathAttribute));
            pathAttribute = "";
        }
        walker.visit(body);
        facts.close();
    }
}
