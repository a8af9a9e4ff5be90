package dev.tandem.repograph.internal.language.kotlin;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.facts.LambdaTargets;
import dev.tandem.repograph.internal.language.jvm.facts.SharedTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads Kotlin's statements and expressions, records what they use, and reduces each to what decides its type. */
public final class KotlinWalker extends Walker {

    private final SharedTerms mentions;
    private final KotlinTypes types;
    private final KotlinDeclarations declarations;
    private final LambdaTargets targets;
    private final KotlinBranches branches;
    final KotlinOperators operators;

    /** The variables that hold functions. Any other does not hide a function of its name. */
    private final Set<String> callable = new HashSet<>();

    /** A value of the result type of the function that a {@code return} leaves. */
    private Expr returnsTo = Expr.UNKNOWN;

    public KotlinWalker(FactsBuilder facts) {
        super(facts);
        mentions = new SharedTerms(facts);
        types = new KotlinTypes(facts, mentions);
        declarations = new KotlinDeclarations(this, mentions, types);
        targets = new LambdaTargets(facts);
        operators = new KotlinOperators(facts);
        branches = new KotlinBranches(facts, types, targets, this);
    }

    /** The child that follows this keyword or punctuation. */
    static Node after(Node parent, String token) {
        List<Node> children = parent.allChildren();
        for (int i = 0; i + 1 < children.size(); i++) {
            if (children.get(i).is(token)) {
                return children.get(i + 1);
            }
        }
        return Node.NONE;
    }

    /** Gives the value of a body that is one expression. */
    Expr body(Node body, Expr result) {
        Expr outer = returnsTo;
        returnsTo = result;
        Expr value = body.has("=") ? assign(after(body, "="), result) : Expr.UNKNOWN;
        visit(body.child("statements"));
        returnsTo = outer;
        return value;
    }

    Expr assign(Node value, Expr variable) {
        Expr read = visit(value);
        if (!variable.isUnknown()) {
            targets.assigned(read, variable);
        }
        return read;
    }

    @Override
    public Expr visit(Node node) {
        return switch (node.type()) {
            case "" -> Expr.UNKNOWN;
            case "simple_identifier", "interpolated_identifier" -> mentions.value(node, Identifiers.of(node));
            case "this_expression" ->
                node.has("type_identifier")
                        ? Expr.special(JvmTerms.QUALIFIED_THIS, facts.typeName(Identifiers.of(node.last())))
                        : facts.self();
            case "super_expression" ->
                node.has("user_type")
                        ? Expr.special(JvmTerms.QUALIFIED_SUPER, types.head(node.child("user_type")))
                        : facts.superOfSelf();
            case "navigation_expression", "indexing_expression", "directly_assignable_expression" ->
                suffixes(node, Node.NONE);
            case "call_expression" -> call(node);
            case "infix_expression" -> {
                Node name = node.first().next();
                Expr callee = select(visit(node.first()), Identifiers.of(name));
                List<Expr> arguments = List.of(visit(name.next()));
                yield targets.passed(arguments, facts.call(name, callee, arguments));
            }
            case "callable_reference" -> callableReference(node);
            case "lambda_literal" -> lambda(node);
            case "anonymous_function" -> anonymousFunction(node);
            case "object_literal" -> declarations.anonymousObject(node);
            case "parenthesized_expression", "spread_expression", "annotated_lambda" -> visitChildren(node);
            case "prefix_expression", "postfix_expression" -> {
                Expr operand = visitChildren(node);
                yield operators.unary(node, operand, node.has("!") ? mentions.builtin("boolean") : operand);
            }
            case "statements", "control_structure_body" -> visitBlock(node);
            case "additive_expression",
                    "multiplicative_expression",
                    "range_expression",
                    "comparison_expression",
                    "equality_expression" ->
                binary(node, visit(node.first()), visit(node.first().next()));
            case "conjunction_expression" -> visitThen(node, mentions.builtin("boolean"));
            case "check_expression", "disjunction_expression" -> {
                branches.test(node);
                yield mentions.builtin("boolean");
            }
            case "as_expression" -> branches.cast(node);
            case "elvis_expression" ->
                targets.either(List.of(visit(node.first()), visit(node.first().next())));
            case "if_expression" -> branches.conditional(node);
            case "when_expression" -> branches.when(node);
            case "try_expression" -> branches.attempt(node);
            case "jump_expression" -> {
                assign(node.last(), node.has("return") ? returnsTo : Expr.UNKNOWN);
                yield mentions.builtin(JvmTerms.NULL);
            }
            case "string_literal" -> visitThen(node, mentions.builtin(JvmTerms.STRING));
            case "null" -> mentions.builtin(JvmTerms.NULL);
            case "boolean_literal" -> mentions.builtin("boolean");
            case "character_literal" -> mentions.builtin("char");
            case "integer_literal", "hex_literal", "bin_literal" -> mentions.builtin("int");
            case "long_literal" -> mentions.builtin("long");
            case "real_literal" ->
                mentions.builtin(node.text().endsWith("f") || node.text().endsWith("F") ? "float" : "double");
            default -> {
                statement(node);
                yield Expr.UNKNOWN;
            }
        };
    }

