package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.jvm.Meaning.Named;
import dev.tandem.repograph.internal.language.jvm.Meaning.Value;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.types.Argument;
import dev.tandem.repograph.internal.language.jvm.types.Candidate;
import dev.tandem.repograph.internal.language.jvm.types.Fit;
import dev.tandem.repograph.internal.language.jvm.types.Inference;
import dev.tandem.repograph.internal.language.jvm.types.Overloads;
import dev.tandem.repograph.internal.language.jvm.types.Overloads.Applicable;
import dev.tandem.repograph.internal.language.jvm.types.Subtyping;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Wildcard;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the method that a call means, and the type that it gives.
 *
 * <p>A lambda's parameters take their types from the call around it, and that call may take its type from the lambda's
 * body. So an overload is chosen from the outlines of the arguments, which never look inside a lambda. Only then are
 * the lambdas typed, from left to right, each knowing what those before it return.
 */
final class Calls {
    /** Later arguments are not asked what a type parameter stands for. */
    private static final int MAX_INFERRED_ARGUMENTS = 16;

    private final JvmEvaluator evaluator;
    private final TypeNames typeNames;
    private final Members members;
    private final Memo.Table<Term, Resolution> resolutions;
    private final Memo.Table<Term, Value> outlines;

    Calls(JvmEvaluator evaluator, TypeNames typeNames, Members members, Memo memo) {
        this.evaluator = evaluator;
        this.typeNames = typeNames;
        this.members = members;
        resolutions = memo.table(Resolution.NONE);
        outlines = memo.table(Meaning.UNKNOWN);
    }

    Resolution resolve(Term call) {
        return resolutions.get(call, () -> {
            Term callee = call.operand(0);
            boolean explicit = call.op() == Op.CALL && callee.op() == Op.GENERIC;
            List<Type> typeArguments = explicit ? typeNames.arguments(callee) : List.of();
            List<Callees> groups =
                    call.op() == Op.NEW ? constructors(callee) : callees(explicit ? callee.operand(0) : callee);
            return choose(groups, call.operands(1), typeArguments);
        });
    }

    private List<Callees> constructors(Term type) {
        if (type.op() == Op.SUPER) {
            Scope subtype = type.scope().enclosing(ScopeKind.TYPE);
            return subtype == null
                    ? List.of()
                    : members.constructors(typeNames.classes().of(subtype).superclass(), type.scope());
        }
        Meaning meaning = evaluator.meaning(type);
        return members.constructors(
                meaning instanceof Named named
                        ? named.type()
                        : evaluator.value(meaning).type(),
                type.scope());
    }

    /** The methods that a name means, with or without a receiver; or else what calling the term's value does. */
    List<Callees> callees(Term callee) {
        Lookup lookup = evaluator.lookup(callee.file());
        if (callee.isSpecial(JvmTerms.LOCAL_OR_FUNCTION)) {
            Value local = evaluator.value(callee.operand(0));
            Term name = callee.operand(1);
            List<Callees> groups = new ArrayList<>();
            if (!(local.type() instanceof Type.Unknown)) {
                groups.addAll(lookup.callees(local, "invoke", name.scope()));
            }
            groups.addAll(callees(name));
            return groups;
        }
        Term receiver = receiverOf(callee);
        if (receiver != null) {
            Term name = callee.op() == Op.MEMBER ? callee : callee.operand(1);
            return lookup.callees(evaluator.meaning(receiver), name.name(), name.scope());
        }
        return callee.op() == Op.NAME
                ? lookup.callees(callee.scope(), callee.name())
                : lookup.callees(evaluator.meaning(callee), "invoke", callee.scope());
    }

    /** The method of the repository that an operator calls. No guess is made from a value of unknown type. */
    Resolution operator(Term call) {
        Term operand = receiverOf(call.operand(0));
        Type type = operand == null
                ? Type.unknown()
                : Subtyping.upperBound(evaluator.value(operand).type());
        if (type instanceof Type.Unknown || type instanceof Type.Open) {
            return Resolution.NONE;
        }
        Resolution resolution = resolve(call);
        if (resolution.best().isEmpty()) {
            return resolution;
        }
        Applicable best = resolution.best().get(0);
        // An extension of a library's type competes with that type's own operators, which cannot be seen.
        boolean doubtful = best.doubts() > 0
                && best.candidate().extended() != null
                && Subtyping.classesOf(type).stream()
                        .allMatch(each -> each.type().definition() == null);
        return doubtful || best.candidate().member().definition() == null ? Resolution.NONE : resolution;
    }

    static String nameOf(Term callee) {
        return callee.isSpecial(JvmTerms.SELECT) ? callee.operand(1).name() : callee.lastName();
    }

