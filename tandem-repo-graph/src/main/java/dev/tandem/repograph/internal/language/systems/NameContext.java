package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import java.util.List;

/** What kind of definition a name is expected to mean. A type, a field and a function can share a name. */
public enum NameContext {
    /** What stands before a dot or {@code ::}. */
    QUALIFIER,
    TYPE,
    VALUE,
    CALLABLE;

    /** The definitions that fit best. Only a type will do for a type. */
    public List<Scope> select(List<Scope> definitions) {
        if (definitions.size() < 2 && this != TYPE) {
            return definitions;
        }
        List<Scope> best = definitions.stream().filter(this::prefers).toList();
        return best.isEmpty() && this != TYPE ? definitions : best;
    }

    public boolean prefers(Scope definition) {
        return switch (this) {
            case QUALIFIER -> definition.kind() != ScopeKind.FUNCTION;
            case TYPE -> isTypeLike(definition);
            case VALUE -> !isTypeLike(definition);
            case CALLABLE -> definition.kind() == ScopeKind.FUNCTION;
        };
    }

    private static boolean isTypeLike(Scope definition) {
        return definition.kind() == ScopeKind.TYPE
                || definition.kind() == ScopeKind.NAMESPACE
                || definition.is(SymbolKind.TYPE_ALIAS);
    }
}
