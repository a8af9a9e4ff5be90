package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.jvm.Meaning.Named;
import dev.tandem.repograph.internal.language.jvm.Meaning.Value;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.facts.LambdaTargets;
import dev.tandem.repograph.internal.language.jvm.types.Argument;
import dev.tandem.repograph.internal.language.jvm.types.Inference;
import dev.tandem.repograph.internal.language.jvm.types.Overloads;
import dev.tandem.repograph.internal.language.jvm.types.Overloads.Applicable;
import dev.tandem.repograph.internal.language.jvm.types.Subtyping;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Types lambdas and method references from the context that {@link LambdaTargets} recorded. */
final class Lambdas {
    private final JvmEvaluator evaluator;
    private final Calls calls;
    private final Members members;
    private final Memo.Table<Place, Value> targets;
    private final Memo.Table<Scope, Resolution> references;

    /** A lambda at level 0, the call that takes it at level 1, and so on outwards. */
    private record Place(Scope lambda, int level) {}

    Lambdas(JvmEvaluator evaluator, Calls calls, Members members, Memo memo) {
        this.evaluator = evaluator;
        this.calls = calls;
        this.members = members;
        targets = memo.table(Meaning.UNKNOWN);
        references = memo.table(Resolution.NONE);
    }

    static boolean isLambda(Term term) {
        return term.op() == Op.ANONYMOUS && term.scope().has(JvmFlags.LAMBDA);
    }

    static boolean isArgument(Scope lambda) {
        return !lambda.entries(JvmTerms.ARGUMENT_OF).isEmpty();
    }

    /** Null if the term is no lambda. */
    static Argument.@Nullable Shape shape(Term term) {
        if (term.op() == Op.EITHER && term.size() > 0 && isLambda(term.operand(0))) {
            return shape(term.operand(0));
        }
        if (!isLambda(term)) {
            return null;
        }
        Scope lambda = term.scope();
        if (referent(lambda) != null) {
            return new Argument.Shape(0, Integer.MAX_VALUE, true, true);
        }
        int arity = parameters(lambda).size();
        boolean any = lambda.has(JvmFlags.ANY_RESULT);
        boolean returns = !lambda.terms(EntryKind.RESULT).isEmpty();
        return new Argument.Shape(
                arity, lambda.has(JvmFlags.IMPLICIT_PARAMETER) ? 1 : arity, any || returns, any || !returns);
    }

    private static List<Term> parameters(Scope lambda) {
        return lambda.parameters().stream().map(Entry::term).toList();
    }

    static @Nullable Term referent(Scope lambda) {
        return lambda.term(JvmTerms.REFERENT).orElse(null);
    }

    /** The value of a {@link JvmTerms#LAMBDA_PARAMETER}. A third operand is what {@code it} means further out. */
    Value parameter(Term term) {
        Value target = target(term.operand(0).scope());
        Type.Function function = Subtyping.function(target.type());
        int position = Integer.parseInt(term.operand(1).name());
        if (function == null) {
            return Value.of(LibraryHints.from(List.of(target.type())));
        }
        if (position < function.parameters().size()) {
            return target.then(function.parameters().get(position).unwrapped());
        }
        return term.size() > 2 ? evaluator.value(term.operand(2)) : Meaning.UNKNOWN;
    }

    /** A Kotlin lambda that initializes a variable gives it its type. */
    Value asValue(Scope lambda) {
        List<Type> parameters = parameters(lambda).stream()
                .map(each -> evaluator.value(each).type())
                .toList();
        Value result = result(lambda);
        return result.then(new Type.Function(null, parameters, result.type()));
    }

    /** A value of the type that is wanted where the lambda stands. */
    Value target(Scope lambda) {
        return wanted(new Place(lambda, 0));
    }

    private Value wanted(Place place) {
        return targets.get(place, () -> {
            List<Entry> outwards = place.lambda().entries().stream()
                    .filter(entry ->
                            entry.kind() == EntryKind.SPECIAL && !entry.name().equals(JvmTerms.REFERENT))
                    .toList();
            if (place.level() >= outwards.size()) {
                return Meaning.UNKNOWN;
            }
            Entry around = outwards.get(place.level());
            return switch (around.name()) {
                case JvmTerms.ASSIGNED_TO -> evaluator.value(around.term());
                case JvmTerms.RETURNED_BY -> {
                    Value outer = target(around.term().scope());
                    Type.Function function = Subtyping.function(outer.type());
                    yield function == null ? Meaning.UNKNOWN : outer.then(function.result());
                }
                case JvmTerms.ARGUMENT_OF -> {
                    Predicate<Term> isInner = place.level() == 0
                            ? term -> isLambda(term) && term.scope().equals(place.lambda())
                            : outwards.get(place.level() - 1).term()::equals;
                    yield wantedBy(around.term(), isInner, new Place(place.lambda(), place.level() + 1));
                }
                default -> Meaning.UNKNOWN;
            };
        });
    }

    private Value wantedBy(Term call, Predicate<Term> isInner, Place ofCall) {
        Resolution resolution = calls.resolve(call);
        for (int i = 0;
                !resolution.best().isEmpty() && i < resolution.arguments().size();
                i++) {
            Term argument = resolution.arguments().get(i).term();
            if (argument != null && holds(argument, isInner, 0)) {
                Value wanted =
                        calls.wantedAt(resolution, i, () -> wanted(ofCall).type());
                if (!(wanted.type() instanceof Type.Unknown)) {
                    return wanted;
                }
            }
        }
        return call.op() == Op.UNKNOWN ? Meaning.UNKNOWN : Value.of(calls.libraryResult(call));
    }

