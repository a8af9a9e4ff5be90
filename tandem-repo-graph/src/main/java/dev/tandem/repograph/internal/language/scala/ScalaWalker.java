package dev.tandem.repograph.internal.language.scala;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.facts.SharedTerms;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.List;

/** Reads Scala's expressions and patterns, records what they use, and reduces each to what decides its type. */
public final class ScalaWalker extends Walker {
    private final SharedTerms mentions;
    private final ScalaTypes types;
    private final ScalaDeclarations declarations;

    public ScalaWalker(FactsBuilder facts) {
        super(facts);
        mentions = new SharedTerms(facts);
        types = new ScalaTypes(facts, mentions);
        declarations = new ScalaDeclarations(this, types);
    }

    @Override
    public void visitFile(Node root) {
        declarations.members(root);
    }

    @Override
    public Expr visit(Node node) {
        return switch (node.type()) {
            case "", "self_type", "export_declaration" -> Expr.UNKNOWN;
            case "identifier" -> name(node);
            case "field_expression" ->
                facts.refer(node.field("field"), select(visit(node.field("value")), node.field("field")));
            case "generic_function" -> {
                types.all(node.field("type_arguments"));
                yield visit(node.field("function"));
            }
            case "call_expression" -> call(node);
            case "infix_expression" -> infix(node);
            case "instance_expression" -> instance(node);
            case "block", "indented_block", "for_expression" -> visitBlock(node);
            case "parenthesized_expression" -> visitChildren(node);
            case "ascription_expression" -> {
                visit(node.first());
                yield types.type(node.last()).instance();
            }
            case "lambda_expression", "case_clause" -> withBindings(node);
            case "enumerator" -> {
                Expr source = visit(node.first().next());
                if (node.first().next().exists()) {
                    pattern(node.first(), node.has("<-") ? source.element() : source);
                }
                node.children("guard").forEach(this::visitChildren);
                yield Expr.UNKNOWN;
            }
            case "string" -> mentions.builtin(JvmTerms.STRING);
            case "interpolated_string_expression" -> visitThen(node.last(), mentions.builtin(JvmTerms.STRING));
            case "integer_literal" -> mentions.builtin(node.text().endsWith("L") ? "long" : "int");
            case "floating_point_literal" -> mentions.builtin("double");
            case "boolean_literal" -> mentions.builtin("boolean");
            default -> {
                if (ScalaTypes.isType(node)) {
                    types.type(node);
                } else if (!declarations.read(node)) {
                    visitChildren(node);
                }
                yield Expr.UNKNOWN;
            }
        };
    }

    private Expr name(Node node) {
        return switch (node.text()) {
            case "this" -> facts.self();
            case "super" -> facts.superOfSelf();
            default -> mentions.value(node, ScalaTypes.name(node));
        };
    }

    private Expr select(Expr receiver, Node name) {
        return Expr.special(JvmTerms.SELECT, receiver, facts.freeName(ScalaTypes.name(name)));
    }

    private Expr call(Node node) {
        Node function = node.field("function");
        if (function.is("generic_function")) {
            types.all(function.field("type_arguments"));
            function = function.field("function");
        }
        if (function.is("call_expression")) {
            // A further list of arguments belongs to the same call.
            Expr result = visit(function);
            arguments(node.field("arguments"));
            return result;
        }
        if (function.is("identifier") && function.text().equals("this")) {
            return facts.construct(function, facts.self(), arguments(node.field("arguments")));
        }
        Expr callee = switch (function.type()) {
            case "field_expression" -> select(visit(function.field("value")), function.field("field"));
            case "identifier" -> facts.name(ScalaTypes.name(function));
            default -> visit(function);
        };
        if (callee.isLocal()) {
            callee = Expr.special(JvmTerms.SELECT, callee, facts.freeName("apply"));
        }
        return facts.call(function.field("field").or(function), callee, arguments(node.field("arguments")));
    }

    private List<Expr> arguments(Node list) {
        if (!list.is("arguments")) {
            visit(list);
            return list.exists() ? List.of(Expr.UNKNOWN) : List.of();
        }
        List<Expr> values = new ArrayList<>();
        for (Node argument : list.children()) {
            Node name = argument.is("assignment_expression") ? argument.field("left") : Node.NONE;
            values.add(
                    name.is("identifier")
                            ? Expr.special(
                                    JvmTerms.NAMED_ARGUMENT,
                                    mentions.builtin(ScalaTypes.name(name)),
                                    visit(argument.field("right")))
                            : visit(argument));
        }
        return values;
    }

    /** An operator is a method of its left side, or of its right one if it ends in a colon. */
    private Expr infix(Node node) {
        Node operator = node.field("operator");
        Expr left = visit(node.field("left"));
        Expr right = visit(node.field("right"));
        boolean reversed = operator.text().endsWith(":");
        Expr receiver = reversed ? right : left;
        if (receiver.isUnknown() || receiver.op() == Op.BUILTIN) {
            return Expr.UNKNOWN;
        }
        Expr call = select(receiver, operator).call(List.of(reversed ? left : right));
        return facts.use(Relation.CALLS, operator, Expr.special(JvmTerms.OPERATOR, call, Expr.UNKNOWN));
    }

    private Expr instance(Node node) {
        Node written = ScalaTypes.isType(node.first()) ? node.first() : Node.NONE;
        Node type = written.is("compound_type") ? written.first() : written;
        List<Expr> arguments = arguments(node.child("arguments"));
        Expr instance = type.exists() ? facts.construct(type, types.head(type), arguments) : Expr.UNKNOWN;
        Node body = node.child("template_body");
        return body.exists() || !type.equals(written) ? anonymousClass(written, body) : instance;
    }

    /** Gives the class's one instance. */
    Expr anonymousClass(Node supertypes, Node body) {
        Expr instance = facts.open(ScopeKind.TYPE);
        for (Node supertype : supertypes.is("compound_type") ? supertypes.children() : List.of(supertypes)) {
            facts.extend(supertype, types.head(supertype));
        }
        declarations.members(body);
        facts.close();
        return instance;
    }

    /** A lambda or a case, whose first child binds names for the rest. */
    private Expr withBindings(Node node) {
        facts.openLocals();
        pattern(node.first(), Expr.UNKNOWN);
        for (Node part = node.first().next(); part.exists(); part = part.next()) {
            visit(part);
        }
        facts.close();
        return Expr.UNKNOWN;
    }

    /** Declares the variables of a pattern, and records the classes and constants that it names. */
    void pattern(Node node, Expr value) {
        switch (node.type()) {
            case "identifier" -> {
                if (DottedNames.isCapitalized(node.text()) && !node.parent().is("val_definition")) {
                    name(node);
                } else {
                    facts.local(ScalaTypes.name(node), value);
                }
            }
            case "typed_pattern", "binding" ->
                pattern(node.first(), types.type(node.field("type")).instance());
            case "stable_identifier" -> facts.refer(node.last(), select(types.head(node.first()), node.last()));
            case "case_class_pattern" -> {
                Expr instance = types.type(node.first()).instance();
                int position = 0;
                for (Node part = node.first().next(); part.exists(); part = part.next()) {
                    pattern(part, mentions.positional(JvmTerms.COMPONENT, instance, position++));
                }
            }
            default -> node.children().forEach(part -> pattern(part, Expr.UNKNOWN));
        }
    }
}