    Expr binary(Node node, Expr left, Expr right) {
        Expr builtin = switch (node.type()) {
            case "additive_expression", "multiplicative_expression" -> Expr.special(JvmTerms.ARITHMETIC, left, right);
            case "comparison_expression", "equality_expression" -> mentions.builtin("boolean");
            default -> Expr.UNKNOWN;
        };
        return operators.binary(node, left, right, builtin);
    }

    private void assignment(Node node) {
        Node target = node.first();
        Node indexing = target.last();
        if (node.has("=") && indexing.is("indexing_suffix")) {
            Expr container = suffixes(target, indexing);
            List<Expr> arguments = visitEach(indexing);
            arguments.add(assign(target.next(), select(container, "get").call(arguments)));
            operators.call(indexing, container, "set", arguments, Expr.UNKNOWN);
        } else {
            Expr variable = visit(target);
            binary(node, variable, assign(target.next(), variable));
        }
    }

    private void statement(Node node) {
        switch (node.type()) {
            case "user_type", "nullable_type", "function_type" -> types.type(node);
            case "value_argument" -> visit(node.last());
            case "assignment" -> assignment(node);
            case "for_statement" -> {
                Node variables = node.child("variable_declaration").or(node.child("multi_variable_declaration"));
                Expr items = visit(variables.next());
                operators.call(variables, items, "iterator");
                Expr element = items.element();
                facts.openLocals();
                declare(variables, element);
                visit(node.child("control_structure_body"));
                facts.close();
            }
            default -> {
                if (!declarations.read(node)) {
                    visitChildren(node);
                }
            }
        }
    }

    Expr parameterValue(Node name, Node type, boolean rest) {
        if (isFunction(type)) {
            callable.add(Identifiers.of(name));
        }
        Expr declared = types.type(type);
        return (rest ? declared.array() : declared).instance();
    }

    private static boolean isFunction(Node type) {
        return type.is("function_type") || (type.exists() && isFunction(KotlinTypes.in(type)));
    }

    /** The value of a property or a local variable: by its declared type if it has one. */
    Expr initialValue(Node declaration, Node variable) {
        Node initializer = after(declaration, "=");
        Expr declared = parameterValue(variable.first(), KotlinTypes.in(variable), false);
        Expr value = assign(initializer, declared);
        if (initializer.is("lambda_literal")) {
            callable.add(Identifiers.of(variable.first()));
        }
        if (declaration.has("property_delegate")) {
            Node written = declaration.child("property_delegate");
            Expr delegate = visit(written.last());
            value = operators.call(
                    written, delegate, "getValue", List.of(Expr.UNKNOWN, Expr.UNKNOWN), select(delegate, "value"));
            if (declaration.child("binding_pattern_kind").has("var")) {
                operators.call(written, delegate, "setValue", Expr.UNKNOWN, Expr.UNKNOWN, Expr.UNKNOWN);
            }
        }
        return declared.isUnknown() ? value : declared;
    }

