package dev.tandem.repograph.internal.language.jvm.types;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.jvm.types.Type.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among overloads as the Java Language Specification does (15.12.2): first without boxing, then with it, then
 * with variable arity; and of those that apply, the most specific. Where a type cannot be seen, an overload may apply,
 * and the choice is proved only if it would be the same either way.
 */
public final class Overloads {
    private static final List<Phase> PHASES = List.of(Phase.values());
    private static final Comparator<Applicable> SUREST_FIRST =
            Comparator.comparingInt(Applicable::doubts).thenComparing(Applicable::phase);

    /** The first round in which a candidate applies. */
    public enum Phase {
        STRICT,
        BOXING,
        SPREAD
    }

    /** The one choice, or the equally good ones; none if nothing applies. */
    public record Choice(List<Applicable> best, Confidence confidence) {
        public static final Choice NONE = new Choice(List.of(), Confidence.AMBIGUOUS);
    }

    /**
     * A candidate that may take the arguments.
     *
     * @param parameters the declared type for each argument
     * @param doubts how many arguments only may fit
     */
    public record Applicable(Candidate candidate, Phase phase, List<Type> parameters, int doubts) {}

    private Overloads() {}

    public static Choice choose(List<Candidate> candidates, List<Argument> arguments) {
        List<Applicable> possible = new ArrayList<>();
        Phase decisive = Phase.SPREAD;
        for (Candidate candidate : candidates) {
            Applicable applicable = applicable(candidate, arguments);
            if (applicable != null) {
                possible.add(applicable);
                if (applicable.doubts == 0 && applicable.phase.compareTo(decisive) < 0) {
                    decisive = applicable.phase;
                }
            }
        }
        Phase last = decisive;
        possible.removeIf(each -> each.phase.compareTo(last) > 0);
        if (possible.size() <= 1) {
            return possible.isEmpty() ? Choice.NONE : new Choice(possible, Confidence.EXTRACTED);
        }

        Applicable surest = possible.stream().min(SUREST_FIRST).orElseThrow();
        List<Applicable> equals = possible.stream()
                .filter(each -> SUREST_FIRST.compare(each, surest) == 0)
                .toList();
        List<Applicable> best = equals.stream()
                .filter(each -> equals.stream().noneMatch(other -> beats(other, each, arguments)))
                .toList();
        if (best.size() != 1) {
            return new Choice(best.isEmpty() ? equals : best, Confidence.AMBIGUOUS);
        }
        Applicable winner = best.get(0);
        boolean proved = winner.doubts == 0 && possible.stream().noneMatch(other -> mayBeat(other, winner, arguments));
        return new Choice(best, proved ? Confidence.EXTRACTED : Confidence.INFERRED);
    }

    /** The candidate with its parameters matched to the arguments, whether or not they fit. */
    public static @Nullable Applicable force(Candidate candidate, List<Argument> arguments) {
        List<Type> parameters = candidate.parametersFor(arguments, true);
        return parameters == null ? null : new Applicable(candidate, Phase.SPREAD, parameters, arguments.size());
    }

    private static @Nullable Applicable applicable(Candidate candidate, List<Argument> arguments) {
        Fit receiver = receiverFit(candidate);
        if (receiver == Fit.NO) {
            return null;
        }
        for (Phase phase : PHASES) {
            List<Type> parameters = candidate.parametersFor(arguments, phase == Phase.SPREAD);
            int doubts = receiver == Fit.MAYBE ? 1 : 0;
            for (int i = 0; parameters != null && i < arguments.size(); i++) {
                Fit fit = fit(arguments.get(i), candidate, parameters.get(i), phase != Phase.STRICT);
                doubts += fit == Fit.MAYBE ? 1 : 0;
                parameters = fit == Fit.NO ? null : parameters;
            }
            if (parameters != null) {
                return new Applicable(candidate, phase, parameters, doubts);
            }
        }
        return null;
    }

