package dev.tandem.repograph.internal.language.python;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.script.Locals;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.UsesBuilder;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads Python's definitions, assignments and control flow. */
final class PythonStatements {
    private static final Set<String> ENUM_BASES = NameSet.of("Enum IntEnum StrEnum Flag IntFlag");

    /** A module or class, with the scopes of the variables that it has defined so far. */
    private record Holder(int scope, Expr value, SymbolKind variableKind, Map<String, Integer> variables) {
        Holder(int scope, Expr value, SymbolKind variableKind) {
            this(scope, value, variableKind, new HashMap<>());
        }
    }

    /** The function being read. A method has the name of its receiver, and the class that this belongs to. */
    private record Body(
            int scope, boolean declaresResult, boolean fixture, String receiver, Holder holder, Set<String> globals) {}

    private final FactsBuilder facts;
    private final PythonWalker walker;
    private final PythonAnnotations annotations;
    private Locals locals;
    private Holder holder = new Holder(UsesBuilder.FILE_SCOPE, Expr.UNKNOWN, SymbolKind.CONSTANT);
    private @Nullable Body body;

    PythonStatements(PythonWalker walker, PythonAnnotations annotations) {
        facts = walker.facts;
        this.walker = walker;
        this.annotations = annotations;
        locals = new Locals(facts);
    }

    /** Reads a node that is no expression. */
    void read(Node node) {
        switch (node.type()) {
            case "import_statement", "import_from_statement" -> PythonImports.read(node, facts);
            case "decorated_definition" -> definition(node.field("definition"), node);
            case "function_definition", "class_definition" -> definition(node, node);
            case "type_alias_statement" -> typeAlias(node);
            case "block" -> locals.branch(() -> walker.visitChildren(node));
            case "return_statement" ->
                returns(node.first().exists() ? walker.visit(node.first()) : ScriptTerms.nothing());
            case "for_statement" -> {
                bind(node.field("left"), ScriptTerms.each(walker.visit(node.field("right"))));
                read(node.field("body"));
                walker.visitChildren(node.field("alternative"));
            }
            case "with_item" -> alias(node.field("value"), value -> ScriptTerms.of(PythonEvaluator.ENTERED, value));
            case "except_clause" -> node.children().forEach(child -> alias(child, Expr::instance));
            case "global_statement" -> {
                for (Node name : node.children()) {
                    if (body != null) {
                        body.globals().add(name.text());
                    }
                }
            }
            case "future_import_statement", "nonlocal_statement" -> {}
            case "case_pattern" -> casePattern(node);
            default -> walker.visitChildren(node);
        }
    }

    void returns(Expr value) {
        if (body != null && !body.declaresResult()) {
            facts.bindIn(body.scope(), EntryKind.RESULT, "", value);
        }
    }

    /** The receiver of the method being read, for {@code super()}. */
    Expr receiver() {
        return body == null ? Expr.UNKNOWN : body.holder().value().instance();
    }

    private void alias(Node node, UnaryOperator<Expr> bound) {
        if (node.is("as_pattern")) {
            Node target = node.field("alias");
            bind(target.first().or(target), bound.apply(walker.visit(node.first())));
        } else {
            walker.visit(node);
        }
    }

    private void casePattern(Node node) {
        if (!node.is("dotted_name")) {
            node.children().forEach(this::casePattern);
        } else if (node.first().next().exists() || node.parent().is("class_pattern")) {
            facts.refer(node, annotations.dotted(node.text()));
        } else {
            locals.assign(node.text(), Expr.UNKNOWN);
        }
    }

    private void definition(Node node, Node declaration) {
        Set<String> decorators = new HashSet<>();
        for (Node decorator : declaration.children("decorator")) {
            decorators.add(lastName(decorator.first()));
        }
        String name = node.field("name").text();
        Holder outerHolder = holder;
        Body outerBody = body;
        Locals outerLocals = locals;
        if (facts.name(name).isLocal()) {
            locals.assign(name, facts.freeName(name));
        }
        locals = new Locals(facts);
        if (node.is("class_definition")) {
            openClass(node, declaration);
        } else {
            openFunction(node, declaration, decorators);
        }
        walker.visitChildren(node.field("body"));
        node.children(Node.ERROR).forEach(walker::visitChildren);
        facts.close();
        holder = outerHolder;
        body = outerBody;
        locals = outerLocals;
    }

