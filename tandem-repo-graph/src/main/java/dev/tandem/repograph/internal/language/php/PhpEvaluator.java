package dev.tandem.repograph.internal.language.php;

import static dev.tandem.repograph.internal.language.script.Value.Blank.UNKNOWN;
import static dev.tandem.repograph.internal.language.script.Value.Foreign.OUTSIDE;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.script.Evaluator;
import dev.tandem.repograph.internal.language.script.QualifiedNames;
import dev.tandem.repograph.internal.language.script.Value;
import dev.tandem.repograph.internal.language.script.Value.Namespace;
import dev.tandem.repograph.internal.language.script.Value.Symbol;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.List;

/** PHP's rules for namespaces and members. Names have been made full ones already, by {@link PhpNames}. */
final class PhpEvaluator extends Evaluator {
    static final String CONSTRUCTOR = "__construct";

    private final QualifiedNames names;

    PhpEvaluator(QualifiedNames names) {
        this.names = names;
    }

    @Override
    protected Value name(Term term) {
        return UNKNOWN;
    }

    @Override
    protected Value module(Term term) {
        return new Namespace(term.name(), term.file());
    }

    @Override
    protected Value ownMember(Scope type, String name, boolean ofType) {
        boolean property = name.startsWith("$");
        return definitions(type, property ? name.substring(1) : name).stream()
                .filter(member -> member.is(SymbolKind.FIELD) == property)
                .findFirst()
                .<Value>map(Symbol::new)
                .orElse(UNKNOWN);
    }

    @Override
    protected Value otherMember(Value receiver, String name) {
        if (!(receiver instanceof Namespace namespace)) {
            return OUTSIDE;
        }
        Value found = names.choose(names.find(namespace.name(), name), namespace.seenFrom());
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
