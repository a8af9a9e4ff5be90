package dev.tandem.repograph.internal.language.script;

import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.UNKNOWN;

import dev.tandem.repograph.internal.language.script.ScriptValue.Blank;
import dev.tandem.repograph.internal.language.script.ScriptValue.Foreign;
import dev.tandem.repograph.internal.language.script.ScriptValue.Instance;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.script.ScriptValue.TypeVariable;
import dev.tandem.repograph.internal.language.script.ScriptValue.Union;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Binds type parameters, and puts their values in their places. */
public final class Generics {
    private Generics() {}

    /** The generic function or type with these type arguments. */
    static Symbol apply(Symbol generic, List<ScriptValue> arguments) {
        Map<TypeVariable, ScriptValue> bindings = new HashMap<>(generic.bindings());
        int next = 0;
        for (Entry entry : generic.scope().entries()) {
            if (entry.kind() == EntryKind.TYPE_PARAMETER && next < arguments.size()) {
                bindings.put(new TypeVariable(generic.scope(), entry.name()), arguments.get(next++));
            }
        }
        return new Symbol(generic.scope(), bindings);
    }

    public static ScriptValue substitute(ScriptValue value, Map<TypeVariable, ScriptValue> bindings) {
        return bindings.isEmpty()
                ? value
                : ScriptValues.bounded(ScriptValues.map(value, plain -> replace(plain, bindings)));
    }

    private static ScriptValue replace(ScriptValue value, Map<TypeVariable, ScriptValue> bindings) {
        if (value instanceof TypeVariable variable) {
            return bindings.getOrDefault(variable, variable);
        }
        if (value instanceof Foreign foreign) {
            return new Foreign(
                    foreign.name(), ScriptValues.each(foreign.arguments(), each -> substitute(each, bindings)));
        }
        if (value instanceof Instance instance) {
            return new Instance(instance.type(), compose(instance.type(), instance.bindings(), bindings));
        }
        return value instanceof Symbol symbol
                ? new Symbol(symbol.scope(), compose(symbol.scope(), symbol.bindings(), bindings))
                : value;
    }

    /** A scope keeps only the bindings that it can see: its own, and those of the scopes around it. */
    private static Map<TypeVariable, ScriptValue> compose(
            Scope scope, Map<TypeVariable, ScriptValue> inner, Map<TypeVariable, ScriptValue> outer) {
        Map<TypeVariable, ScriptValue> all = new HashMap<>();
        outer.forEach((variable, value) -> {
            if (encloses(variable.owner(), scope)) {
                all.put(variable, value);
            }
        });
        inner.forEach((variable, value) -> all.put(variable, substitute(value, outer)));
        return all;
    }

    private static boolean encloses(Scope outer, Scope inner) {
        Scope scope = inner;
        while (scope != null && !scope.equals(outer)) {
            scope = scope.parent();
        }
        return scope != null;
    }

    /** Learns type arguments from a parameter's declared value and the argument that it was given. */
    public static void infer(ScriptValue declared, ScriptValue given, Map<TypeVariable, ScriptValue> bindings) {
        if (declared instanceof TypeVariable variable && !(given instanceof Blank)) {
            bindings.putIfAbsent(variable, given);
        } else if (declared instanceof Foreign wanted && given instanceof Foreign actual) {
            for (int i = 0; i < wanted.arguments().size() && wanted.name().equals(actual.name()); i++) {
                infer(wanted.argument(i), actual.argument(i), bindings);
            }
        } else if (declared instanceof Instance wanted && given instanceof Instance actual) {
            for (Entry entry : wanted.type().entries()) {
                TypeVariable variable = new TypeVariable(wanted.type(), entry.name());
                ScriptValue argument = actual.bindings().get(variable);
                if (argument != null) {
                    infer(wanted.bindings().getOrDefault(variable, UNKNOWN), argument, bindings);
                }
            }
        } else if (declared instanceof Union union) {
            // In "T | T[]" the bare variable would match anything, so it is tried last.
            union.choices().stream()
                    .sorted(Comparator.comparing(choice -> choice instanceof TypeVariable))
                    .forEach(choice -> infer(choice, given, bindings));
        }
    }
}