    private void readDecorators(Node declaration) {
        declaration.children("decorator").forEach(decorator -> walker.visit(decorator.first()));
    }

    private void openClass(Node node, Node declaration) {
        List<Node> bases = node.field("superclasses").children();
        boolean isEnum = bases.stream().anyMatch(base -> ENUM_BASES.contains(lastName(base)));
        // Bases are looked up outside the class, whose own attributes may have the same names.
        List<Expr> supertypes = bases.stream().map(annotations::named).toList();
        int scope = facts.define(isEnum ? SymbolKind.ENUM : SymbolKind.CLASS, node.field("name"), declaration)
                .signatureFrom(node)
                .signatureUpTo(node.field("body"))
                .open();
        readDecorators(declaration);
        PytestFixtures.declare(facts, scope, "", declaration);
        for (int i = 0; i < bases.size(); i++) {
            if (supertypes.get(i).isUnknown()) {
                walker.visit(bases.get(i));
            } else if (!bases.get(i).text().equals("object")) {
                facts.extend(bases.get(i), supertypes.get(i));
                bases.get(i).fields("subscript").forEach(annotations::read);
            }
        }
        holder = new Holder(scope, ScriptTerms.current(facts), isEnum ? SymbolKind.CONSTANT : SymbolKind.FIELD);
        body = null;
    }

    private void openFunction(Node node, Node declaration, Set<String> decorators) {
        int container = facts.scope();
        boolean method = facts.kind(container) == ScopeKind.TYPE;
        String name = node.field("name").text();
        boolean getter = !decorators.isEmpty() && decorators.stream().anyMatch(each -> each.endsWith("property"));
        int scope = facts.define(method ? SymbolKind.METHOD : SymbolKind.FUNCTION, node.field("name"), declaration)
                .signatureFrom(node)
                .signatureUpTo(node.field("body"))
                .flags(getter ? ScriptTerms.GETTER : 0)
                .flags(decorators.contains("overload") ? Flags.ABSTRACT : 0)
                .flags(decorators.contains("setter") || decorators.contains("deleter") ? Flags.UNBOUND : 0)
                .flags(method && name.equals(PythonEvaluator.CONSTRUCTOR) ? Flags.CONSTRUCTOR : 0)
                .open();
        readDecorators(declaration);
        Node result = node.field("return_type");
        if (result.exists()) {
            facts.bind(EntryKind.RESULT, annotations.read(result));
        }
        Node first = node.field("parameters").first();
        String receiver = "";
        walker.parameters(node.field("parameters"));
        Node firstName = first.is("typed_parameter") ? first.first() : first;
        if (method && !decorators.contains("staticmethod") && firstName.is("identifier")) {
            boolean ofClass = decorators.contains("classmethod") || name.equals("__new__");
            facts.local(
                    firstName.text(), ofClass ? holder.value() : holder.value().instance());
            receiver = firstName.text();
        }
        boolean fixture = decorators.contains("fixture");
        PytestFixtures.declare(facts, container, name, declaration);
        if (fixture || name.startsWith("test")) {
            requestFixtures(node, declaration, receiver);
        }
        body = new Body(scope, result.exists(), fixture, receiver, holder, new HashSet<>());
    }

    /** A parameter with a default is no request. One without a type takes the fixture's value. */
    private void requestFixtures(Node function, Node declaration, String receiver) {
        for (Node parameter : function.field("parameters").children()) {
            Node name = parameter.is("typed_parameter") ? parameter.first() : parameter;
            if (name.is("identifier")
                    && !name.text().equals(receiver)
                    && !PytestFixtures.isParametrized(declaration, name.text())) {
                Expr value = PytestFixtures.request(facts, name);
                if (name.equals(parameter)) {
                    facts.local(name.text(), value);
                }
            }
        }
    }

