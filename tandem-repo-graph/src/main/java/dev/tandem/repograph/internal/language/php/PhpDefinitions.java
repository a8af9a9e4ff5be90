package dev.tandem.repograph.internal.language.php;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.script.DocComment;
import dev.tandem.repograph.internal.language.script.DocType;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.UsesBuilder;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads PHP's classes, functions, properties and constants, and the types that they declare. */
final class PhpDefinitions {
    /** A class being read, with the scopes of those of its properties that declare no type. */
    private record Open(int scope, Expr self, Expr parent, Map<String, Integer> untyped) {}

    private final FactsBuilder facts;
    private final PhpNames names;
    private final PhpWalker walker;
    private Open current = new Open(UsesBuilder.FILE_SCOPE, Expr.UNKNOWN, Expr.UNKNOWN, Map.of());
    private boolean infersResult;

    PhpDefinitions(FactsBuilder facts, PhpNames names, PhpWalker walker) {
        this.facts = facts;
        this.names = names;
        this.walker = walker;
    }

    /** The class that a name means here. */
    Expr className(Node name) {
        return switch (name.text().toLowerCase(Locale.ROOT)) {
            case "self", "static", "$this" -> current.self();
            case "parent" -> current.parent();
            default -> names.type(name.text());
        };
    }

    Expr self() {
        return current.self().instance();
    }

    /** A value of a declared type. */
    Expr typed(Node type) {
        return switch (type.type()) {
            case "" -> Expr.UNKNOWN;
            case "named_type" ->
                isOwn(type) ? self() : facts.refer(type, className(type)).instance();
            case "primitive_type" ->
                switch (type.text()) {
                    case "mixed", "object", "callable" -> Expr.UNKNOWN;
                    case "null", "false", "void" -> ScriptTerms.nothing();
                    default -> isOwn(type) ? self() : ScriptTerms.plain();
                };
            default ->
                ScriptTerms.either(type.children().stream().map(this::typed).toList());
        };
    }

    /** A value of a type in a doc comment. PHP does not check these, so it may be something else. */
    Expr documented(String type) {
        return ScriptTerms.either(
                DocType.read(type, (name, arguments) -> switch (name) {
                    case "array", "list", "iterable", "non-empty-array", "non-empty-list" ->
                        arguments.isEmpty() ? Expr.UNKNOWN : ScriptTerms.listOf(arguments.get(arguments.size() - 1));
                    case "self", "static", "$this" -> self();
                    default -> names.type(name).instance();
                }),
                Expr.UNKNOWN);
    }

    /** The declared type, unless it says little, as {@code array} does, and a doc comment says more. */
    private Expr typed(Node type, String inComment) {
        Expr declared = typed(type);
        Expr documented = ScriptTerms.isInformative(declared) && !type.text().contains("array")
                ? Expr.UNKNOWN
                : documented(inComment);
        return documented.isUnknown() ? declared : documented;
    }

    private static boolean isOwn(Node name) {
        return name.text().equals("self") || name.text().equals("static");
    }

    /** Reads a class of any kind, and gives an instance of it. */
    Expr type(SymbolKind kind, Node node) {
        Open outer = current;
        draft(kind, node.field("name"), node).open();
        names.publish();
        Node parent = node.child("base_clause").first();
        current = new Open(
                facts.scope(),
                ScriptTerms.current(facts),
                parent.exists() ? className(parent) : Expr.UNKNOWN,
                new HashMap<>());
        Expr instance = self();
        walker.visit(node.field("attributes"));
        List<Node> holders = new ArrayList<>(node.field("body").children("use_declaration"));
        holders.addAll(List.of(node.child("base_clause"), node.child("class_interface_clause")));
        for (Node holder : holders) {
            holder.children().stream()
                    .filter(name -> !name.is("use_list"))
                    .forEach(name -> facts.extend(name, className(name)));
        }
        node.children(Node.ERROR).forEach(walker::visit);
        walker.visitChildren(node.field("body"));
        facts.close();
        current = outer;
        return instance;
    }

    private FactsBuilder.Draft draft(SymbolKind kind, Node name, Node declaration) {
        return facts.define(kind, name, declaration)
                .signatureFrom(declaration.field("attributes").exists() ? afterAttributes(declaration) : Node.NONE)
                .flags(declaration.child("visibility_modifier").text().equals("private") ? Flags.PRIVATE : 0);
    }

    private static Node afterAttributes(Node declaration) {
        return declaration.allChildren().stream().skip(1).findFirst().orElse(Node.NONE);
    }

