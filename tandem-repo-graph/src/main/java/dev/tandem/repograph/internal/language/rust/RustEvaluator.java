package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.systems.NameContext;
import dev.tandem.repograph.internal.language.systems.StaticType;
import dev.tandem.repograph.internal.language.systems.StaticValue;
import dev.tandem.repograph.internal.language.systems.StaticValue.External;
import dev.tandem.repograph.internal.language.systems.StaticValue.Module;
import dev.tandem.repograph.internal.language.systems.StaticValue.Symbols;
import dev.tandem.repograph.internal.language.systems.SystemsEvaluator;
import dev.tandem.repograph.internal.language.systems.Unknown;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Rust's rules for members: fields, variants, impls, traits and {@code Deref}. */
final class RustEvaluator extends SystemsEvaluator {
    private static final int MAX_IMPLS = 500;
    private static final int MAX_FILES = 200;

    private final ModuleTree modules;
    private final RustMacros macros;
    private final RustNames names;
    private final Memo.Table<Scope, List<Scope>> implsOfType = memo.table(List.of());
    private final Memo.Table<Scope, List<Scope>> boundsOfTrait = memo.table(List.of());
    private final Memo.Table<String, List<Scope>> blanketMethods = memo.table(List.of());

    RustEvaluator(RustResolver resolver, int file, LinkCollector links) {
        super(resolver, file, links);
        modules = resolver.modules;
        names = new RustNames(this, project, modules, resolver.crates);
        macros = new RustMacros(this, modules);
    }

    /** Each import leads to the file that defines what it names, or else to that of the last module on its path. */
    void linkImports() {
        List<Import> imports = project.sources().facts(file).imports();
        List<Entry> paths = project.uses(file).fileScope().entries(RustTerms.IMPORT);
        for (int i = 0; i < imports.size(); i++) {
            Term path = paths.get(i).term();
            StaticValue target = imported(path);
            while (target.isUnknown() && path.op() == Op.MEMBER) {
                path = path.operand(0);
                target = imported(path);
            }
            if (target instanceof Module found && found.scope().file() != file) {
                links.addImport(imports.get(i), List.of(found.scope().file()), found.confidence());
            }
        }
    }

    private StaticValue imported(Term path) {
        StaticValue meaning = meaning(path, NameContext.VALUE);
        if (meaning instanceof Symbols symbols) {
            return symbols.first().is(SymbolKind.MODULE)
                    ? valueOf(symbols)
                    : new Module(symbols.first(), symbols.confidence());
        }
        return meaning instanceof Module ? meaning : Unknown.VALUE;
    }

    /** All definitions of the name; or, if a great many files have one, those of these two files. */
    Stream<Scope> definitionsNamed(String name, int one, int other) {
        return project.isCommon(name, MAX_FILES)
                ? Stream.of(one, other).distinct().flatMap(each -> project.uses(each).definitionsNamed(name).stream())
                : project.definitionsNamed(name).stream();
    }

    @Override
    protected StaticValue lookUp(Scope scope, String name, NameContext want) {
        return names.lookUp(scope, name, want);
    }

    @Override
    public StaticValue valueOf(StaticValue value) {
        if (value instanceof Symbols symbols && symbols.first().is(SymbolKind.MODULE)) {
            return symbols.definitions().stream()
                    .flatMap(declaration -> modules.body(declaration).stream())
                    .findFirst()
                    .<StaticValue>map(body -> new Module(body, symbols.confidence()))
                    .orElse(Unknown.VALUE);
        }
        return super.valueOf(value);
    }