    /** What a fixture yields is its value. */
    boolean inFixture() {
        return body != null && body.fixture();
    }

    private void typeAlias(Node node) {
        Node name = node.field("left").first();
        facts.define(SymbolKind.TYPE_ALIAS, name.is("generic_type") ? name.first() : name, node)
                .add(() -> annotations.read(node.field("right")));
    }

    Expr assignment(Node node) {
        Node target = node.field("left");
        Node type = node.field("type");
        Node right = node.field("right");
        if (body == null && target.is("identifier") && !holder.variables().containsKey(target.text())) {
            return firstAssignment(node, target, type, right);
        }
        Expr assigned = walker.visit(right);
        bind(target, type.exists() ? annotations.read(type) : assigned);
        return assigned;
    }

    /** The value is read inside the variable's definition, so that its uses are the variable's. */
    private Expr firstAssignment(Node node, Node name, Node type, Node right) {
        boolean alias = lastName(type.first()).equals("TypeAlias");
        boolean chained = right.is("assignment");
        Expr assigned = chained ? walker.visit(right) : Expr.UNKNOWN;
        int scope = facts.define(alias ? SymbolKind.TYPE_ALIAS : holder.variableKind(), name, node)
                .signatureUpTo(right)
                .open();
        holder.variables().put(name.text(), scope);
        if (!chained) {
            assigned = alias ? annotations.read(right) : walker.visit(right);
        }
        facts.bind(EntryKind.RESULT, type.exists() && !alias ? annotations.read(type) : assigned);
        facts.close();
        return assigned;
    }

    /** Gives a value to the target of an assignment, a loop or an {@code as}. */
    void bind(Node target, Expr value) {
        switch (target.type()) {
            case "identifier", "as_pattern_target" -> variable(target, value);
            case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list" -> {
                int index = 0;
                for (Node item : target.children()) {
                    bind(item, ScriptTerms.item(value, index++));
                }
            }
            case "list_splat_pattern" -> bind(target.first(), Expr.builtin(ScriptTerms.LIST));
            case "attribute" -> {
                Node name = target.field("attribute");
                Node object = target.field("object");
                boolean own =
                        body != null && object.is("identifier") && object.text().equals(body.receiver());
                if (body == null || !own || !define(body.holder(), name, value)) {
                    walker.visit(target);
                }
            }
            default -> walker.visit(target);
        }
    }

    private void variable(Node name, Expr value) {
        if (body != null) {
            if (!body.globals().contains(name.text())) {
                locals.assign(name.text(), value);
            }
        } else if (statementOf(name).is("assignment")) {
            define(holder, name, value);
        } else {
            facts.bindIn(holder.scope(), EntryKind.VARIABLE, name.text(), value);
        }
    }

    /** Defines the variable and says so, or adds to the values of one that is defined already. */
    private boolean define(Holder owner, Node name, Expr value) {
        Integer known = owner.variables().get(name.text());
        Node statement = statementOf(name);
        int scope = known != null
                ? known
                : facts.define(owner.variableKind(), name, statement.is("assignment") ? statement : name)
                        .in(owner.scope())
                        .signatureUpTo(statement.is("assignment") ? statement.field("right") : Node.NONE)
                        .add();
        owner.variables().put(name.text(), scope);
        facts.bindIn(scope, EntryKind.RESULT, "", value);
        return known == null;
    }

    private static Node statementOf(Node target) {
        Node node = target.parent();
        while (node.is("attribute") || node.is("pattern_list") || node.type().endsWith("_pattern")) {
            node = node.parent();
        }
        return node;
    }

    static String lastName(Node node) {
        return switch (node.type()) {
            case "identifier" -> node.text();
            case "attribute" -> node.field("attribute").text();
            case "call" -> lastName(node.field("function"));
            default -> "";
        };
    }
}
