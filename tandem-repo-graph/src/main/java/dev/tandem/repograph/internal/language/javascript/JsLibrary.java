package dev.tandem.repograph.internal.language.javascript;

import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.UNKNOWN;
import static dev.tandem.repograph.internal.language.script.ScriptValue.Foreign.OUTSIDE;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.script.ScriptValue;
import dev.tandem.repograph.internal.language.script.ScriptValue.Foreign;
import dev.tandem.repograph.internal.language.script.ScriptValues;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What the standard library's generic types and functions do with the repository's values. */
record JsLibrary(JavaScriptEvaluator evaluator) {
    static final String PROMISE = "Promise";
    static final String RECORD = "Record";
    static final String CALLBACK = "callback";

    /** The globals whose static functions hand on their arguments. */
    private static final Set<String> NAMESPACES = NameSet.of("Object Array Promise");

    private static final Set<String> SEQUENCES = NameSet.of("""
            ReadonlyArray Set ReadonlySet WeakSet Iterable IterableIterator Generator AsyncIterable
            AsyncIterableIterator AsyncGenerator ArrayLike
            """);

    /** Gives types that behave alike one name, and applies the utility types. */
    ScriptValue type(Foreign type) {
        ScriptValue first = type.argument(0);
        return switch (type.name()) {
            case "Partial", "Required", "Readonly", "NonNullable", "Pick", "Omit", "Exclude", "Extract", "NoInfer" ->
                first;
            case "Awaited" -> awaited(first);
            case "ReturnType" -> evaluator.returned(first);
            case "InstanceType" -> evaluator.instanceOf(first);
            case "Parameters" ->
                Foreign.of(ScriptTerms.TUPLE, evaluator.parameter(first, 0), evaluator.parameter(first, 1));
            case "WeakMap", "ReadonlyMap" -> new Foreign(ScriptTerms.MAP, type.arguments());
            case "PromiseLike" -> Foreign.of(PROMISE, first);
            default -> SEQUENCES.contains(type.name()) ? list(first) : type;
        };
    }

    static ScriptValue awaited(ScriptValue value) {
        return ScriptValues.map(
                value,
                plain -> plain instanceof Foreign promise && promise.name().equals(PROMISE)
                        ? awaited(promise.argument(0))
                        : plain);
    }

    /** A method is named {@code Type.method}, and keeps its receiver's type arguments. */
    ScriptValue member(Foreign receiver, String name) {
        String type = receiver.name();
        if (type.equals(RECORD)) {
            return receiver.argument(1);
        }
        if (type.equals(ScriptTerms.TUPLE)) {
            return Foreign.of(ScriptTerms.LIST + "." + name, ScriptValues.union(receiver.arguments()));
        }
        return NAMESPACES.contains(type) || type.equals(ScriptTerms.MAP)
                ? new Foreign(type + "." + name, receiver.arguments())
                : OUTSIDE;
    }

    ScriptValue call(Foreign function, Term call) {
        ScriptValue element = function.argument(0);
        Supplier<ScriptValue> first = () -> evaluator.argument(call, 0);
        return switch (function.name()) {
            case "Array.find", "Array.findLast", "Array.at", "Array.pop", "Array.shift" -> element;
            case "Array.filter",
                    "Array.slice",
                    "Array.splice",
                    "Array.concat",
                    "Array.sort",
                    "Array.toSorted",
                    "Array.reverse",
                    "Array.toReversed",
                    "Array.values",
                    "Array.keys",
                    "Map.keys" -> list(element);
            case "Array.flat" -> list(flat(element));
            case "Array.map" -> list(evaluator.returned(first.get()));
            case "Array.flatMap" -> list(flat(evaluator.returned(first.get())));
            case "Array.reduce" -> evaluator.argument(call, 1);
            case "Array.entries" -> entries(OUTSIDE, element);
            case "Array.from" -> list(evaluator.elementsOf(first.get()));
            case "Map.get" -> function.argument(1);
            case "Map.values" -> list(function.argument(1));
            case "Map.entries" -> entries(element, function.argument(1));
            case "Promise.then" -> Foreign.of(PROMISE, evaluator.returned(first.get()));
            case "Promise.catch", "Promise.finally" -> Foreign.of(PROMISE, element);
            case "Promise.resolve" -> Foreign.of(PROMISE, first.get());
            case "Promise.all" -> Foreign.of(PROMISE, ScriptValues.map(first.get(), JsLibrary::eachAwaited));
            case "Object.values" -> list(evaluator.indexed(first.get()));
            case "Object.entries" -> entries(OUTSIDE, evaluator.indexed(first.get()));
            case "Object.freeze", "Object.seal", "Object.create", "structuredClone" -> first.get();
            case "Object.assign" ->
                ScriptValues.merged(List.of(evaluator.argument(call, 2), evaluator.argument(call, 1), first.get()));
            default -> OUTSIDE;
        };
    }

    ScriptValue construct(Foreign type, Term call) {
        if (type.name().equals("Proxy")) {
            return evaluator.argument(call, 0);
        }
        return type.name().equals("Set") ? list(evaluator.elementsOf(evaluator.argument(call, 0))) : type(type);
    }

    /** What a standard method takes, or what it hands to its callback. */
    ScriptValue parameter(Foreign function, int index) {
        ScriptValue element = function.argument(0);
        return switch (function.name()) {
            case CALLBACK -> function.argument(index);
            case "Array.push", "Array.unshift", "Array.add" -> element;
            case "Map.set" -> function.argument(index);
            case "Array.sort", "Array.toSorted" -> Foreign.of(CALLBACK, element, element);
            case "Array.reduce" -> Foreign.of(CALLBACK, UNKNOWN, element);
            case "Map.forEach" -> Foreign.of(CALLBACK, function.argument(1), element);
            case "Promise.then" -> Foreign.of(CALLBACK, awaited(element));
            default -> function.name().startsWith("Array.") ? Foreign.of(CALLBACK, element) : UNKNOWN;
        };
    }

    /** The type of a callback whose parameters are all a library's own values. */
    static ScriptValue callbackOfLibrary() {
        return Foreign.of(CALLBACK, Foreign.OUTSIDE, Foreign.OUTSIDE, Foreign.OUTSIDE);
    }

    static ScriptValue entries(ScriptValue key, ScriptValue value) {
        return list(Foreign.of(ScriptTerms.TUPLE, key, value));
    }

    private static ScriptValue list(ScriptValue element) {
        return Foreign.of(ScriptTerms.LIST, element);
    }

    private ScriptValue flat(ScriptValue element) {
        return ScriptValues.map(element, plain -> plain instanceof Foreign ? evaluator.elementsOf(plain) : plain);
    }

    private static ScriptValue eachAwaited(ScriptValue promises) {
        return promises instanceof Foreign list
                ? new Foreign(list.name(), ScriptValues.each(list.arguments(), JsLibrary::awaited))
                : UNKNOWN;
    }
}