    private static boolean holds(Term argument, Predicate<Term> isInner, int depth) {
        return isInner.test(argument)
                || (argument.op() == Op.EITHER
                        && depth < 3
                        && argument.operands(0).stream().anyMatch(each -> holds(each, isInner, depth + 1)));
    }

    /** Tells an inference what a lambda says of the type that is wanted: by its parameters, and perhaps by its body. */
    void constrain(Inference inference, Type wanted, Term term, boolean fromBody) {
        Type.Function function = Subtyping.function(wanted);
        if (function == null || !isLambda(term)) {
            return;
        }
        Scope lambda = term.scope();
        List<Term> parameters = parameters(lambda);
        for (int i = 0; i < Math.min(parameters.size(), function.parameters().size()); i++) {
            if (parameters.get(i).op() == Op.INSTANCE) {
                inference.given(
                        function.parameters().get(i).unwrapped(),
                        evaluator.value(parameters.get(i)).type());
            }
        }
        Term referent = referent(lambda);
        Term receiver = referent == null ? null : Calls.receiverOf(referent);
        if (referent != null
                && receiver != null
                && function.parameters().size() == 1
                && evaluator.meaning(receiver) instanceof Named named
                && members.methods(named.type(), Calls.nameOf(referent), lambda).candidates().stream()
                        .noneMatch(each -> each.member().has(Flags.STATIC))) {
            inference.limited(function.parameters().get(0), named.type());
        }
        if (fromBody && Inference.isOpen(function.result())) {
            inference.given(function.result().unwrapped(), result(lambda).type());
        }
    }

    private Value result(Scope lambda) {
        Term referent = referent(lambda);
        if (referent == null) {
            return JvmEvaluator.either(lambda.terms(EntryKind.RESULT).stream()
                    .map(evaluator::value)
                    .toList());
        }
        if (referent.op() == Op.NEW
                && evaluator.meaning(referent.operand(0)) instanceof Named named
                && named.type() instanceof Type.Array) {
            return Value.of(named.type());
        }
        Resolution resolution = reference(lambda);
        return resolution.best().isEmpty() ? Meaning.UNKNOWN : calls.result(resolution, false);
    }

    /** The method that a method reference means. */
    Resolution reference(Scope reference) {
        Term referent = referent(reference);
        return referent == null ? Resolution.NONE : references.get(reference, () -> resolve(reference, referent));
    }

    private Resolution resolve(Scope reference, Term referent) {
        Term receiver = referent.op() == Op.NEW ? referent.operand(0) : Calls.receiverOf(referent);
        Type named = receiver != null && evaluator.meaning(receiver) instanceof Named type ? type.type() : null;
        List<Callees> groups = referent.op() == Op.NEW
                ? members.constructors(named != null ? named : Type.unknown(), reference)
                : calls.callees(referent);
        Type.Function function = Subtyping.function(target(reference).type());
        if (function == null) {
            return withoutArguments(groups);
        }
        List<Argument> arguments = function.parameters().stream()
                .map(each -> Argument.of(each.unwrapped()))
                .toList();
        Resolution found;
        if (named == null || referent.op() == Op.NEW) {
            found = calls.choose(groups, arguments, List.of(), !isExact(groups));
        } else {
            found = onType(named, groups, arguments, Calls.nameOf(referent), reference);
        }
        return found.best().isEmpty() ? withoutArguments(groups) : found;
    }

    /** {@code Type::name} is a static method that takes every argument, or a method of the first argument. */
    private Resolution onType(Type named, List<Callees> groups, List<Argument> arguments, String name, Scope from) {
        Resolution asStatic = calls.choose(only(groups, true), arguments, List.of(), !isExact(groups));
        if (arguments.isEmpty() || (!asStatic.best().isEmpty() && asStatic.confidence() == Confidence.EXTRACTED)) {
            return asStatic;
        }
        Declared first =
                named instanceof Declared declared && declared.arguments().isEmpty()
                        ? Subtyping.as(arguments.get(0).type(), declared.type())
                        : null;
        List<Callees> onFirst = first == null ? groups : List.of(members.methods(first, name, from));
        Resolution asInstance =
                calls.choose(only(onFirst, false), arguments.subList(1, arguments.size()), List.of(), !isExact(groups));
        return asInstance.best().isEmpty() ? asStatic : asInstance;
    }

    private static boolean isExact(List<Callees> groups) {
        return !groups.isEmpty() && groups.get(0).candidates().size() == 1;
    }

    private static List<Callees> only(List<Callees> groups, boolean statics) {
        return groups.stream()
                .map(group -> new Callees(
                        group.candidates().stream()
                                .filter(each -> each.member().has(Flags.STATIC) == statics)
                                .toList(),
                        group.confidence(),
                        group.partial()))
                .toList();
    }

    /** Where the type that is wanted cannot be seen, any method of the name may be meant. */
    private static Resolution withoutArguments(List<Callees> groups) {
        for (Callees group : groups) {
            List<Applicable> all = group.candidates().stream()
                    .map(each -> new Applicable(each, Overloads.Phase.STRICT, List.of(), 0))
                    .toList();
            if (!all.isEmpty()) {
                Confidence confidence = all.size() == 1 ? group.confidence() : Confidence.AMBIGUOUS;
                return new Resolution(all, confidence, confidence, List.of(), List.of());
            }
        }
        return Resolution.NONE;
    }
}
