package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.LinkCollector.Site;
import dev.tandem.repograph.internal.language.script.ScriptValue.Instance;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import dev.tandem.repograph.internal.language.uses.Use;
import dev.tandem.repograph.internal.language.uses.Uses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Finds the links of one file's uses, and of its methods to those that they override. */
final class FileLinks {
    private final ScriptEvaluator evaluator;
    private final Function<String, Optional<UseTarget>> guesser;
    private final Map<String, Optional<UseTarget>> guesses = new HashMap<>();
    private final LinkCollector links;

    FileLinks(LinkCollector links, ScriptEvaluator evaluator, Function<String, Optional<UseTarget>> guesser) {
        this.links = links;
        this.evaluator = evaluator;
        this.guesser = guesser;
    }

    void find(Uses uses) {
        for (Use use : uses.all()) {
            if (use.relation() == Relation.CALLS) {
                call(use);
            } else {
                Term named = withoutTypeArguments(use.term());
                UseTarget.of(evaluator.evaluate(named)).ifPresent(target -> add(use.relation(), use, named, target));
            }
        }
        uses.scopes().forEach(this::override);
    }

    private void call(Use use) {
        Term callee = withoutTypeArguments(use.term().operand(0));
        ScriptValue called = evaluator.callee(evaluator.evaluate(callee));
        Optional<UseTarget> found = UseTarget.of(called);
        if (found.isEmpty() && use.term().op() == Op.CALL && callee.op() == Op.MEMBER && ScriptValues.isOpen(called)) {
            found = guesses.computeIfAbsent(callee.name(), guesser);
        }
        found.ifPresent(target -> LinkCollector.choose(
                target.definitions(),
                target.confidence(),
                (definition, sure) -> call(use, callee, new UseTarget(List.of(definition), sure))));
        UseTarget.of(evaluator.callOperator(called))
                .ifPresent(target -> links.add(Site.of(use), "", target.definitions(), target.confidence()));
    }

    /** A call of a type calls its constructor if it declares one, and then refers to the type. */
    private void call(Use use, Term callee, UseTarget target) {
        Scope definition = target.definitions().get(0);
        Optional<UseTarget> constructor = definition.kind() == ScopeKind.TYPE
                ? UseTarget.of(evaluator.ownConstructor(definition))
                : Optional.empty();
        if (constructor.isPresent()) {
            add(Relation.REFERENCES, use, callee, target);
        }
        add(Relation.CALLS, use, callee, constructor.orElse(target).atMost(target.confidence()));
    }

    private void override(Scope method) {
        Scope type = method.parent();
        if (type == null || !type.isDefinition() || !method.is(SymbolKind.METHOD) || method.has(Flags.CONSTRUCTOR)) {
            return;
        }
        if (type.kind() != ScopeKind.FUNCTION && !method.has(Flags.UNBOUND)) {
            ScriptValue receiver = method.has(Flags.STATIC) ? new Symbol(type) : new Instance(type);
            UseTarget.of(evaluator.inherited(receiver, method.name()))
                    .filter(target -> !target.definitions().get(0).has(Flags.PRIVATE))
                    .ifPresent(target -> links.add(
                            Site.of(Relation.EXTENDS, method),
                            method.name(),
                            target.definitions(),
                            target.confidence()));
        }
    }

    private static Term withoutTypeArguments(Term term) {
        return term.op() == Op.GENERIC ? term.operand(0) : term;
    }

    private void add(Relation relation, Use use, Term named, UseTarget target) {
        boolean spelled = named.op() == Op.NAME || named.op() == Op.TYPE_NAME || named.op() == Op.MEMBER;
        links.add(
                new Site(relation, use.scope(), use.line()),
                spelled ? named.name() : "",
                target.definitions(),
                target.confidence());
    }
}
