package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.Relation;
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
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Records the declarations of C and C++. */
final class CDeclarations {
    private static final Pattern CALL_IN_MACRO = Pattern.compile("(?<![\\w.>#])([A-Za-z_]\\w*+)\\s*+\\(");

    private final FactsBuilder facts;
    private final CWalker walker;
    private final CTypes types;

    /** The {@code template} line of the next definition. */
    private Node template = Node.NONE;

    /** {@link Flags#PRIVATE} in a namespace without a name. */
    private int linkage;

    /** The path of the open types, without their namespace. */
    private String owner = "";

    CDeclarations(FactsBuilder facts, CWalker walker, CTypes types) {
        this.facts = facts;
        this.walker = walker;
        this.types = types;
    }

    /** False if the node is no declaration. */
    boolean declare(Node node) {
        switch (node.type()) {
            case "function_definition", "declaration", "field_declaration" -> declaration(node);
            case "type_definition" -> typedef(node);
            case "alias_declaration" -> alias(node.field("name"), node, () -> types.type(node.field("type")));
            case "concept_definition" -> alias(node.field("name"), node, () -> walker.visit(node.last()));
            case "template_declaration" -> {
                template = node;
                walker.visit(node.last());
                template = Node.NONE;
            }
            case "enumerator" -> {
                define(SymbolKind.CONSTANT, node.field("name"), node).open();
                facts.bind(EntryKind.RESULT, owner.isEmpty() ? Expr.builtin("int") : facts.self());
                walker.visit(node.field("value"));
                facts.close();
            }
            case "namespace_definition" -> namespace(node);
            case "using_declaration" -> using(node);
            case "namespace_alias_definition" ->
                facts.bind(EntryKind.VARIABLE, node.field("name").text(), Expr.namespace(dotted(node.last())));
            case "preproc_include" -> include(node.field("path"));
            case "preproc_def", "preproc_function_def" -> macro(node);
            case "friend_declaration" -> walker.visit(node.child("function_definition"));
            default -> {
                return false;
            }
        }
        return true;
    }

    private static String dotted(Node path) {
        return path.text().replaceAll("\\s+|^::", "").replace("::", ".");
    }

    /** Quotes are dropped, and angle brackets kept. */
    private void include(Node path) {
        if (path.is("string_literal") || path.is("system_lib_string")) {
            facts.addImport(path.text().replace("\"", "").strip(), path);
        }
    }

    private void macro(Node node) {
        Node parameters = node.field("parameters");
        Node value = node.field("value");
        facts.define(parameters.exists() ? SymbolKind.FUNCTION : SymbolKind.CONSTANT, node.field("name"), node)
                .in(FactsBuilder.FILE_SCOPE)
                .through(value.or(parameters).or(node.field("name")))
                .flags(SystemsFlags.MACRO | Flags.PRIVATE)
                .open();
        Set<String> seen = new HashSet<>(List.of("if", "while", "for", "switch", "sizeof", "return"));
        parameters.children().forEach(parameter -> seen.add(parameter.text()));
        for (Matcher call = CALL_IN_MACRO.matcher(value.text()); call.find(); ) {
            if (seen.add(call.group(1))) {
                facts.use(Relation.REFERENCES, value, facts.freeName(call.group(1)));
            }
        }
        facts.close();
    }

    private void namespace(Node node) {
        Node name = node.field("name");
        int outer = linkage;
        if (name.exists()) {
            facts.define(SymbolKind.MODULE, name, node)
                    .named(dotted(name))
                    .owner("")
                    .flags(node.has("inline") ? SystemsFlags.TRANSPARENT : 0)
                    .open();
        } else {
            linkage = Flags.PRIVATE;
            facts.openLocals();
        }
        walker.visit(node.field("body"));
        facts.close();
        linkage = outer;
    }

    private void using(Node node) {
        Node name = node.last();
        if (node.has("namespace") || node.has("enum")) {
            facts.bind(EntryKind.WILDCARD, Expr.namespace(dotted(name)));
        } else if (facts.kind(facts.scope()) != ScopeKind.TYPE) {
            facts.bind(EntryKind.VARIABLE, Declarator.spelling(name), types.name(name));
        }
    }

