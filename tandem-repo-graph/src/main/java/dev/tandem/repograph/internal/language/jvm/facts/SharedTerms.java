package dev.tandem.repograph.internal.language.jvm.facts;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.HashMap;
import java.util.Map;

/** Makes the terms for plain names and literals, so that one that repeats within a scope is stored and listed once. */
public final class SharedTerms {
    private final FactsBuilder facts;
    private final Map<String, Expr> builtins = new HashMap<>();
    private final Map<Integer, Map<String, Expr>> typesByScope = new HashMap<>();
    private final Map<Integer, Map<String, Expr>> valuesByScope = new HashMap<>();

    public SharedTerms(FactsBuilder facts) {
        this.facts = facts;
    }

    public Expr builtin(String name) {
        return builtins.computeIfAbsent(name, Expr::builtin);
    }

    /** A form that picks something out of a value by its position. */
    public Expr positional(String form, Expr value, int position) {
        return Expr.special(form, value, builtin(Integer.toString(position)));
    }

    /** Records a bean's name in a scope, unless it is empty. */
    public void beanName(int scope, String name) {
        if (!name.isEmpty()) {
            facts.bindIn(scope, EntryKind.SPECIAL, JvmTerms.BEAN_NAME, builtin(name));
        }
    }

    public Expr type(Node name, String text) {
        return here(typesByScope).computeIfAbsent(text, key -> facts.refer(name, facts.typeName(text)));
    }

    public Expr value(Node name, String text) {
        Expr value = facts.name(text);
        return value.isLocal() ? value : here(valuesByScope).computeIfAbsent(text, key -> facts.refer(name, value));
    }

    private Map<String, Expr> here(Map<Integer, Map<String, Expr>> byScope) {
        return byScope.computeIfAbsent(facts.scope(), scope -> new HashMap<>());
    }
}