    void variable(Node declaration) {
        visitChildren(KotlinModifiers.of(declaration).list());
        Node single = declaration.child("variable_declaration");
        Expr value = initialValue(declaration, single);
        if (single.exists()) {
            facts.local(Identifiers.of(single.child("simple_identifier")), value);
        } else {
            declare(declaration.child("multi_variable_declaration"), value);
        }
    }

    /** Declares a variable, or the several that take a value apart. */
    void declare(Node variables, Expr value) {
        if (variables.is("variable_declaration")) {
            Expr declared = parameterValue(variables.first(), KotlinTypes.in(variables), false);
            facts.local(Identifiers.of(variables.child("simple_identifier")), declared.isUnknown() ? value : declared);
            return;
        }
        int position = 0;
        for (Node each : variables.children("variable_declaration")) {
            Expr part = mentions.positional(JvmTerms.COMPONENT, value, position++);
            declare(each, operators.call(each, value, "component" + position, List.of(), part));
        }
    }

    private Expr select(Expr receiver, String name) {
        return Expr.special(JvmTerms.SELECT, receiver, facts.freeName(name));
    }

    /** The value before the suffix at the limit. */
    private Expr suffixes(Node node, Node limit) {
        Expr value = visit(node.first());
        for (Node suffix = node.first().next(); !suffix.equals(limit); suffix = suffix.next()) {
            Node name = suffix.child("simple_identifier");
            if (suffix.is("indexing_suffix")) {
                List<Expr> indexes = suffix.children().stream().map(this::visit).toList();
                value = facts.call(suffix, select(value, "get"), indexes);
            } else if (suffix.has("::")) {
                value = name.exists() ? reference(name, select(value, Identifiers.of(name))) : Expr.UNKNOWN;
            } else if (name.exists() && !isJavaClass(value, name)) {
                value = facts.refer(name, select(value, Identifiers.of(name)));
            }
        }
        return value;
    }

    private static boolean isJavaClass(Expr receiver, Node name) {
        return receiver.name().equals(JvmTerms.CLASS_LITERAL) && name.text().equals("java");
    }

    private Expr call(Node node) {
        Node callee = node.first();
        Node suffix = node.child("call_suffix");
        Node lambda = suffix.child("annotated_lambda");
        // The grammar reads "f(a) { b }" as a call of the result of "f(a)".
        if (callee.is("call_expression")
                && !suffix.has("value_arguments")
                && !callee.last().has("annotated_lambda")) {
            suffix = callee.child("call_suffix");
            callee = callee.first();
        }
        // It also reads "!f(a)" and "a + f<T>(b)" as calls of all that stands before the arguments.
        Node operation = callee;
        Expr left = Expr.UNKNOWN;
        while (isOperation(callee)) {
            for (Node each = callee.first(); each.next().exists(); each = each.next()) {
                left = visit(each);
            }
            callee = callee.last();
        }
        Node name = callee.is("navigation_expression") ? callee.last().child("simple_identifier") : callee;
        Expr function = callee(callee, name).generic(types.arguments(suffix.child("type_arguments")));
        List<Expr> arguments = arguments(suffix.child("value_arguments"));
        if (lambda.exists()) {
            Expr last = visit(lambda);
            arguments.add(targets.within(List.of(last), Expr.special(JvmTerms.TRAILING_LAMBDA, last)));
        }
        Expr result = targets.passed(arguments, facts.call(name, function, arguments));
        if (operation.is("prefix_expression")) {
            return operators.unary(operation, result, operation.has("!") ? mentions.builtin("boolean") : result);
        }
        if (isOperation(operation)) {
            operators.binary(callee.parent(), left, result, Expr.UNKNOWN);
            return Expr.UNKNOWN;
        }
        return result;
    }

    private static boolean isOperation(Node node) {
        return switch (node.type()) {
            case "prefix_expression",
                    "spread_expression",
                    "additive_expression",
                    "multiplicative_expression",
                    "elvis_expression",
                    "range_expression",
                    "infix_expression" -> true;
            default -> false;
        };
    }