    private FactsBuilder.Draft define(SymbolKind kind, Node name, Node declaration) {
        return facts.define(kind, Declarator.unqualified(name), declaration)
                .named(Declarator.spelling(name))
                .owner(ownerOf(name))
                .flags(linkage | (name.is("qualified_identifier") ? Flags.UNBOUND : 0));
    }

    private String ownerOf(Node name) {
        return DottedNames.join(owner, Declarator.qualifier(name));
    }

    /** The node whose lines a definition takes up, which is the {@code template} around it if there is one. */
    private Node extent(Node declaration) {
        return template.or(declaration);
    }

    private void templateParameters() {
        for (Node parameter : template.field("parameters").children()) {
            Node name =
                    parameter.field("name").or(parameter.field("declarator")).or(parameter.last());
            facts.bind(EntryKind.TYPE_PARAMETER, Declarator.of(name).name().text(), Expr.UNKNOWN);
        }
        template = Node.NONE;
    }

    /** A struct, class, union or enum: defined, mentioned, or forward-declared. */
    Expr specifier(Node node) {
        Node body = node.field("body");
        Node name = node.field("name");
        if (!body.exists()) {
            return node.fieldName().equals("type") ? types.type(name) : Expr.UNKNOWN;
        }
        Node declarator = node.parent().field("declarator");
        if (!name.exists() && node.parent().is("type_definition") && declarator.is("type_identifier")) {
            name = declarator;
        }
        if (name.exists()) {
            return namedType(node, name);
        }
        if (node.is("enum_specifier") || !declarator.exists()) {
            walker.visit(body);
            return Expr.builtin("int");
        }
        Expr type = facts.open(ScopeKind.TYPE);
        walker.visit(body);
        facts.close();
        return type;
    }

    private Expr namedType(Node node, Node name) {
        SymbolKind kind = node.is("enum_specifier")
                ? SymbolKind.ENUM
                : node.is("class_specifier") ? SymbolKind.CLASS : SymbolKind.STRUCT;
        boolean byTypedef = !node.field("name").exists();
        FactsBuilder.Draft draft = define(kind, name, byTypedef ? node.parent() : extent(node))
                .signatureUpTo(node.field("body"))
                .flags(
                        kind == SymbolKind.ENUM && !node.has("class") && !node.has("struct")
                                ? SystemsFlags.TRANSPARENT
                                : 0)
                .flags(name.is("template_type") ? Flags.UNBOUND | SystemsFlags.SECONDARY : 0);
        String outer = owner;
        (byTypedef ? draft.signature("typedef " + node.allChildren().get(0).text() + " " + name.text()) : draft).open();
        owner = DottedNames.join(ownerOf(name), Declarator.spelling(name));
        templateParameters();
        bindOwner(name);
        for (Node base : node.child("base_class_clause").children()) {
            facts.extend(base, types.name(base));
        }
        walker.visit(node.field("body"));
        owner = outer;
        facts.close();
        return facts.typeName(Declarator.spelling(name));
    }

    private void bindOwner(Node name) {
        if (name.is("qualified_identifier")) {
            facts.bind(EntryKind.OWNER, types.qualifier(name));
        }
    }

    private void typedef(Node node) {
        Node specifier = node.field("type");
        boolean defines = specifier.field("body").exists();
        Expr defined = defines ? types.type(specifier) : Expr.UNKNOWN;
        for (Node each : Walker.limited(node.fields("declarator"))) {
            Declarator declarator = Declarator.of(each);
            if (defines
                    && !specifier.field("name").exists()
                    && each.equals(node.field("declarator"))
                    && each.is("type_identifier")) {
                continue;
            }
            boolean repeatsTag =
                    specifier.field("name").text().equals(declarator.name().text());
            FactsBuilder.Draft draft = define(SymbolKind.TYPE_ALIAS, declarator.name(), node)
                    .flags(repeatsTag ? Flags.UNBOUND | SystemsFlags.SECONDARY : 0);
            (defines ? draft.signature("typedef " + tagOf(specifier) + " " + each.text()) : draft).open();
            Expr type = types.apply(defines ? defined : types.type(specifier), declarator);
            facts.bind(EntryKind.RESULT, (declarator.isFunction() ? BuiltinTypes.function(type) : type).instance());
            facts.close();
        }
    }

    private static String tagOf(Node specifier) {
        return (specifier.allChildren().get(0).text() + " "
                        + specifier.field("name").text())
                .strip();
    }

