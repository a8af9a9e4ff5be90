package dev.tandem.repograph.internal.language.jvm.facts;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Records the context of each lambda, since that decides the types of its parameters. In {@code list.sort(comparing(x ->
 * x.name()))} the lambda is an argument of {@code comparing}, and that call is in turn an argument of {@code sort}.
 */
public final class LambdaTargets {
    private static final int MAX_LEVELS = 4;

    /** Each lambda's entry is decoded with all the arguments of its call, which for many is quadratic. */
    private static final int MAX_ARGUMENTS = 255;

    private final FactsBuilder facts;
    private final IdentityHashMap<Expr, List<Waiting>> waiting = new IdentityHashMap<>();

    private record Waiting(int lambdaScope, int level) {}

    public LambdaTargets(FactsBuilder facts) {
        this.facts = facts;
    }

    /** Starts to follow the lambda whose scope is open. */
    public void follow(Expr lambda) {
        carry(lambda, new Waiting(facts.scope(), 0));
    }

    /** Gives the call back. */
    public Expr passed(List<Expr> arguments, Expr call) {
        for (Expr argument : arguments.size() <= MAX_ARGUMENTS ? arguments : List.<Expr>of()) {
            for (Waiting each : place(argument, JvmTerms.ARGUMENT_OF, call)) {
                if (each.level() + 1 < MAX_LEVELS) {
                    carry(call, new Waiting(each.lambdaScope(), each.level() + 1));
                }
            }
        }
        return call;
    }

    public void assigned(Expr value, Expr variable) {
        place(value, JvmTerms.ASSIGNED_TO, variable);
    }

    public void returned(Expr value, Expr lambda) {
        place(value, JvmTerms.RETURNED_BY, lambda);
    }

    /** One of the choices, each of which stands wherever the whole does. */
    public Expr either(List<Expr> choices) {
        return choices.isEmpty() ? Expr.UNKNOWN : within(choices, Expr.either(choices));
    }

    /** The parts stand wherever the whole does, as the branches of a conditional do. Gives the whole back. */
    public Expr within(List<Expr> parts, Expr whole) {
        for (Expr part : parts) {
            take(part).forEach(each -> carry(whole, each));
        }
        return whole;
    }

    private List<Waiting> place(Expr value, String form, Expr target) {
        List<Waiting> placed = take(value);
        for (Waiting each : placed) {
            facts.bindIn(each.lambdaScope(), EntryKind.SPECIAL, form, target);
        }
        return placed;
    }

    private List<Waiting> take(Expr value) {
        List<Waiting> taken = waiting.isEmpty() ? null : waiting.remove(value);
        return taken == null ? List.of() : taken;
    }

    private void carry(Expr value, Waiting lambda) {
        if (!value.isUnknown()) {
            waiting.computeIfAbsent(value, key -> new ArrayList<>(1)).add(lambda);
        }
    }
}