    private Expr callee(Node callee, Node name) {
        if (!name.is("simple_identifier")) {
            return select(visit(callee), "invoke");
        }
        String text = Identifiers.of(name);
        if (callee.is("navigation_expression")) {
            return select(visit(callee.first()), text);
        }
        Expr variable = facts.name(text);
        if (!variable.isLocal()) {
            return variable;
        }
        return callable.contains(text)
                ? select(variable, "invoke")
                : Expr.special(JvmTerms.LOCAL_OR_FUNCTION, variable, facts.freeName(text));
    }

    private List<Expr> arguments(Node list) {
        List<Expr> arguments = new ArrayList<>(3);
        for (Node argument : list.children("value_argument")) {
            List<Node> parts = argument.allChildren();
            Expr value = visit(parts.isEmpty() ? Node.NONE : parts.get(parts.size() - 1));
            if (argument.has("=")) {
                Expr name = mentions.builtin(Identifiers.of(argument.child("simple_identifier")));
                value = targets.within(List.of(value), Expr.special(JvmTerms.NAMED_ARGUMENT, name, value));
            }
            arguments.add(value);
        }
        return arguments;
    }

    void construct(Node at, Expr type, Node argumentList) {
        List<Expr> arguments = arguments(argumentList);
        targets.passed(arguments, facts.construct(at, type, arguments));
    }

    private Expr callableReference(Node node) {
        Node owner = node.child("type_identifier");
        Node name = node.child("simple_identifier");
        if (node.has("class")) {
            return Expr.special(JvmTerms.CLASS_LITERAL, mentions.type(owner, Identifiers.of(owner)));
        }
        if (!owner.exists()) {
            return reference(name, facts.freeName(Identifiers.of(name)));
        }
        Expr receiver = owner.text().equals("this") ? facts.self() : mentions.value(owner, Identifiers.of(owner));
        return reference(name, select(receiver, Identifiers.of(name)));
    }

    private Expr reference(Node name, Expr referent) {
        Expr reference = facts.open(ScopeKind.FUNCTION, JvmFlags.LAMBDA);
        targets.follow(reference);
        facts.bind(EntryKind.SPECIAL, JvmTerms.REFERENT, referent);
        facts.close();
        return facts.use(Relation.CALLS, name, reference);
    }

    private Expr lambda(Node node) {
        Node parameters = node.child("lambda_parameters");
        Expr lambda = facts.open(
                ScopeKind.FUNCTION,
                JvmFlags.LAMBDA | JvmFlags.ANY_RESULT | (node.has("->") ? 0 : JvmFlags.IMPLICIT_PARAMETER));
        targets.follow(lambda);
        if (!node.has("->")) {
            Expr outer = facts.name("it");
            facts.local(
                    "it",
                    Expr.special(
                            JvmTerms.LAMBDA_PARAMETER,
                            lambda,
                            mentions.builtin("0"),
                            outer.isLocal() ? outer : Expr.UNKNOWN));
        }
        int position = 0;
        for (Node each = parameters.first(); each.exists(); each = each.next()) {
            Expr declared = types.type(KotlinTypes.in(each)).instance();
            Expr given = mentions.positional(JvmTerms.LAMBDA_PARAMETER, lambda, position++);
            facts.bindIn(facts.scope(), EntryKind.PARAMETER, "", declared.isUnknown() ? given : declared);
            declare(each, given);
        }
        Expr result = visit(node.child("statements"));
        facts.bind(EntryKind.RESULT, result);
        targets.returned(result, lambda);
        facts.close();
        return lambda;
    }

    private Expr anonymousFunction(Node node) {
        Expr lambda = facts.open(ScopeKind.FUNCTION, JvmFlags.LAMBDA | JvmFlags.ANY_RESULT);
        targets.follow(lambda);
        Node parameters = node.child("function_value_parameters");
        declarations.bindParameters(parameters, false);
        Expr declared = types.type(KotlinTypes.from(parameters.next())).instance();
        Expr returned = body(node.child("function_body"), declared);
        facts.bind(EntryKind.RESULT, declared.isUnknown() ? returned : declared);
        facts.close();
        return lambda;
    }
}