    private void alias(Node name, Node declaration, Supplier<Expr> type) {
        define(SymbolKind.TYPE_ALIAS, name, extent(declaration)).open();
        templateParameters();
        facts.bind(EntryKind.RESULT, type.get().instance());
        facts.close();
    }

    private void declaration(Node node) {
        boolean local = !node.is("function_definition") && facts.kind(facts.scope()) == ScopeKind.FUNCTION;
        Node specifier = node.field("type");
        List<Node> declarators = Walker.limited(node.fields("declarator"));
        boolean typeFirst =
                local || declarators.size() != 1 || specifier.field("body").exists();
        Expr shared =
                typeFirst && !(declarators.isEmpty() && !specifier.field("body").exists())
                        ? types.type(specifier)
                        : Expr.UNKNOWN;
        Supplier<Expr> base = () -> typeFirst ? shared : types.type(specifier);
        for (Node each : declarators) {
            Declarator declarator = Declarator.of(each);
            if (local) {
                walker.local(declarator, shared, declarator.value().or(node.field("value")), Declarator.refers(each));
            } else if (declarator.isFunction() || node.is("function_definition")) {
                function(node, declarator, base);
            } else {
                variable(node, declarator, base, Declarator.refers(each));
            }
        }
    }

    private static boolean hasKeyword(Node declaration, String storageClass) {
        return declaration.children("storage_class_specifier").stream().anyMatch(each -> each.has(storageClass));
    }

    private boolean inType() {
        return facts.kind(facts.scope()) == ScopeKind.TYPE;
    }

    private void variable(Node node, Declarator declarator, Supplier<Expr> base, boolean refers) {
        Node name = declarator.name();
        Node value = declarator.value().or(node.field("default_value"));
        boolean made = !refers && (value.exists() || (!inType() && !hasKeyword(node, "extern")));
        Node specifier = node.field("type");
        FactsBuilder.Draft draft = define(inType() ? SymbolKind.FIELD : SymbolKind.CONSTANT, name, extent(node))
                .signatureUpTo(node.child("init_declarator").field("value").or(node.field("default_value")))
                .flags(refers ? SystemsFlags.INDIRECT : 0)
                .flags(hasKeyword(node, "extern") && !value.exists() ? Flags.ABSTRACT : 0)
                .flags(hasKeyword(node, "static") && !inType() ? Flags.PRIVATE : 0);
        (specifier.field("body").exists() ? draft.signature(tagOf(specifier) + " " + name.text()) : draft).open();
        templateParameters();
        bindOwner(name);
        Expr type = types.apply(base.get(), declarator);
        walker.note(declarator);

        Expr initial = made ? walker.object(name, type, value) : walker.initializer(value, type.instance());
        facts.bind(EntryKind.RESULT, type.isUnknown() ? initial : type.instance());
        facts.close();
    }

    private void function(Node node, Declarator declarator, Supplier<Expr> base) {
        Node name = declarator.name();
        Node function = declarator.function();
        Node body = node.field("body").or(node.child("try_statement"));
        String path = ownerOf(name);
        boolean friend = node.parent().is("friend_declaration");
        boolean constructor = ("." + path).endsWith("." + Declarator.spelling(name));
        boolean virtual = node.has("virtual") || function.has("virtual_specifier");
        define(path.isEmpty() || friend ? SymbolKind.FUNCTION : SymbolKind.METHOD, name, extent(node))
                .signatureUpTo(node.child("field_initializer_list").or(body))
                .flags(body.exists() ? 0 : Flags.ABSTRACT)
                .flags(constructor ? Flags.CONSTRUCTOR | Flags.UNBOUND : 0)
                .flags(hasKeyword(node, "static") ? (inType() ? Flags.STATIC : Flags.PRIVATE) : 0)
                .flags((virtual ? SystemsFlags.VIRTUAL : 0)
                        | (function.child("type_qualifier").has("const") ? SystemsFlags.CONST : 0))
                .open();
        templateParameters();
        bindOwner(name);
        Expr result = types.apply(base.get(), declarator);
        walker.parameters(function.field("parameters"), facts::bind);
        Node trailing = function.child("trailing_return_type");
        facts.bind(EntryKind.RESULT, (trailing.exists() ? types.type(trailing) : result).instance());
        walker.visit(node.child("field_initializer_list"));
        walker.visit(body);
        facts.close();
    }
}