    static @Nullable Term receiverOf(Term callee) {
        Term plain = callee.op() == Op.GENERIC ? callee.operand(0) : callee;
        return plain.op() == Op.MEMBER || plain.isSpecial(JvmTerms.SELECT) ? plain.operand(0) : null;
    }

    private Resolution choose(List<Callees> groups, List<Term> terms, List<Type> typeArguments) {
        List<Callees> fitting = new ArrayList<>(groups.size());
        for (Callees group : groups) {
            List<Candidate> candidates = ofArity(group.candidates(), terms.size(), typeArguments.size());
            if (!candidates.isEmpty()) {
                fitting.add(new Callees(candidates, group.confidence(), group.partial()));
            }
        }
        // Most calls have one candidate, and then the types of their arguments are not needed.
        boolean typed = !fitting.isEmpty() && (fitting.size() > 1 || hasRivals(fitting.get(0)));
        List<Argument> arguments = new ArrayList<>(terms.size());
        for (Term term : terms) {
            arguments.add(argument(term, typed));
        }
        return choose(fitting, arguments, typeArguments, typed);
    }

    /** Those that take so many arguments; and so many type arguments, if the call gives some and any does. */
    private static List<Candidate> ofArity(List<Candidate> candidates, int arguments, int typeArguments) {
        List<Candidate> fitting = new ArrayList<>(candidates.size());
        List<Candidate> generic = new ArrayList<>(0);
        for (Candidate each : candidates) {
            if (each.member().accepts(arguments)) {
                fitting.add(each);
                if (typeArguments > 0 && each.member().typeParameters().size() == typeArguments) {
                    generic.add(each);
                }
            }
        }
        return generic.isEmpty() ? fitting : generic;
    }

    private static boolean hasRivals(Callees group) {
        Candidate first = group.candidates().get(0);
        return group.partial()
                || group.candidates().size() > 1
                || first.extended() != null
                || first.member().hasRest();
    }

    Resolution choose(List<Callees> groups, List<Argument> arguments, List<Type> typeArguments, boolean typed) {
        for (Callees group : groups) {
            Overloads.Choice choice = Overloads.choose(group.candidates(), arguments);
            if (!choice.best().isEmpty()) {
                Applicable best = choice.best().get(0);
                boolean doubtful = (best.doubts() > 0 && group.partial())
                        || Overloads.receiverFit(best.candidate()) == Fit.MAYBE
                        || (group.candidates().size() > 1 && arguments.stream().anyMatch(Argument::guessed));
                Confidence confidence = Confidences.weaker(choice.confidence(), group.confidence());
                confidence = doubtful ? Confidences.weaker(confidence, Confidence.INFERRED) : confidence;
                return new Resolution(
                        choice.best(),
                        confidence,
                        confidence != group.confidence() && agreeOnResult(group) ? group.confidence() : confidence,
                        arguments,
                        typeArguments);
            }
        }
        // The code is assumed to compile. If no candidate applies, an argument's type was inferred wrongly.
        for (Callees group : groups) {
            List<Applicable> forced = group.candidates().stream()
                    .filter(each -> !group.partial() && each.extended() == null)
                    .flatMap(each -> Stream.ofNullable(Overloads.force(each, arguments)))
                    .toList();
            if (!forced.isEmpty()) {
                Confidence doubt =
                        forced.size() > 1 ? Confidence.AMBIGUOUS : typed ? Confidence.INFERRED : Confidence.EXTRACTED;
                Confidence confidence = Confidences.weaker(doubt, group.confidence());
                return new Resolution(forced, confidence, confidence, arguments, typeArguments);
            }
        }
        return new Resolution(List.of(), Confidence.AMBIGUOUS, Confidence.AMBIGUOUS, arguments, typeArguments);
    }

    /** If every overload returns the same type, that type is certain even where the overload is not. */
    private static boolean agreeOnResult(Callees group) {
        return !group.partial()
                && group.candidates().stream()
                                .map(each -> each.member().result())
                                .distinct()
                                .count()
                        == 1;
    }

    private Argument argument(Term written, boolean typed) {
        boolean named = written.isSpecial(JvmTerms.NAMED_ARGUMENT);
        boolean trailing = written.isSpecial(JvmTerms.TRAILING_LAMBDA);
        Term term = named || trailing ? written.operand(written.size() - 1) : written;
        Argument.Shape lambda = Lambdas.shape(term);
        Value value = typed && lambda == null ? outline(term) : Meaning.UNKNOWN;
        boolean guessed = value.confidence() != Confidence.EXTRACTED;
        return new Argument(named ? written.operand(0).name() : "", trailing, term, value.type(), guessed, lambda);
    }