    void function(Node node) {
        Node name = node.field("name");
        boolean method = facts.kind(facts.scope()) == ScopeKind.TYPE;
        draft(method ? SymbolKind.METHOD : SymbolKind.FUNCTION, name, node)
                .flags(name.text().equals(PhpEvaluator.CONSTRUCTOR) ? Flags.CONSTRUCTOR : 0)
                .open();
        if (!method) {
            names.publish();
        }
        finishFunction(node, Expr.UNKNOWN);
    }

    /** The given value is that of each parameter without a type. */
    Expr closure(Node node, Expr given) {
        Expr closure = facts.open(ScopeKind.FUNCTION);
        finishFunction(node, given);
        return closure;
    }

    private void finishFunction(Node node, Expr given) {
        boolean outer = infersResult;
        walker.visit(node.field("attributes"));
        DocComment doc = DocComment.of(node.docComment());
        Map<String, String> documented = doc.parameters();
        node.field("parameters").children().forEach(parameter -> parameter(parameter, documented, given));
        Expr result = typed(node.field("return_type"), doc.type("return"));
        infersResult = result.isUnknown();
        if (!infersResult) {
            facts.bind(EntryKind.RESULT, result);
        }
        Expr value = walker.isolated(node.field("body"));
        if (node.is("arrow_function")) {
            returns(value);
        }
        facts.close();
        infersResult = outer;
    }

    void returns(Expr value) {
        if (infersResult) {
            facts.bind(EntryKind.RESULT, value);
        }
    }

    private void parameter(Node node, Map<String, String> documented, Expr given) {
        Node variable = node.field("name");
        Expr value = typed(node.field("type"), documented.getOrDefault(variable.text(), ""));
        walker.visit(node.field("attributes"));
        walker.visit(node.field("default_value"));
        if (node.is("property_promotion_parameter")) {
            draft(SymbolKind.FIELD, variable.first(), node)
                    .in(current.scope())
                    .signatureUpTo(node.field("default_value"))
                    .add(value);
        }
        facts.local(
                variable.text(),
                node.is("variadic_parameter") ? ScriptTerms.listOf(value) : value.isUnknown() ? given : value);
    }

    void properties(Node node) {
        List<Node> elements = node.children("property_element");
        for (Node element : elements) {
            Node name = element.field("name").first();
            Node value = element.field("default_value");
            int scope = draft(SymbolKind.FIELD, name, elements.size() == 1 ? node : element)
                    .signatureUpTo(value.or(node.child("property_hook_list")))
                    .open();
            walker.visit(node.field("attributes"));
            walker.visit(value);
            Expr declared =
                    typed(node.field("type"), DocComment.of(node.docComment()).type("var"));
            if (!declared.isUnknown()) {
                facts.bind(EntryKind.RESULT, declared);
            } else if (current.scope() != UsesBuilder.FILE_SCOPE) {
                current.untyped().put(name.text(), scope);
            }
            facts.close();
        }
    }

    /** Notes {@code $this->name = value}, which is all that is known of a property with no type. */
    void assignProperty(String name, Expr value) {
        Integer scope = current.untyped().get(name);
        if (scope != null) {
            facts.bindIn(scope, EntryKind.RESULT, "", value);
        }
    }

    void constants(Node node) {
        List<Node> elements = node.children("const_element");
        for (Node element : elements) {
            Node name = element.first();
            constant(draft(SymbolKind.CONSTANT, name, elements.size() == 1 ? node : element), name.next());
        }
    }

    void enumCase(Node node) {
        draft(SymbolKind.CONSTANT, node.field("name"), node).add(() -> self());
    }

    /** Reads {@code define('NAME', value)}. */
    void defined(Node name, Node call, Node value) {
        facts.define(SymbolKind.CONSTANT, name, call)
                .owner("")
                .signatureUpTo(value)
                .flags(Flags.UNBOUND)
                .open();
        facts.bind(EntryKind.OWNER, Expr.namespace(""));
        facts.bind(EntryKind.RESULT, walker.visit(value));
        facts.close();
    }

    private void constant(FactsBuilder.Draft draft, Node value) {
        boolean inClass = facts.kind(facts.scope()) == ScopeKind.TYPE;
        draft.signatureUpTo(value).open();
        if (!inClass) {
            names.publish();
        }
        facts.bind(EntryKind.RESULT, walker.visit(value));
        facts.close();
    }
}
