package dev.tandem.repograph.internal.language.scala;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads Scala's declarations. What lies in their bodies is for a {@link ScalaWalker}. */
final class ScalaDeclarations {
    private final FactsBuilder facts;
    private final ScalaTypes types;
    private final ScalaWalker walker;
    private final ScalaImports imports;

    /** The scope of each class so far, by the scope around it and its name. */
    private final Map<Place, Integer> classes = new HashMap<>();

    private String enclosing = "";

    /** The type that the methods of the open {@code extension} extend. */
    private Node extended = Node.NONE;

    private record Place(int scope, String name) {}

    ScalaDeclarations(ScalaWalker walker, ScalaTypes types) {
        facts = walker.facts;
        this.walker = walker;
        this.types = types;
        imports = new ScalaImports(facts);
    }

    /** Reads a file or a type's body. A companion is stored inside its class, so it waits for one that follows it. */
    void members(Node body) {
        Set<String> later = new HashSet<>();
        body.children().stream().filter(ScalaDeclarations::isClass).forEach(each -> later.add(nameOf(each)));
        Map<String, Node> waiting = new HashMap<>();
        for (Node member : body.children()) {
            if (member.is("object_definition") && later.contains(nameOf(member))) {
                waiting.put(nameOf(member), member);
                continue;
            }
            walker.visit(member);
            if (isClass(member) && later.remove(nameOf(member))) {
                walker.visit(waiting.getOrDefault(nameOf(member), Node.NONE));
            }
        }
    }

    private static boolean isClass(Node node) {
        return node.is("class_definition") || node.is("trait_definition") || node.is("enum_definition");
    }

    private static String nameOf(Node declaration) {
        return ScalaTypes.name(declaration.field("name"));
    }

