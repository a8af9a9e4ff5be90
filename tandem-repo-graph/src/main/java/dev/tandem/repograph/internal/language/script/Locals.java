package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.Expr;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The variables of the function that is being read, in a language where they outlive the block that assigns them. An
 * assignment that may be skipped adds a choice; once its block is left, the earlier value is a choice again.
 */
public final class Locals {
    private final FactsBuilder facts;
    /** For each open branch, what the variables that it assigns held before it. */
    private Deque<Map<String, Expr>> branches = new ArrayDeque<>();

    public Locals(FactsBuilder facts) {
        this.facts = facts;
    }

    public void assign(String name, Expr value) {
        Map<String, Expr> before = branches.peek();
        if (before != null) {
            before.putIfAbsent(name, facts.name(name));
        }
        facts.local(name, value);
    }

    /** Reads the body of a function or class, which has variables of its own, and gives its value. */
    public Expr isolated(Supplier<Expr> reader) {
        Deque<Map<String, Expr>> outer = branches;
        branches = new ArrayDeque<>();
        Expr value = reader.get();
        branches = outer;
        return value;
    }

    /** Reads code that may not run, and gives its value. */
    public Expr branch(Supplier<Expr> reader) {
        Map<String, Expr> before = new LinkedHashMap<>();
        branches.push(before);
        Expr value = reader.get();
        branches.pop();
        before.forEach((name, earlier) -> {
            Map<String, Expr> outer = branches.peek();
            if (outer != null) {
                outer.putIfAbsent(name, earlier);
            }
            if (earlier.isLocal()) {
                facts.local(name, ScriptTerms.either(facts.name(name), earlier));
            }
        });
        return value;
    }
}
