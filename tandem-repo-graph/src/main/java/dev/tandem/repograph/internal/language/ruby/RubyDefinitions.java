package dev.tandem.repograph.internal.language.ruby;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.UsesBuilder;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;

/** Reads Ruby's classes, modules, methods and constants, and the calls that define more of them. */
final class RubyDefinitions {
    /**
     * Where the reader is.
     *
     * @param owner the dotted name of the class or module; empty at the top level
     * @param singleton whether a {@code def} here defines a method of the class itself
     * @param method the name of the method being read, or empty
     */
    private record Place(String owner, int typeScope, Expr type, Expr self, boolean singleton, String method) {
        Place inMethod(Expr receiver, String name) {
            return new Place(owner, typeScope, type, receiver, false, name);
        }
    }

    private static final int MAX_OWNER_CHARS = 1000;

    private final FactsBuilder facts;
    private final RubyWalker walker;
    private Place place;

    RubyDefinitions(FactsBuilder facts, RubyWalker walker) {
        this.facts = facts;
        this.walker = walker;
        place = new Place("", UsesBuilder.FILE_SCOPE, Expr.namespace(""), Expr.namespace(""), false, "");
    }

    Expr self() {
        return place.self();
    }

    /** The method that {@code super} calls. */
    Expr overridden() {
        return ScriptTerms.inherited(place.self(), place.method());
    }

    void assignInstanceVariable(String name, Expr value) {
        facts.bindIn(place.typeScope(), EntryKind.VARIABLE, name, value);
    }

    void type(Node node) {
        Node superclass = node.field("superclass").first();
        type(node.is("class") ? SymbolKind.CLASS : SymbolKind.MODULE, node.field("name"), node, superclass, node);
    }

    private void type(SymbolKind kind, Node path, Node declaration, Node superclass, Node code) {
        Node name = path.field("name").or(path);
        String owner = ownerOf(path);
        Expr base = supertype(superclass);
        int scope = facts.define(kind, name, declaration)
                .owner(owner)
                .signatureUpTo(code.field("body").or(code.child("end")))
                .open();
        if (superclass.exists()) {
            facts.extend(superclass, base);
        }
        Expr type = ScriptTerms.current(facts);
        within(new Place(join(owner, name.text()), scope, type, type, false, ""), code);
        facts.close();
    }

    private Expr within(Place inner, Node code) {
        Place outer = place;
        place = inner;
        code.children(Node.ERROR).forEach(walker::visit);
        Expr value = walker.isolated(code.field("body"));
        place = outer;
        return value;
    }

    /** In {@code class A::B}, {@code A} is taken for a module around it, if one has that name, or else one inside. */
    private String ownerOf(Node path) {
        if (!path.is("scope_resolution")) {
            return place.owner();
        }
        String written = path.field("scope").text().replace("::", ".");
        if (written.isEmpty() || written.startsWith(".")) {
            return written.isEmpty() ? "" : written.substring(1);
        }
        String first = written.split("\\.", 2)[0];
        int around = ("." + place.owner() + ".").lastIndexOf("." + first + ".");
        return around >= 0 ? place.owner().substring(0, around) + written : join(place.owner(), written);
    }

    private static String join(String owner, String name) {
        return owner.isEmpty() || owner.length() > MAX_OWNER_CHARS ? name : owner + "." + name;
    }

    /** A supertype's name is recorded as a plain name, so that it is not looked up among the type's own ancestors. */
    private Expr supertype(Node node) {
        if (node.is("scope_resolution") && node.field("scope").exists()) {
            return supertype(node.field("scope")).member(node.field("name").text());
        }
        return node.is("constant") ? facts.freeName(node.text()) : walker.unrecorded(node);
    }

    void singletonClass(Node node) {
        Expr type = walker.visit(node.field("value"));
        within(new Place(place.owner(), place.typeScope(), type, type, true, ""), node);
    }

    void method(Node node) {
        Node name = node.field("name");
        Node object = node.field("object");
        Node parameters = node.field("parameters");
        boolean singleton = place.singleton() || object.exists();
        boolean foreign = object.exists() && !object.is("self") && !("." + place.owner()).endsWith("." + object.text());
        FactsBuilder.Draft draft = draft(
                        place.owner().isEmpty() && !foreign ? SymbolKind.FUNCTION : SymbolKind.METHOD, name, node)
                .signatureUpTo(node.field("body").or(node.child("end")))
                .flags(singleton ? Flags.STATIC : 0)
                .flags(name.text().equals(RubyEvaluator.CONSTRUCTOR) ? Flags.CONSTRUCTOR : 0);
        (foreign ? draft.owner(object.text().replace("::", ".")).flags(Flags.UNBOUND) : draft).open();
        Expr self = foreign
                ? walker.visit(object)
                : singleton ? place.type() : place.type().instance();
        Place outer = place;
        place = outer.inMethod(self, name.text());
        walker.parameters(parameters);
        facts.bind(EntryKind.RESULT, within(place, node));
        place = outer;
        facts.close();
    }

