package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps the variables of one file. Most are locals, which are never stored. One is stored in its scope only if a
 * function above its declaration has used it, or if it gets its values from later assignments.
 */
final class Variables {
    /** Where the values that are assigned to a name go. */
    private record Slot(int scope, EntryKind kind, String name) {}

    private final FactsBuilder facts;
    /** For each name, the latest scope in which it was used with no local to explain it. */
    private final Map<String, Integer> lastFreeUse = new HashMap<>();

    private final Map<String, Slot> awaitingValue = new HashMap<>();
    private final Map<String, Integer> definitions = new HashMap<>();

    Variables(FactsBuilder facts) {
        this.facts = facts;
    }

    Expr use(String name) {
        Expr value = facts.name(name);
        if (!value.isLocal()) {
            lastFreeUse.merge(name, facts.scope(), Math::max);
        }
        return value;
    }

    void declareLocal(String name, Expr value) {
        // Scopes are numbered as they open, so a later one lies inside the current one.
        if (lastFreeUse.getOrDefault(name, -1) > facts.scope()) {
            facts.bindIn(facts.scope(), EntryKind.VARIABLE, name, value);
        }
        facts.local(name, value);
    }

    void declareEmpty(String name) {
        facts.bind(EntryKind.VARIABLE, name, ScriptTerms.nothing());
        awaitingValue.put(name, new Slot(facts.scope(), EntryKind.VARIABLE, name));
    }

    /** Notes the definition that is open, so that later assignments can add members to it or, if it is empty, values. */
    void noteDefinition(String name, boolean empty) {
        definitions.put(name, facts.scope());
        if (empty) {
            awaitingValue.put(name, new Slot(facts.scope(), EntryKind.RESULT, ""));
        } else {
            awaitingValue.remove(name);
        }
    }

    /** Makes a definition that is about to be added hide a local of its name. */
    void hideLocal(String name) {
        if (facts.name(name).isLocal()) {
            facts.local(name, facts.freeName(name));
        }
    }

    void assign(String name, Expr value) {
        Slot slot = awaitingValue.get(name);
        if (slot != null && !facts.name(name).isLocal()) {
            facts.bindIn(slot.scope(), slot.kind(), slot.name(), value);
        }
    }

    /** The scope of the definition that the name means here. */
    Optional<Integer> definition(String name) {
        return facts.name(name).isLocal() ? Optional.empty() : Optional.ofNullable(definitions.get(name));
    }
}
