package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.script.DocComment;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.UsesBuilder;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads functions of every form, and the types of functions. */
final class Functions {
    /** The function being read, with the value that its context expects it to return. */
    private record Body(int scope, boolean declaresResult, Expr expectedResult, Expr receiver) {}

    private final JavaScriptWalker in;
    private Body body = new Body(UsesBuilder.FILE_SCOPE, true, Expr.UNKNOWN, Expr.UNKNOWN);

    Functions(JavaScriptWalker in) {
        this.in = in;
    }

    static boolean isFunction(Node node) {
        return node.is("arrow_function") || node.is("function_expression") || node.is("generator_function");
    }

    /** What {@code this} means here. */
    Expr receiver() {
        return body.receiver();
    }

    /** Reads code in which {@code this} has another meaning, such as a field's value. */
    void withReceiver(Expr receiver, Runnable reader) {
        Body outer = body;
        body = new Body(outer.scope(), outer.declaresResult(), outer.expectedResult(), receiver);
        reader.run();
        body = outer;
    }

    /** A function that has a name in the current scope. */
    Expr declare(Node name, Node declaration, Node function, Expr expected) {
        in.variables.hideLocal(name.text());
        openDefinition(in.define(SymbolKind.FUNCTION, name, declaration), function);
        in.variables.noteDefinition(name.text(), false);
        boolean mayConstruct =
                !in.typed && name.exists() && Character.isUpperCase(name.text().charAt(0));
        Expr self = ScriptTerms.current(in.facts);
        return finish(self, function, expected, mayConstruct ? self.instance() : Expr.UNKNOWN);
    }

    Expr define(FactsBuilder.Draft draft, Node function, Expr expected, Expr receiver) {
        openDefinition(draft, function);
        return finish(ScriptTerms.current(in.facts), function, expected, receiver);
    }

    /** The function that a call of a wrapper gives. The reader records the call, inside the new definition. */
    void wrapped(FactsBuilder.Draft draft, Node call, Supplier<Expr> reader) {
        draft.signatureUpTo(call.field("arguments")).add(() -> reader.get().call(List.of()));
    }

    Expr expression(Node function, Expr expected) {
        Node name = function.field("name");
        if (name.exists()) {
            FactsBuilder.Draft draft =
                    in.define(SymbolKind.FUNCTION, name, function).flags(Flags.UNBOUND);
            return define(draft, function, expected, Expr.UNKNOWN);
        }
        return finish(in.facts.open(ScopeKind.FUNCTION, flags(function)), function, expected, Expr.UNKNOWN);
    }

    private void openDefinition(FactsBuilder.Draft draft, Node function) {
        Node code = function.field("body");
        draft.signatureUpTo(function.is("arrow_function") ? function.child("=>") : code)
                .flags(flags(function) | (code.exists() ? 0 : Flags.ABSTRACT))
                .open();
    }

    private static int flags(Node function) {
        return (function.has("async") ? JsTerms.ASYNC : 0)
                | (function.has("get") ? ScriptTerms.GETTER : 0)
                | (function.has("set") ? Flags.UNBOUND : 0);
    }

    private Expr finish(Expr self, Node function, Expr expected, Expr holder) {
        Body outer = body;
        if (isFunction(function) && function.field("name").exists()) {
            in.facts.local(function.field("name").text(), self);
        }
        in.types.parameters(function.field("type_parameters"));
        Expr receiver = function.is("arrow_function")
                ? outer.receiver()
                : JsTerms.merged(List.of(ScriptTerms.of(JsTerms.RECEIVER, expected), holder));
        body = new Body(in.facts.scope(), true, Expr.UNKNOWN, receiver);
        DocComment doc = in.docs.of(function);
        receiver = parameters(function, expected, doc.parameters()).orElse(receiver);
        Node resultType = function.field("return_type").or(function.field("type"));
        Expr result = resultType.exists() ? in.types.read(resultType) : in.docs.type(doc.type("return", "returns"));
        boolean declaresResult = resultType.exists() || !result.isUnknown();
        if (declaresResult) {
            in.facts.bind(EntryKind.RESULT, result);
        } else if (!expected.isUnknown()) {
            result = expected.call(List.of());
        }
        body = new Body(in.facts.scope(), declaresResult, ScriptTerms.of(JsTerms.AWAITED, result), receiver);
        Node code = function.field("body");
        if (code.is("statement_block")) {
            in.visitChildren(code);
        } else {
            returns(code);
        }
        in.facts.close();
        body = outer;
        return self;
    }

    void returns(Node value) {
        Expr returned = in.expressions.read(value, body.expectedResult());
        if (value.exists() && !body.declaresResult()) {
            in.facts.bindIn(body.scope(), EntryKind.RESULT, "", returned);
        }
    }

    /** Declares the parameters, and gives the type of {@code this} if one of them states it. */
    private Optional<Expr> parameters(Node function, Expr expected, Map<String, String> documented) {
        Node only = function.field("parameter");
        List<Node> parameters =
                only.exists() ? List.of(only) : function.field("parameters").children();
        boolean anyTyped = !documented.isEmpty();
        for (Node parameter : parameters) {
            anyTyped |= parameter.field("type").exists();
        }
        Optional<Expr> receiver = Optional.empty();
        int index = 0;
        for (Node parameter : parameters) {
            Node pattern = parameter.field("pattern").or(parameter);
            Node type = parameter.field("type");
            if (pattern.is(JsTerms.THIS)) {
                receiver = Optional.of(in.types.read(type));
                in.facts.bind(EntryKind.SPECIAL, JsTerms.THIS, receiver.get());
                continue;
            }
            Expr fromContext = ScriptTerms.indexed(JsTerms.PARAMETER, expected, index++);
            Expr declared = documented.isEmpty()
                    ? in.types.read(type)
                    : in.docs.type(documented.getOrDefault(
                            pattern.field("left").or(pattern).text(), ""));
            Expr value = type.exists() || !declared.isUnknown() ? declared : fromContext;
            Expr byDefault = in.expressions.read(parameter.field("value"), value);
            if (value.isUnknown() && !type.exists() && !byDefault.isUnknown()) {
                value = ScriptTerms.of(JsTerms.TYPE_OF, byDefault);
            }
            if (anyTyped) {
                EntryKind role = pattern.is("rest_pattern") ? EntryKind.REST_PARAMETER : EntryKind.PARAMETER;
                in.facts.bindIn(in.facts.scope(), role, "", declared);
            }
            parameter.fields("decorator").forEach(in::visitChildren);
            if (parameter.has("accessibility_modifier") || parameter.has("readonly")) {
                in.classes.parameterProperty(pattern, parameter, value);
            }
            in.statements.pattern(pattern, value, (name, part) -> in.facts.local(name.text(), part));
        }
        return receiver;
    }
}