    private Value outline(Term term) {
        return switch (term.op()) {
            case CALL, NEW -> outlines.get(term, () -> result(term, false));
            case EITHER ->
                outlines.get(
                        term,
                        () -> JvmEvaluator.either(
                                term.operands(0).stream().map(this::outline).toList()));
            default -> Lambdas.isLambda(term) ? Meaning.UNKNOWN : evaluator.value(term);
        };
    }

    /** What a call gives, with or without learning from the bodies of the lambdas among its arguments. */
    Value result(Term call, boolean throughLambdas) {
        Resolution resolution = resolve(call);
        Term receiver = receiverOf(call.operand(0));
        if (!resolution.best().isEmpty()) {
            boolean asksForClass =
                    resolution.arguments().isEmpty() && nameOf(call.operand(0)).equals("getClass");
            return asksForClass && receiver != null
                    ? classOf(evaluator.value(receiver), resolution)
                    : result(resolution, throughLambdas);
        }
        Value array = receiver == null ? Meaning.UNKNOWN : evaluator.value(receiver);
        return array.type() instanceof Type.Array && nameOf(call.operand(0)).equals("clone")
                ? array.then(array.type())
                : Value.of(libraryResult(call));
    }

    private Value classOf(Value receiver, Resolution getClass) {
        Value declared = result(getClass, false);
        return declared.type() instanceof Declared type
                ? declared.then(new Declared(
                        type.type(), List.of(new Wildcard(receiver.type().unwrapped(), false))))
                : declared;
    }

    Value result(Resolution resolution, boolean throughLambdas) {
        Candidate chosen = resolution.best().get(0).candidate();
        Value declared = evaluator.resultOf(chosen.member());
        Inference inference = new Inference(chosen.member().typeParameters(), resolution.typeArguments());
        Type result = chosen.owner().specialize(inference.open(declared.type()));
        if (!chosen.member().typeParameters().isEmpty() && Inference.isOpen(result)) {
            infer(inference, resolution, throughLambdas ? Integer.MAX_VALUE : -1);
            result = inference.resolve(result);
        }
        return new Value(result, Confidences.weaker(declared.confidence(), resolution.ofResult()), null);
    }

    /** What a call into a library gives, or passes to a lambda. */
    Type libraryResult(Term call) {
        Term callee = call.operand(0);
        Term receiver = receiverOf(callee);
        List<Type> given = new ArrayList<>();
        if (callee.op() == Op.GENERIC) {
            callee.operands(1).forEach(each -> given.add(typeNames.type(each)));
        }
        if (receiver != null) {
            given.addAll(LibraryHints.inheritedBy(evaluator.value(receiver).type()));
        }
        for (int i = 1; i < Math.min(call.size(), MAX_INFERRED_ARGUMENTS); i++) {
            Type argument = argument(call.operand(i), true).type();
            if (LibraryHints.mayComeBack(argument, nameOf(callee.op() == Op.GENERIC ? callee.operand(0) : callee))) {
                given.add(argument);
            }
        }
        return LibraryHints.from(given);
    }

    /** The type that a call wants at an argument, given the type that is wanted of the call itself. */
    Value wantedAt(Resolution resolution, int position, Supplier<Type> wantedOfCall) {
        Applicable best = resolution.best().get(0);
        Candidate chosen = best.candidate();
        Inference inference = new Inference(chosen.member().typeParameters(), resolution.typeArguments());
        Type wanted = chosen.owner().specialize(inference.open(best.parameters().get(position)));
        if (Inference.isOpen(wanted)) {
            infer(inference, resolution, position);
            if (Inference.isOpen(inference.resolve(wanted))) {
                inference.limited(
                        chosen.owner().specialize(inference.open(chosen.member().result())), wantedOfCall.get());
            }
        }
        return new Value(inference.resolve(wanted), resolution.confidence(), null);
    }

    /** Learns from every argument but the one at the limit, and from the lambdas in those before it. */
    private void infer(Inference inference, Resolution resolution, int limit) {
        Applicable best = resolution.best().get(0);
        Candidate chosen = best.candidate();
        Type receiver = chosen.member().receiver();
        if (receiver != null && chosen.extended() != null) {
            inference.given(inference.open(receiver), chosen.extended());
        }
        for (int i = 0; i < Math.min(resolution.arguments().size(), MAX_INFERRED_ARGUMENTS); i++) {
            Argument argument = resolution.arguments().get(i);
            Term term = argument.term();
            Type wanted =
                    chosen.owner().specialize(inference.open(best.parameters().get(i)));
            if (i == limit || !Inference.isOpen(wanted)) {
                continue;
            }
            if (term == null) {
                inference.given(wanted, argument.type());
            } else if (argument.lambda() != null) {
                evaluator.lambdas().constrain(inference, wanted, term, i < limit);
            } else {
                inference.given(wanted, (i < limit ? evaluator.value(term) : outline(term)).type());
            }
        }
    }
}
