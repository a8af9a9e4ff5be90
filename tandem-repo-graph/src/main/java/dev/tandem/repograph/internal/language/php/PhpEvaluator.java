package dev.tandem.repograph.internal.language.php;

import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.UNKNOWN;
import static dev.tandem.repograph.internal.language.script.ScriptValue.Foreign.OUTSIDE;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.script.FullNames;
import dev.tandem.repograph.internal.language.script.ScriptEvaluator;
import dev.tandem.repograph.internal.language.script.ScriptValue;
import dev.tandem.repograph.internal.language.script.ScriptValue.Namespace;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.List;

/** PHP's rules for namespaces and members. Names have been made full ones already, by {@link PhpNames}. */
final class PhpEvaluator extends ScriptEvaluator {
    static final String CONSTRUCTOR = "__construct";

    private final FullNames names;

    PhpEvaluator(FullNames names) {
        this.names = names;
    }

    @Override
    protected ScriptValue name(Term term) {
        return UNKNOWN;
    }

    @Override
    protected ScriptValue module(Term term) {
        return new Namespace(term.name(), term.file());
    }

    @Override
    protected ScriptValue ownMember(Scope type, String name, boolean ofType) {
        boolean property = name.startsWith("$");
        return definitions(type, property ? name.substring(1) : name).stream()
                .filter(member -> member.is(SymbolKind.FIELD) == property)
                .findFirst()
                .<ScriptValue>map(Symbol::new)
                .orElse(UNKNOWN);
    }

    @Override
    protected ScriptValue otherMember(ScriptValue receiver, String name) {
        if (!(receiver instanceof Namespace namespace)) {
            return OUTSIDE;
        }
        ScriptValue found = names.choose(names.find(namespace.name(), name), namespace.seenFrom());
        if (found == UNKNOWN) {
            // A function or constant, unlike a class, is also looked for in the global namespace.
            List<Scope> global = names.find("", name);
            boolean fallsBack = !global.isEmpty() && global.get(0).kind() != ScopeKind.TYPE;
            return fallsBack ? names.choose(global, namespace.seenFrom()) : OUTSIDE;
        }
        return found;
    }

    @Override
    protected String constructorName() {
        return CONSTRUCTOR;
    }
}
