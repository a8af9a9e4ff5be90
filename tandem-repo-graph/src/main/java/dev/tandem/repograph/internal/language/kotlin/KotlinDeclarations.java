package dev.tandem.repograph.internal.language.kotlin;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.facts.SharedTerms;
import dev.tandem.repograph.internal.language.jvm.facts.TestFactories;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a Kotlin file's package, imports and declarations. What lies in their bodies is for a {@link KotlinWalker}. */
final class KotlinDeclarations {
    private final FactsBuilder facts;
    private final SharedTerms mentions;
    private final KotlinTypes types;
    private final KotlinWalker walker;
    private Enclosing enclosing = new Enclosing("", 0, Map.of());

    /** The class being read, with the parameters of its constructor that only its initializers see. */
    private record Enclosing(String name, int flags, Map<String, Expr> parameters) {}

    KotlinDeclarations(KotlinWalker walker, SharedTerms mentions, KotlinTypes types) {
        facts = walker.facts;
        this.walker = walker;
        this.mentions = mentions;
        this.types = types;
    }

    /** False if the node is no declaration. */
    boolean read(Node node) {
        switch (node.type()) {
            case "package_header" -> facts.namespace(Identifiers.dotted(node.child("identifier")));
            case "import_header" -> importHeader(node);
            case "file_annotation" -> fileAnnotation(node);
            case "class_declaration" -> type(node, 0);
            case "object_declaration" -> type(node, JvmFlags.OBJECT);
            case "companion_object" -> type(node, JvmFlags.OBJECT | JvmFlags.COMPANION);
            case "type_alias" -> alias(node);
            case "function_declaration" -> function(node);
            case "secondary_constructor" -> constructor(node);
            case "anonymous_initializer" -> {
                facts.open(ScopeKind.BLOCK);
                enclosing.parameters().forEach(facts::local);
                walker.visitChildren(node);
                facts.close();
            }
            case "enum_entry" -> enumEntry(node);
            // Each is read with its property.
            case "getter", "setter" -> {}
            case "property_declaration" -> {
                ScopeKind around = facts.kind(facts.scope());
                boolean member = around == ScopeKind.TYPE || node.parent().is("source_file");
                if (member && node.has("variable_declaration")) {
                    property(node);
                } else {
                    walker.variable(node);
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void importHeader(Node node) {
        Node path = node.child("identifier");
        String name = Identifiers.dotted(path);
        if (node.has("wildcard_import")) {
            facts.addImport(name + ".*", node);
            facts.bind(EntryKind.WILDCARD, Expr.namespace(name));
        } else if (path.exists()) {
            facts.addImport(name, node);
            facts.bind(
                    EntryKind.IMPORT,
                    Identifiers.of(node.child("import_alias").last().or(path.last())),
                    Expr.namespace(name));
        }
    }

    /** {@code @file:JvmName} names the class through which Java sees the file's functions. */
    private void fileAnnotation(Node node) {
        if (KotlinModifiers.simpleName(node).equals("JvmName")) {
            facts.define(SymbolKind.MODULE, KotlinModifiers.firstArgument(node).first(), node)
                    .flags(Flags.UNBOUND)
                    .add();
        }
    }

    private FactsBuilder.Draft define(SymbolKind kind, Node name, Node declaration) {
        KotlinModifiers modifiers = KotlinModifiers.of(declaration);
        return facts.define(kind, name, declaration)
                .named(Identifiers.of(name))
                .flags(modifiers.flags())
                .signatureFrom(modifiers.signatureStart());
    }

    private void annotations(Node declaration) {
        KotlinModifiers modifiers = KotlinModifiers.of(declaration);
        walker.visitChildren(modifiers.list());
        for (Node annotation : modifiers.list().children("annotation")) {
            TestFactories.read(
                    facts,
                    annotation,
                    KotlinModifiers.simpleName(annotation),
                    Identifiers.of(declaration.child("simple_identifier")));
        }
        mentions.beanName(facts.scope(), modifiers.beanName());
    }

    private void type(Node node, int kindFlags) {
        Node name = node.child("type_identifier");
        Node constructor = node.child("primary_constructor");
        Node body = node.child("class_body").or(node.child("enum_class_body"));
        String text = name.exists() || kindFlags == 0 ? Identifiers.of(name) : "Companion";
        SymbolKind kind =
                node.has("interface") ? SymbolKind.INTERFACE : node.has("enum") ? SymbolKind.ENUM : SymbolKind.CLASS;
        define(kind, name.or(node.child("object")), node)
                .named(text)
                .flags(kindFlags
                        | (constructor.exists() ? JvmFlags.PRIMARY_CONSTRUCTOR : 0)
                        | (KotlinModifiers.of(node).has("data") ? JvmFlags.DATA : 0))
                .signatureUpTo(body)
                .open();
        annotations(node);
        types.bindTypeParameters(node);
        Enclosing outer = enclosing;
        enclosing = new Enclosing(text, KotlinModifiers.of(node).flags(), new HashMap<>());
        constructor.children("class_parameter").forEach(this::classParameter);
        inheritAndRead(node, body);
        enclosing = outer;
        facts.close();
    }

    /** Gives the object. */
    Expr anonymousObject(Node node) {
        Expr instance = facts.open(ScopeKind.TYPE);
        Enclosing outer = enclosing;
        enclosing = new Enclosing("", 0, Map.of());
        inheritAndRead(node, node.child("class_body"));
        enclosing = outer;
        facts.close();
        return instance;
    }

    private void inheritAndRead(Node node, Node body) {
        facts.openLocals();
        enclosing.parameters().forEach(facts::local);
        for (Node specifier : node.children("delegation_specifier")) {
            Node detail = specifier.first();
            Node typeNode = KotlinTypes.in(specifier).or(KotlinTypes.in(detail));
            Expr supertype = types.head(typeNode);
            facts.extend(typeNode, supertype);
            if (detail.is("constructor_invocation")) {
                walker.construct(typeNode, supertype, detail.child("value_arguments"));
            } else if (detail.is("explicit_delegation")) {
                walker.visit(detail.last());
            }
        }
        facts.close();
        walker.visitChildren(body);
    }

    private void classParameter(Node node) {
        int type = facts.scope();
        Node name = node.child("simple_identifier");
        boolean property = node.has("binding_pattern_kind");
        if (property) {
            define(SymbolKind.FIELD, name, node)
                    .flags(accessors(node) | ((enclosing.flags() & JvmFlags.BEAN) != 0 ? JvmFlags.INJECTED : 0))
                    .signatureUpTo(node.child("="))
                    .open();
            annotations(node);
        }
        boolean rest = KotlinModifiers.of(node).has("vararg");
        Expr value = walker.parameterValue(name, KotlinTypes.in(node), rest);
        facts.bindIn(type, role(rest, node.has("=")), Identifiers.of(name), value);
        walker.assign(KotlinWalker.after(node, "="), value);
        if (property) {
            facts.bind(EntryKind.RESULT, value);
            facts.close();
        } else {
            enclosing.parameters().put(Identifiers.of(name), value);
        }
    }

    private static EntryKind role(boolean rest, boolean optional) {
        return rest ? EntryKind.REST_PARAMETER : optional ? EntryKind.OPTIONAL_PARAMETER : EntryKind.PARAMETER;
    }

    private static int accessors(Node property) {
        return JvmFlags.GETTER | (property.child("binding_pattern_kind").has("var") ? JvmFlags.SETTER : 0);
    }

    private void alias(Node node) {
        define(SymbolKind.TYPE_ALIAS, node.child("type_identifier"), node).open();
        types.bindTypeParameters(node);
        facts.bind(EntryKind.RESULT, types.type(KotlinTypes.in(node)));
        facts.close();
    }

    private void function(Node node) {
        Node name = node.child("simple_identifier");
        Node parameters = node.child("function_value_parameters");
        Node body = node.child("function_body");
        define(facts.kind(facts.scope()) == ScopeKind.TYPE ? SymbolKind.METHOD : SymbolKind.FUNCTION, name, node)
                .flags(body.exists() ? 0 : Flags.ABSTRACT)
                .signatureUpTo(body)
                .open();
        annotations(node);
        types.bindTypeParameters(node);
        bindReceiver(node, name);
        // An override takes its defaults from the method that it overrides, and cannot repeat them.
        bindParameters(parameters, KotlinModifiers.of(node).has("override"));
        Node resultType = KotlinTypes.from(parameters.next());
        Expr declared = types.type(resultType).instance();
        Expr returned = walker.body(body, declared);
        if (resultType.exists() || body.has("=")) {
            facts.bind(EntryKind.RESULT, resultType.exists() ? declared : returned);
        }
        facts.close();
    }

    private void bindReceiver(Node declaration, Node name) {
        Node type = KotlinTypes.in(declaration);
        if (type.exists() && type.startByte() < name.startByte()) {
            facts.bind(EntryKind.SPECIAL, JvmTerms.RECEIVER, types.type(type).instance());
        }
    }

    void bindParameters(Node list, boolean optional) {
        List<Node> parts = list.allChildren();
        boolean rest = false;
        for (int i = 0; i < parts.size(); i++) {
            Node part = parts.get(i);
            if (part.is("parameter_modifiers")) {
                rest = part.children("parameter_modifier").stream()
                        .anyMatch(each -> each.text().equals("vararg"));
                walker.visitChildren(part);
            } else if (part.is("parameter")) {
                boolean hasDefault = i + 2 < parts.size() && parts.get(i + 1).is("=");
                Expr value = walker.parameterValue(part.first(), KotlinTypes.in(part), rest);
                walker.assign(hasDefault ? parts.get(i + 2) : Node.NONE, value);
                facts.bind(role(rest, hasDefault || optional), Identifiers.of(part.first()), value);
                rest = false;
            }
        }
    }

    private void constructor(Node node) {
        Node delegation = node.child("constructor_delegation_call");
        define(SymbolKind.METHOD, node.child("constructor"), node)
                .named(enclosing.name())
                .flags(Flags.CONSTRUCTOR | Flags.UNBOUND)
                .signatureUpTo(node.child(":").or(node.child("{")))
                .open();
        annotations(node);
        bindParameters(node.child("function_value_parameters"), false);
        if (delegation.exists()) {
            walker.construct(
                    delegation, delegation.has("this") ? facts.self() : facts.superOfSelf(), delegation.last());
        }
        walker.visit(node.child("statements"));
        facts.close();
    }

    private void property(Node node) {
        Node variable = node.child("variable_declaration");
        Node name = variable.child("simple_identifier");
        List<Node> accessors = new ArrayList<>(node.children("getter"));
        accessors.addAll(node.children("setter"));
        for (Node next = node.next(); next.is("getter") || next.is("setter"); next = next.next()) {
            accessors.add(next);
        }
        boolean field = facts.kind(facts.scope()) == ScopeKind.TYPE
                && !KotlinModifiers.of(node).has("const");
        define(field ? SymbolKind.FIELD : SymbolKind.CONSTANT, name, node)
                .flags(accessors(node))
                .signatureUpTo(node.child("=").or(variable.next()))
                .through(accessors.isEmpty() ? Node.NONE : accessors.get(accessors.size() - 1))
                .open();
        annotations(node);
        types.bindTypeParameters(node);
        bindReceiver(node, name);
        facts.openLocals();
        enclosing.parameters().forEach(facts::local);
        Expr value = walker.initialValue(node, variable);
        facts.close();
        for (Node accessor : accessors) {
            facts.openLocals();
            facts.local("field", value);
            facts.local(
                    Identifiers.of(
                            accessor.child("parameter_with_optional_type").first()),
                    value);
            Expr returned = walker.body(accessor.child("function_body"), value);
            value = value.isUnknown() ? returned : value;
            facts.close();
        }
        facts.bind(EntryKind.RESULT, value);
        facts.close();
    }

    private void enumEntry(Node node) {
        Node name = node.child("simple_identifier");
        define(SymbolKind.CONSTANT, name, node)
                .flags(Flags.STATIC)
                .signature(Identifiers.of(name))
                .open();
        annotations(node);
        Expr type = facts.typeName(enclosing.name());
        facts.bind(EntryKind.RESULT, type.instance());
        if (node.has("value_arguments")) {
            walker.construct(name, type, node.child("value_arguments"));
        }
        if (node.has("class_body")) {
            facts.open(ScopeKind.TYPE);
            facts.extend(name, type);
            walker.visitChildren(node.child("class_body"));
            facts.close();
        }
        facts.close();
    }
}