    /** False if the node is no declaration. */
    boolean read(Node node) {
        switch (node.type()) {
            case "package_clause", "package_object" -> {
                imports.enter(nameOf(node));
                members(node.field("body"));
            }
            case "import_declaration" -> imports.read(node);
            case "class_definition", "full_enum_case" -> type(SymbolKind.CLASS, node);
            case "trait_definition" -> type(SymbolKind.TRAIT, node);
            case "enum_definition" -> type(SymbolKind.ENUM, node);
            case "object_definition" -> object(node);
            case "simple_enum_case" ->
                define(SymbolKind.CONSTANT, node.field("name"), node)
                        .flags(Flags.STATIC)
                        .add(facts.typeName(enclosing).instance());
            case "type_definition" -> {
                define(SymbolKind.TYPE_ALIAS, node.field("name"), node).open();
                types.bindTypeParameters(node);
                facts.bind(EntryKind.RESULT, types.type(node.field("type")));
                facts.close();
            }
            case "function_definition", "function_declaration" -> function(node);
            case "val_definition", "var_definition", "val_declaration", "var_declaration" -> variables(node);
            case "given_definition" -> given(node);
            case "extension_definition" -> {
                extended = node.field("parameters").first();
                node.fields("body").forEach(walker::visit);
                extended = Node.NONE;
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private FactsBuilder.Draft define(SymbolKind kind, Node name, Node declaration) {
        Node start = declaration.allChildren().stream()
                .filter(each -> !each.is("annotation"))
                .findFirst()
                .orElse(declaration);
        return facts.define(kind, name, declaration)
                .named(ScalaTypes.name(name))
                .signatureFrom(start);
    }

    private void annotations(Node declaration) {
        for (Node annotation : declaration.children("annotation")) {
            types.type(annotation.field("name"));
            annotation.fields("arguments").forEach(walker::visitChildren);
        }
    }

    private void type(SymbolKind kind, Node node) {
        boolean isCase = node.has("case") || node.is("full_enum_case");
        Place place = new Place(facts.scope(), nameOf(node));
        int scope = define(kind, node.field("name"), node)
                .flags((kind == SymbolKind.CLASS ? JvmFlags.PRIMARY_CONSTRUCTOR : 0) | (isCase ? JvmFlags.DATA : 0))
                .open();
        classes.put(place, scope);
        types.bindTypeParameters(node);
        List<Node> lists = node.fields("class_parameters");
        for (Node list : lists) {
            for (Node parameter : list.children("class_parameter")) {
                Node name = parameter.field("name");
                boolean visible = isCase || parameter.has("val") || parameter.has("var");
                Expr value = types.head(parameter.field("type")).instance();
                define(SymbolKind.FIELD, name, parameter)
                        .flags(visible ? JvmFlags.GETTER | JvmFlags.FLUENT : Flags.PRIVATE)
                        .signatureUpTo(parameter.child("="))
                        .add(() -> parameterValue(parameter));
                if (list.equals(lists.get(0))) {
                    facts.bindIn(scope, role(list, parameter), ScalaTypes.name(name), value);
                }
            }
        }
        body(node);
    }

    private void object(Node node) {
        Integer companionOf = classes.get(new Place(facts.scope(), nameOf(node)));
        FactsBuilder.Draft draft =
                define(SymbolKind.CLASS, node.field("name"), node).flags(JvmFlags.OBJECT);
        if (companionOf != null) {
            draft.in(companionOf).owner(facts.ownerIn(facts.scope())).flags(JvmFlags.COMPANION | Flags.UNBOUND);
        }
        draft.open();
        body(node);
    }

    /** Reads the rest of the type that is open, and closes it. */
    private void body(Node node) {
        annotations(node);
        Node clause = node.field("extend");
        for (Node part : clause.children()) {
            if (ScalaTypes.isType(part)) {
                for (Node supertype : part.is("compound_type") ? part.children() : List.of(part)) {
                    facts.extend(supertype, types.head(supertype));
                }
            } else {
                walker.visitChildren(part);
            }
        }
        String outer = enclosing;
        enclosing = nameOf(node);
        members(node.field("body"));
        enclosing = outer;
        facts.close();
    }

    private static EntryKind role(Node list, Node parameter) {
        if (parameter.field("type").is("repeated_parameter_type")) {
            return EntryKind.REST_PARAMETER;
        }
        return parameter.has("=") || list.has("implicit") || list.has("using")
                ? EntryKind.OPTIONAL_PARAMETER
                : EntryKind.PARAMETER;
    }

    private Expr parameterValue(Node parameter) {
        walker.visit(parameter.field("default_value"));
        return types.type(parameter.field("type")).instance();
    }

    /** A call is matched against the first list of parameters alone. */
    private void function(Node node) {
        Node body = node.field("body");
        boolean constructor = nameOf(node).equals("this");
        FactsBuilder.Draft draft = define(
                        facts.kind(facts.scope()) == ScopeKind.TYPE ? SymbolKind.METHOD : SymbolKind.FUNCTION,
                        node.field("name"),
                        node)
                .flags(body.exists() ? 0 : Flags.ABSTRACT);
        (constructor ? draft.named(enclosing).flags(Flags.CONSTRUCTOR | Flags.UNBOUND) : draft).open();
        annotations(node);
        types.bindTypeParameters(node);
        Node receiver = extended;
        extended = Node.NONE;
        if (receiver.exists()) {
            Expr value = parameterValue(receiver);
            facts.bind(EntryKind.SPECIAL, JvmTerms.RECEIVER, value);
            facts.local(nameOf(receiver), value);
        }
        List<Node> lists = node.children("parameters");
        for (Node list : lists) {
            for (Node parameter : list.children("parameter")) {
                if (list.equals(lists.get(0))) {
                    facts.bind(role(list, parameter), nameOf(parameter), parameterValue(parameter));
                } else {
                    facts.local(nameOf(parameter), parameterValue(parameter));
                }
            }
        }
        Node declared = node.field("return_type");
        Expr result = types.type(declared).instance();
        Expr returned = walker.visit(body);
        facts.bind(EntryKind.RESULT, declared.exists() ? result : returned);
        extended = receiver;
        facts.close();
    }

    private void variables(Node node) {
        Node pattern = node.field("pattern");
        List<Node> names = pattern.is("identifiers")
                ? pattern.children()
                : pattern.exists() ? List.of(pattern) : node.fields("name");
        boolean inType = node.parent().type().endsWith("_body") && facts.kind(facts.scope()) == ScopeKind.TYPE;
        boolean member = inType
                || node.parent().is("compilation_unit")
                || node.parent().parent().type().startsWith("package_");
        Expr value = Expr.UNKNOWN;
        for (Node name : Walker.limited(names)) {
            boolean defines = member && name.is("identifier");
            if (defines) {
                define(inType ? SymbolKind.FIELD : SymbolKind.CONSTANT, name, node)
                        .flags(JvmFlags.GETTER | JvmFlags.FLUENT)
                        .signatureUpTo(node.child("="))
                        .open();
            }
            if (name.equals(names.get(0))) {
                annotations(node);
                Expr declared = types.type(node.field("type")).instance();
                Expr initial = walker.visit(node.field("value"));
                value = node.field("type").exists() ? declared : initial;
            }
            if (defines) {
                facts.bind(EntryKind.RESULT, value);
                facts.close();
            } else {
                walker.pattern(name, value);
            }
        }
    }

    private void given(Node node) {
        define(SymbolKind.CONSTANT, node.field("name"), node).open();
        facts.bind(EntryKind.RESULT, types.type(node.field("return_type")).instance());
        Node body = node.field("body");
        if (body.type().endsWith("template_body")) {
            walker.anonymousClass(node.field("return_type"), body);
        } else {
            walker.visit(body);
        }
        facts.close();
    }
}