    @Override
    protected StaticValue member(StaticValue owner, Term term, NameContext want) {
        String name = term.name();
        if (owner instanceof Module module) {
            return names.inModule(module.scope(), name, want).atMost(module.confidence());
        }
        if (!(owner instanceof StaticType type) || type.declarations().isEmpty()) {
            return super.member(owner, term, want);
        }
        if (!name.isEmpty() && Character.isDigit(name.charAt(0))) {
            return tupleField(type.declarations().get(0), name, type);
        }
        return inherited(type, name, want)
                .or(() -> want == NameContext.CALLABLE ? fromBlanketImpl(type, name) : Unknown.VALUE)
                .or(() -> RustLibrary.RETURN_SELF.contains(name)
                        ? StaticType.foreign(BuiltinTypes.FUNCTION, List.of(type))
                        : super.member(Unknown.VALUE, term, want));
    }

    /** From a trait with an {@code impl<T: Bound> Trait for T} beside it. The trait may not be in scope, though. */
    private StaticValue fromBlanketImpl(StaticType type, String name) {
        Set<Scope> implemented = new HashSet<>();
        ancestry(type).forEach(ancestor -> implemented.addAll(ancestor.declarations()));
        List<Scope> candidates = blanketMethods.get(
                name,
                () -> definitionsNamed(name, file, file)
                        .limit(MAX_IMPLS)
                        .filter(method -> !blanketBounds(method).isEmpty())
                        .toList());
        List<Scope> applicable = candidates.stream()
                .filter(method -> implemented.containsAll(blanketBounds(method)))
                .toList();
        return Symbols.oneOf(applicable, null).atMost(Confidence.INFERRED).atMost(type.confidence());
    }

    private List<Scope> blanketBounds(Scope method) {
        Scope trait = Objects.requireNonNull(method.parent());
        if (!trait.is(SymbolKind.TRAIT)) {
            return List.of();
        }
        return boundsOfTrait.get(
                trait,
                () -> Objects.requireNonNull(trait.parent()).children().stream()
                        .filter(impl -> impl.is(SymbolKind.IMPL)
                                && impl.terms(EntryKind.SUPERTYPE).stream()
                                        .anyMatch(each -> each.lastName().equals(trait.name())))
                        .map(impl -> type(impl.terms(EntryKind.OWNER).get(0)))
                        .filter(owner -> owner instanceof StaticType parameter && parameter.slot() != null)
                        .findFirst()
                        .map(parameter -> ((StaticType) parameter).declarations())
                        .orElse(List.of()));
    }

    private StaticValue tupleField(Scope holder, String position, StaticValue whole) {
        StaticValue field = holder.term(position).map(this::value).orElse(Unknown.VALUE);
        return whole instanceof StaticType type ? within(type, field) : field;
    }

    /** A field cannot be called without parentheses around it, and an inherent method hides those of traits. */
    @Override
    protected List<Scope> declared(StaticType type, String name, NameContext want) {
        List<Scope> own = type.definitions(name);
        own.removeIf(member -> member.is(SymbolKind.FIELD) && want == NameContext.CALLABLE);
        if (!own.isEmpty()) {
            return want.select(own);
        }
        List<Scope> inherent = new ArrayList<>();
        List<Scope> ofTraits = new ArrayList<>();
        for (Scope impl : impls(type)) {
            List<Scope> members = impl.definitions(name);
            if (!members.isEmpty()) {
                (impl.terms(EntryKind.SUPERTYPE).isEmpty() ? inherent : ofTraits).addAll(members);
            }
        }
        return want.select(inherent.isEmpty() ? ofTraits : inherent);
    }

    private List<Scope> impls(StaticType type) {
        if (type.declarations().isEmpty()) {
            return List.of();
        }
        Scope declaration = type.declarations().get(0);
        return implsOfType.get(
                declaration,
                () -> definitionsNamed(declaration.name(), declaration.file(), file)
                        .filter(each -> each.is(SymbolKind.IMPL))
                        .limit(MAX_IMPLS)
                        .filter(impl -> type(impl.terms(EntryKind.OWNER).get(0)) instanceof StaticType self
                                && self.slot() == null
                                && self.declarations().contains(declaration))
                        .toList());
    }

