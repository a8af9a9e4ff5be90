package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.jvm.Meaning.Named;
import dev.tandem.repograph.internal.language.jvm.Meaning.Value;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.types.Member;
import dev.tandem.repograph.internal.language.jvm.types.Overriding;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.resolve.Confidences;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.LinkCollector.Site;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Leads one file's calls, references, supertypes and overriding methods to definitions. */
final class UseLinks {

    private final Uses uses;
    private final ClassFinder classes;
    private final Injection injection;
    private final JvmEvaluator evaluator;
    private final LinkCollector links;
    private final Map<Integer, Confidence> certainties = new HashMap<>();

    UseLinks(Uses uses, TypeNames typeNames, Injection injection, LinkCollector links) {
        this.links = links;
        this.uses = uses;
        this.classes = typeNames.classes();
        this.injection = injection;
        this.evaluator = new JvmEvaluator(typeNames);
    }

    void find() {
        uses.all().forEach(this::resolve);
        for (Scope scope : uses.scopes()) {
            if (scope.kind() == ScopeKind.TYPE) {
                inheritance(classes.of(scope));
            }
        }
    }

    private void resolve(Use use) {
        Term term = use.term();
        if (use.relation() == Relation.EXTENDS) {
            supertype(use);
        } else if (term.op() == Op.CALL || term.op() == Op.NEW) {
            Resolution resolution = evaluator.calls().resolve(term);
            call(use, resolution);
            injected(use, resolution);
            if (term.op() == Op.CALL && resolution.best().isEmpty()) {
                inheritedFromLibrary(use, term.operand(0));
            }
        } else if (term.isSpecial(JvmTerms.OPERATOR)) {
            call(use, evaluator.calls().operator(term.operand(0)));
        } else if (Lambdas.isLambda(term)) {
            Resolution resolution = evaluator.lambdas().reference(term.scope());
            call(use, resolution);
            Term referent = Lambdas.referent(term.scope());
            if (referent != null && resolution.best().isEmpty()) {
                inheritedFromLibrary(use, referent);
            }
        } else {
            Meaning meaning = evaluator.meaning(term);
            if (meaning instanceof Value value) {
                // Scala calls a method that has no parameters by its bare name.
                boolean calls = value.definition() != null
                        && value.definition().kind() == ScopeKind.FUNCTION
                        && classes.dialect(uses.file()) == JvmDialect.SCALA;
                add(
                        calls ? new Site(Relation.CALLS, use.scope(), use.line()) : Site.of(use),
                        value.definition(),
                        value.confidence());
            } else if (meaning instanceof Named named) {
                add(Site.of(use), named.definition(), Confidence.EXTRACTED);
            }
        }
    }

    private void supertype(Use use) {
        Scope named =
                use.scope().kind() == ScopeKind.TYPE ? classes.of(use.scope()).superclassNamedBy(use.term()) : null;
        add(Site.of(use), named, Confidence.EXTRACTED);
    }

    private void call(Use use, Resolution resolution) {
        List<Scope> targets = resolution.best().stream()
                .flatMap(each -> Stream.ofNullable(each.candidate().member().definition()))
                // An anonymous class extends its interface, and calls nothing of it.
                .filter(target -> !(use.term().op() == Op.NEW
                        && (target.is(SymbolKind.INTERFACE) || target.is(SymbolKind.TRAIT))))
                .distinct()
                .toList();
        String written = use.term().op() == Op.CALL ? Calls.nameOf(use.term().operand(0)) : "";
        Term referent =
                Lambdas.isLambda(use.term()) ? Lambdas.referent(use.term().scope()) : null;
        String name = referent == null ? written : Calls.nameOf(referent);
        // The link of a generated accessor leads to the field, and keeps the accessor's name.
        LinkCollector.choose(
                targets,
                resolution.confidence(),
                (target, sure) -> add(Site.of(use), target.kind() == ScopeKind.VALUE ? name : "", target, sure));
    }

    private void injected(Use use, Resolution resolution) {
        Term callee = use.term().operand(0);
        Term receiver = use.term().op() == Op.CALL ? Calls.receiverOf(callee) : null;
        if (receiver == null || resolution.best().size() != 1) {
            return;
        }
        Value field = evaluator.value(receiver);
        Member method = resolution.best().get(0).candidate().member();
        if (field.definition() != null && method.definition() != null) {
            List<Scope> targets = injection.implementations(
                    field.definition(), field.type(), method.definition().name(), method);
            LinkCollector.choose(targets, Confidence.INFERRED, (target, sure) -> add(Site.of(use), target, sure));
        }
    }

    /** An interface that fills in a library's generic one, as a Spring Data repository does, stands for the methods that it inherits. */
    private void inheritedFromLibrary(Use use, Term callee) {
        Term receiver = Calls.receiverOf(callee);
        Type type =
                receiver == null ? Type.unknown() : evaluator.value(receiver).type();
        if (type instanceof Type.Declared declared
                && declared.type() instanceof SourceClass source
                && source.isInterface()
                && source.ancestors().values().stream()
                        .anyMatch(each ->
                                each.type().isForeign() && !each.arguments().isEmpty())) {
            links.add(Site.of(use), Calls.nameOf(callee), List.of(source.scope()), Confidence.INFERRED);
        }
    }

    private void inheritance(SourceClass type) {
        if (type.ancestors().values().stream()
                .skip(1)
                .allMatch(each -> each.type().definition() == null)) {
            return;
        }
        for (Scope member : type.scope().children()) {
            if (!member.isDefinition() || member.has(Flags.STATIC | Flags.PRIVATE | Flags.CONSTRUCTOR)) {
                continue;
            }
            List<Member> overridden = List.of();
            if (member.kind() == ScopeKind.FUNCTION) {
                overridden = Overriding.overridden(type, member.name(), type.member(member));
            } else if (member.kind() == ScopeKind.VALUE && type.hasProperties()) {
                overridden = type.supertypes().stream()
                        .flatMap(supertype -> supertype.type().fields(member.name()).stream())
                        .filter(each -> each.owner().hasProperties())
                        .toList();
            }
            for (Member each : overridden) {
                if (Members.isAccessible(each, member) && !member.equals(each.definition())) {
                    add(Site.of(Relation.EXTENDS, member), each.definition(), Confidence.EXTRACTED);
                }
            }
        }
    }

    private void add(Site site, @Nullable Scope target, Confidence confidence) {
        add(site, "", target, confidence);
    }

    private void add(Site site, String name, @Nullable Scope target, Confidence confidence) {
        if (target == null || !target.isDefinition()) {
            return;
        }
        Confidence ofCopy = certainties.computeIfAbsent(target.file(), file -> classes.certainty(target, uses.file()));
        links.add(site, name, List.of(target), Confidences.weaker(confidence, ofCopy));
    }
}