    private FactsBuilder.Draft draft(SymbolKind kind, Node name, Node declaration) {
        return facts.define(kind, name, declaration).in(place.typeScope()).flags(place.singleton() ? Flags.STATIC : 0);
    }

    void constant(Node path, Node assignment) {
        Node value = assignment.field("right");
        String maker = value.is("call") && value.field("receiver").is("constant")
                ? value.field("receiver").text() + "." + value.field("method").text()
                : "";
        if (maker.equals("Class.new") || maker.equals("Struct.new") || maker.equals("Data.define")) {
            Node superclass =
                    maker.equals("Class.new") ? value.field("arguments").first() : Node.NONE;
            type(SymbolKind.CLASS, path, assignment, superclass, value.field("block"));
            return;
        }
        facts.define(SymbolKind.CONSTANT, path.field("name").or(path), assignment)
                .owner(ownerOf(path))
                .signatureUpTo(value)
                .add(() -> walker.visit(value));
    }

    void alias(Node name, Node original, Node declaration) {
        if (!literalName(name).isEmpty()) {
            draft(SymbolKind.METHOD, name, declaration).named(literalName(name)).open();
            Expr self = place.singleton() ? place.type() : place.type().instance();
            facts.bind(EntryKind.RESULT, facts.call(original, self.member(literalName(original)), List.of()));
            facts.close();
        }
    }

    /** Reads a call with no receiver if it is one of those that declare something, and says whether it was. */
    boolean declaration(String method, Node call) {
        List<Node> arguments = call.field("arguments").children();
        if (place.owner().isEmpty() || !place.method().isEmpty()) {
            return false;
        }
        switch (method) {
            case "include", "prepend" -> arguments.forEach(module -> facts.extend(module, supertype(module)));
            case "extend" ->
                arguments.forEach(module -> extendItself(facts.use(Relation.EXTENDS, module, supertype(module))));
            case "module_function" -> {
                extendItself(place.type());
                arguments.forEach(walker::visit);
            }
            case "attr", "attr_reader", "attr_writer", "attr_accessor" ->
                arguments.forEach(name -> attribute(name, call));
            case "alias_method" ->
                alias(call.field("arguments").first(), call.field("arguments").last(), call);
            case "define_method" -> {
                Node name = call.field("arguments").first();
                draft(SymbolKind.METHOD, name, call)
                        .named(literalName(name))
                        .signatureUpTo(call.field("block"))
                        .open();
                Place outer = place;
                place = outer.inMethod(outer.type().instance(), literalName(name));
                facts.bind(EntryKind.RESULT, walker.visit(call.field("block")));
                place = outer;
                facts.close();
            }
            case "class_methods" -> {
                Place outer = place;
                within(
                        new Place(outer.owner(), outer.typeScope(), outer.type(), outer.type(), true, ""),
                        call.field("block"));
            }
            default -> {
                MethodSymbols.inMacro(
                        method, call.field("arguments"), place.type().instance(), facts);
                return false;
            }
        }
        return true;
    }

    private void extendItself(Expr module) {
        facts.bindIn(place.typeScope(), EntryKind.SPECIAL, RubyEvaluator.EXTENDED, module);
    }

    private void attribute(Node symbol, Node call) {
        String name = literalName(symbol);
        draft(SymbolKind.FIELD, symbol, symbol)
                .named(name)
                .signature(call.field("method").text() + " :" + name)
                .flags(ScriptTerms.CALLABLE)
                .add(place.type().member("@" + name));
    }

    /** What a symbol, a plain string or a bare name spells; empty for anything that is computed. */
    static String literalName(Node node) {
        return switch (node.type()) {
            case "simple_symbol" -> node.text().substring(1);
            case "string", "delimited_symbol" ->
                node.first().is("string_content") && !node.first().next().exists()
                        ? node.first().text()
                        : "";
            case "identifier", "constant", "operator", "setter" -> node.parent().is("alias") ? node.text() : "";
            default -> "";
        };
    }
}
