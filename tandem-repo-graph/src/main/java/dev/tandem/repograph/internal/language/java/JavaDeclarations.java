package dev.tandem.repograph.internal.language.java;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.facts.SharedTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a Java file's package, imports, types and members. What lies in their bodies is for a {@link JavaWalker}. */
final class JavaDeclarations {
    private static final int MAX_TYPE_BYTES = 200;

    private final FactsBuilder facts;
    private final SharedTerms mentions;
    private final JavaTypes types;

    private final JavaWalker walker;
    private boolean lombok;
    private Enclosing enclosing = new Enclosing(Node.NONE, 0);

    /** The type whose members are being read, with the scope of each of its fields so far. */
    private record Enclosing(Node declaration, int flags, Map<String, Integer> fields) {
        Enclosing(Node declaration, int flags) {
            this(declaration, flags, new HashMap<>());
        }

        boolean isInterface() {
            return declaration.is("interface_declaration") || declaration.is("annotation_type_declaration");
        }
    }

    JavaDeclarations(JavaWalker walker, SharedTerms mentions, JavaTypes types) {
        facts = walker.facts;
        this.walker = walker;
        this.mentions = mentions;
        this.types = types;
    }

    /** False if the node is no declaration. */
    boolean read(Node node) {
        switch (node.type()) {
            case "package_declaration" -> facts.namespace(String.join(".", parts(node.last())));
            case "import_declaration" -> importDeclaration(node);
            case "module_declaration" -> module(node);
            case "class_declaration", "record_declaration" -> type(node, SymbolKind.CLASS);
            case "interface_declaration", "annotation_type_declaration" -> type(node, SymbolKind.INTERFACE);
            case "enum_declaration" -> type(node, SymbolKind.ENUM);
            case "method_declaration", "annotation_type_element_declaration" -> method(node, 0);
            case "constructor_declaration", "compact_constructor_declaration" ->
                method(node, Flags.CONSTRUCTOR | Flags.UNBOUND);
            case "field_declaration", "constant_declaration" -> fields(node);
            case "enum_constant" -> enumConstant(node);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static List<String> parts(Node name) {
        List<String> parts = new ArrayList<>();
        for (Node at = name; at.exists(); at = at.field("scope")) {
            parts.add(0, at.field("name").or(at).text());
        }
        return parts;
    }

    private void importDeclaration(Node node) {
        List<String> parts = parts(node.first());
        if (parts.isEmpty()) {
            return;
        }
        lombok |= parts.get(0).equals("lombok");
        String name = String.join(".", parts);
        boolean wildcard = node.has("asterisk");
        facts.addImport(wildcard ? name + ".*" : name, node);
        facts.bind(
                wildcard ? EntryKind.WILDCARD : EntryKind.IMPORT,
                wildcard ? "" : parts.get(parts.size() - 1),
                Expr.namespace(name));
    }

    private void module(Node node) {
        facts.define(SymbolKind.MODULE, node.field("name"), node)
                .flags(Flags.UNBOUND)
                .open();
        for (Node directive : node.field("body").children()) {
            if (directive.is("provides_module_directive") || directive.is("uses_module_directive")) {
                types.all(directive);
            }
        }
        facts.close();
    }

    private void type(Node node, SymbolKind kind) {
        JavaModifiers modifiers = JavaModifiers.of(node);
        boolean isRecord = node.is("record_declaration");
        int flags = modifiers.flags(enclosing.isInterface(), lombok)
                | (isRecord ? JvmFlags.PRIMARY_CONSTRUCTOR : 0)
                | (modifiers.has("abstract") ? Flags.ABSTRACT : 0);
        facts.define(kind, node.field("name"), node)
                .flags(flags)
                .signatureFrom(modifiers.signatureStart())
                .open();
        walker.visitChildren(modifiers.list());
        mentions.beanName(facts.scope(), modifiers.beanName());
        types.bindTypeParameters(node);
        extend(node.field("superclass"));
        extend(node.field("interfaces").or(node.child("extends_interfaces")).first());
        types.all(node.field("permits").first());
        if (isRecord) {
            components(node.field("parameters"));
        }
        members(new Enclosing(node, flags), node.field("body"));
        facts.close();
    }

    private void extend(Node supertypes) {
        for (Node supertype = supertypes.first(); supertype.exists(); supertype = supertype.next()) {
            facts.extend(supertype, types.head(supertype));
        }
    }

    /** Gives the class's one instance. */
    Expr anonymousClass(Node at, Expr supertype, Node body) {
        Expr instance = facts.open(ScopeKind.TYPE);
        facts.extend(at, supertype);
        members(new Enclosing(body, 0), body);
        facts.close();
        return instance;
    }

    private void members(Enclosing type, Node body) {
        Enclosing outer = enclosing;
        enclosing = type;
        walker.visitChildren(body);
        enclosing = outer;
    }

    private void components(Node parameters) {
        int record = facts.scope();
        for (Node component = parameters.first(); component.exists(); component = component.next()) {
            Node name = parameterName(component);
            facts.define(SymbolKind.FIELD, name, component)
                    .flags(JvmFlags.GETTER | JvmFlags.FLUENT)
                    .signatureFrom(JavaModifiers.of(component).signatureStart())
                    .open();
            Expr value = parameterValue(component);
            facts.bind(EntryKind.RESULT, value);
            facts.bindIn(record, parameterRole(component), name.text(), value);
            facts.close();
        }
    }

    private void method(Node node, int kindFlags) {
        JavaModifiers modifiers = JavaModifiers.of(node);
        Node body = node.field("body");
        boolean isAbstract = !body.exists() && !modifiers.has("native");
        int flags = kindFlags | modifiers.flags(enclosing.isInterface(), lombok) | (isAbstract ? Flags.ABSTRACT : 0);
        facts.define(
                        enclosing.declaration().exists() ? SymbolKind.METHOD : SymbolKind.FUNCTION,
                        node.field("name"),
                        node)
                .flags(flags)
                .signatureFrom(modifiers.signatureStart())
                .open();
        walker.visitChildren(modifiers.list());
        types.bindTypeParameters(node);
        Expr result = types.declared(node.field("type"), node);
        if (!result.isUnknown()) {
            facts.bind(EntryKind.RESULT, result);
        }
        Node owner = node.is("compact_constructor_declaration") ? enclosing.declaration() : node;
        for (Node each = owner.field("parameters").first(); each.exists(); each = each.next()) {
            if (each.is("formal_parameter") || each.is("spread_parameter")) {
                String name = parameterName(each).text();
                facts.bind(parameterRole(each), name, parameterValue(each));
                Integer field = kindFlags == 0 ? null : enclosing.fields().get(name);
                if (field != null) {
                    mentions.beanName(field, JavaModifiers.of(each).beanName());
                }
            }
        }
        types.all(node.child("throws"));
        walker.body(body.or(node.field("value")), result);
        facts.close();
    }

    private static EntryKind parameterRole(Node parameter) {
        return parameter.is("spread_parameter") ? EntryKind.REST_PARAMETER : EntryKind.PARAMETER;
    }

    static Node parameterName(Node parameter) {
        return parameter.child("variable_declarator").or(parameter).field("name");
    }

    Expr parameterValue(Node parameter) {
        Node modifiers = JavaModifiers.of(parameter).list();
        walker.visitChildren(modifiers);
        if (parameter.is("spread_parameter")) {
            return types.type(modifiers.exists() ? modifiers.next() : parameter.first())
                    .array()
                    .instance();
        }
        return types.declared(parameter.field("type"), parameter);
    }

    private void fields(Node node) {
        JavaModifiers modifiers = JavaModifiers.of(node);
        boolean constant = enclosing.isInterface() || (modifiers.has("static") && modifiers.has("final"));
        int flags = modifiers.flags(enclosing.isInterface(), lombok) | (constant ? Flags.STATIC : 0);
        if ((enclosing.flags() & JvmFlags.BEAN) != 0 && (flags & Flags.STATIC) == 0) {
            // Its constructor or a setter is given whatever the declaration leaves unset.
            flags |= node.field("declarator").field("value").exists() ? 0 : JvmFlags.INJECTED;
        }
        Node type = node.field("type");
        String prefix = node.tree().oneLine(modifiers.signatureStart().startByte(), type.endByte(), MAX_TYPE_BYTES);
        List<Node> declarators = node.fields("declarator");
        for (Node declarator : declarators) {
            Node name = declarator.field("name");
            Node dimensions = declarator.field("dimensions");
            int scope = facts.define(
                            constant ? SymbolKind.CONSTANT : SymbolKind.FIELD,
                            name,
                            declarators.size() == 1 ? node : declarator)
                    .flags(flags)
                    .signature(prefix + " " + name.text() + dimensions.text())
                    .open();
            enclosing.fields().put(name.text(), scope);
            if (declarator.equals(declarators.get(0))) {
                walker.visitChildren(modifiers.list());
            }
            mentions.beanName(scope, modifiers.beanName());
            Expr value = types.declared(type, declarator);
            facts.bind(EntryKind.RESULT, value);
            walker.initializer(declarator.field("value"), value);
            facts.close();
        }
    }

    private void enumConstant(Node node) {
        Node name = node.field("name");
        facts.define(SymbolKind.CONSTANT, name, node)
                .flags(Flags.STATIC)
                .signature(name.text())
                .open();
        walker.visitChildren(JavaModifiers.of(node).list());
        Expr type = facts.typeName(enclosing.declaration().field("name").text());
        facts.bind(EntryKind.RESULT, type.instance());
        if (node.field("arguments").first().exists()) {
            walker.construct(name, type, node.field("arguments"));
        }
        if (node.field("body").exists()) {
            anonymousClass(name, type, node.field("body"));
        }
        facts.close();
    }
}