    /** Whether the value that an extension is used on suits it. */
    public static Fit receiverFit(Candidate candidate) {
        Type wanted = candidate.member().receiver();
        Type extended = candidate.extended();
        return wanted == null || extended == null ? Fit.YES : Subtyping.fit(extended, candidate.erased(wanted), true);
    }

    private static Fit fit(Argument argument, Candidate candidate, Type declared, boolean boxing) {
        Type wanted = candidate.erased(declared);
        Argument.Shape lambda = argument.lambda();
        if (lambda == null) {
            return Subtyping.fit(argument.type(), wanted, boxing);
        }
        Type.Function function = Subtyping.function(wanted);
        if (function == null) {
            boolean unseen = wanted instanceof Type.Unknown
                    || PlatformClasses.isObject(wanted)
                    || Subtyping.classesOf(wanted).stream()
                            .anyMatch(each -> each.type().isOpaque());
            return unseen ? Fit.MAYBE : Fit.NO;
        }
        int arity = function.parameters().size();
        return Fit.of(arity >= lambda.minArity()
                && arity <= lambda.maxArity()
                && (function.result() == Primitive.VOID ? lambda.mayGiveNothing() : lambda.mayGiveValue()));
    }

    /** Whether a doubtful overload would be chosen over a sure one if it did apply. The code is taken to compile. */
    private static boolean mayBeat(Applicable doubtful, Applicable sure, List<Argument> arguments) {
        if (doubtful.doubts == 0 || doubtful.phase != sure.phase) {
            return doubtful.doubts > 0;
        }
        boolean exact = true;
        for (int i = 0; i < arguments.size(); i++) {
            Type wanted = sure.candidate.erased(sure.parameters.get(i));
            if (Subtyping.fit(doubtful.candidate.erased(doubtful.parameters.get(i)), wanted, false) == Fit.NO) {
                return false;
            }
            exact &= isSubtype(wanted, arguments.get(i).type());
        }
        return !exact || doubtful.candidate.extended() != null;
    }

    private static boolean beats(Applicable a, Applicable b, List<Argument> arguments) {
        if (!isAsSpecific(a, b, arguments)) {
            return false;
        }
        // Kotlin prefers the overload that fills in fewer defaults.
        return !isAsSpecific(b, a, arguments)
                || a.candidate.member().parameters().size()
                        < b.candidate.member().parameters().size();
    }

    private static boolean isAsSpecific(Applicable a, Applicable b, List<Argument> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            Type narrow = a.candidate.erased(a.parameters.get(i));
            Type wide = b.candidate.erased(b.parameters.get(i));
            if (!isSubtype(narrow, wide) && (arguments.get(i).lambda() == null || !givesMore(narrow, wide))) {
                return false;
            }
        }
        Type narrow = a.candidate.member().receiver();
        Type wide = b.candidate.member().receiver();
        if (narrow == null && wide == null && a.phase == Phase.SPREAD && b.phase == Phase.SPREAD) {
            narrow = lastParameter(a);
            wide = lastParameter(b);
        }
        return narrow == null || wide == null || isSubtype(a.candidate.erased(narrow), b.candidate.erased(wide));
    }

    private static @Nullable Type lastParameter(Applicable applicable) {
        List<Member.Parameter> parameters = applicable.candidate.member().parameters();
        return !parameters.isEmpty() && parameters.get(parameters.size() - 1).type() instanceof Type.Array rest
                ? rest.element()
                : null;
    }

    private static boolean isSubtype(Type narrow, Type wide) {
        return Subtyping.fit(narrow.unwrapped(), wide, false) == Fit.YES;
    }

    /** For a lambda that suits both, an interface with a result is more specific than one without. */
    private static boolean givesMore(Type narrow, Type wide) {
        Type.Function with = Subtyping.function(narrow);
        Type.Function without = Subtyping.function(wide);
        return with != null && without != null && with.result() != Primitive.VOID && without.result() == Primitive.VOID;
    }
}