    @Override
    protected List<Term> supertypes(StaticType type) {
        List<Term> supertypes = super.supertypes(type);
        for (Scope impl : impls(type)) {
            for (Term trait : impl.terms(EntryKind.SUPERTYPE)) {
                if (trait.lastName().equals("Deref")) {
                    impl.definitions("Target").forEach(target -> supertypes.addAll(target.terms(EntryKind.RESULT)));
                } else {
                    supertypes.add(trait);
                }
            }
        }
        return supertypes;
    }

    @Override
    protected StaticValue element(StaticType type) {
        if (type.isForeign()) {
            return RustLibrary.element(type);
        }
        return valueOf(inherited(type, "Item", NameContext.TYPE));
    }

    /** Calling a variant, or {@code Self}, makes a value of that type. */
    @Override
    protected StaticValue resultOfCalling(StaticType type) {
        return type.isForeign() || type.slot() != null ? super.resultOfCalling(type) : type;
    }

    @Override
    protected Relation relationOfCall(Scope target) {
        return target.kind() == ScopeKind.FUNCTION ? Relation.CALLS : Relation.REFERENCES;
    }

    @Override
    protected StaticValue special(Term term, NameContext want) {
        if (term.op() == Op.MODULE) {
            return names.crate(term.file(), term.name()).or(() -> External.named(term.name()));
        }
        if (term.isSpecial(RustTerms.MACRO)) {
            return macros.named(term.operand(0));
        }
        if (term.isSpecial(RustTerms.OPERATOR)) {
            return operator(value(term.operand(0)), term.operand(1).name());
        }
        if (term.isSpecial(RustTerms.FIELD)) {
            return field(term);
        }
        if (term.op() != Op.SPECIAL || !(value(term.operand(0)) instanceof StaticType type) || !type.isForeign()) {
            return Unknown.VALUE;
        }
        StaticValue part = switch (term.name()) {
            case RustTerms.PAYLOAD -> RustLibrary.content(type);
            case RustTerms.ERROR -> type.argument(1);
            default -> type.lastArgument();
        };
        return part.atMost(type.confidence());
    }

    /** An inherent method of that name is no operator. */
    private StaticValue operator(StaticValue operand, String method) {
        if (!(operand instanceof StaticType type)) {
            return Unknown.VALUE;
        }
        List<Scope> found = impls(type).stream()
                .filter(impl -> impl.binds(EntryKind.SUPERTYPE))
                .flatMap(impl -> impl.definitions(method).stream())
                .toList();
        return Symbols.oneOf(found, type).atMost(type.confidence());
    }

    private StaticValue field(Term term) {
        StaticValue path = meaning(term.operand(0), NameContext.VALUE);
        StaticValue holder =
                path instanceof Symbols symbols && symbols.first().is(SymbolKind.CONSTANT) ? path : valueOf(path);
        if (holder instanceof StaticType type) {
            holder = Symbols.of(type.declarations(), null, type.confidence());
        }
        if (!(holder instanceof Symbols found)) {
            return Unknown.VALUE;
        }
        String name = term.operand(1).name();
        StaticValue whole = value(term.operand(2));
        return Symbols.of(
                        found.first().definitions(name),
                        whole instanceof StaticType type ? type : null,
                        found.confidence())
                .or(() -> tupleField(found.first(), name, whole).atMost(found.confidence()));
    }

    /** An item of an impl extends the item of the trait. */
    @Override
    protected void linkDefinition(Scope definition) {
        Scope impl = definition.parent();
        if (impl != null && impl.is(SymbolKind.IMPL)) {
            for (Term term : impl.terms(EntryKind.SUPERTYPE)) {
                if (type(term) instanceof StaticType trait
                        && !trait.declarations().isEmpty()) {
                    List<Scope> items = trait.declarations().get(0).definitions(definition.name());
                    link(Relation.EXTENDS, definition, Symbols.of(items, trait, trait.confidence()));
                }
            }
        }
    }
}
