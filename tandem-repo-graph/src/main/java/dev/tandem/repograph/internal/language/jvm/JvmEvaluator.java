package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.jvm.Meaning.Named;
import dev.tandem.repograph.internal.language.jvm.Meaning.Value;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.types.Candidate;
import dev.tandem.repograph.internal.language.jvm.types.Fit;
import dev.tandem.repograph.internal.language.jvm.types.ForeignClass;
import dev.tandem.repograph.internal.language.jvm.types.JvmClass;
import dev.tandem.repograph.internal.language.jvm.types.Member;
import dev.tandem.repograph.internal.language.jvm.types.PlatformClasses;
import dev.tandem.repograph.internal.language.jvm.types.Subtyping;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Primitive;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Works out what the terms of one question mean. It remembers each, and is for one thread. */
final class JvmEvaluator {
    /** A term that depends on a longer chain of others is unknown, so that the stack is safe. */
    private static final int MAX_DEPTH = 150;

    private final TypeNames typeNames;
    private final ClassFinder classes;
    private final Members members;
    private final Calls calls;
    private final Lambdas lambdas;
    private final Map<JvmDialect, Lookup> lookups = new EnumMap<>(JvmDialect.class);
    private final Memo.Table<Term, Meaning> meanings;

    JvmEvaluator(TypeNames typeNames) {
        this.typeNames = typeNames;
        classes = typeNames.classes();
        Memo memo = new Memo(MAX_DEPTH);
        meanings = memo.table(Meaning.UNKNOWN);
        members = new Members(this, typeNames);
        calls = new Calls(this, typeNames, members, memo);
        lambdas = new Lambdas(this, calls, members, memo);
        lookups.put(JvmDialect.JAVA, new JavaLookup(this, typeNames, members));
        for (JvmDialect dialect : List.of(JvmDialect.KOTLIN, JvmDialect.SCALA, JvmDialect.GROOVY)) {
            lookups.put(dialect, new KotlinLookup(this, typeNames, members, memo, dialect));
        }
    }

    Calls calls() {
        return calls;
    }

    Lambdas lambdas() {
        return lambdas;
    }

    Lookup lookup(int file) {
        return Objects.requireNonNull(lookups.get(classes.dialect(file)));
    }

    Value value(Term term) {
        return value(meaning(term));
    }

    /** The name of a Kotlin object, or of a class with a companion, is a value too. */
    Value value(Meaning meaning) {
        if (meaning instanceof Named named) {
            Scope definition = named.definition();
            return Value.of(
                    definition != null && definition.has(JvmFlags.OBJECT)
                            ? named.type()
                            : Members.companion(named.type()));
        }
        return meaning instanceof Value value ? value : Meaning.UNKNOWN;
    }

    Meaning meaning(Term term) {
        return meanings.get(term, () -> evaluate(term));
    }

    private Meaning evaluate(Term term) {
        return switch (term.op()) {
            case NAME -> lookup(term.file()).name(term.scope(), term.name());
            case TYPE_NAME -> named(typeNames.named(term, null, TypeNames.FULL));
            case MEMBER ->
                isTypeName(term)
                        ? named(typeNames.named(term, null, TypeNames.FULL))
                        : lookup(term.file()).member(meaning(term.operand(0)), term.name(), term.scope());
            case GENERIC, ARRAY -> isTypeName(term) ? new Named(typeNames.type(term), null) : meaning(term.operand(0));
            case CALL, NEW -> calls.result(term, true);
            case SELF -> lookup(term.file()).self(term.scope(), "");
            case SUPER -> superOf(term.scope(), "");
            case INSTANCE -> Value.of(typeNames.type(term.operand(0)));
            case BUILTIN -> Value.of(typeNames.type(term));
            case ELEMENT -> element(value(term.operand(0)), term.scope());
            case ANONYMOUS ->
                term.scope().kind() == ScopeKind.TYPE
                        ? Value.of(classes.of(term.scope()).raw())
                        : lambdas.asValue(term.scope());
            case EITHER -> either(term.operands(0).stream().map(this::value).toList());
            case SPECIAL -> special(term);
            default -> Meaning.UNKNOWN;
        };
    }

    static boolean isTypeName(Term term) {
        Term root = term;
        while (root.op() == Op.MEMBER || root.op() == Op.GENERIC) {
            root = root.operand(0);
        }
        return root.op() == Op.TYPE_NAME || root.op() == Op.ARRAY;
    }

    private Meaning special(Term term) {
        if (term.size() == 0) {
            return Meaning.UNKNOWN;
        }
        Term first = term.operand(0);
        Term last = term.operand(term.size() - 1);
        return switch (term.name()) {
            case JvmTerms.ARITHMETIC -> arithmetic(value(first), value(last));
            case JvmTerms.OPERATOR -> calls.operator(first).best().isEmpty() ? value(last) : calls.result(first, true);
            case JvmTerms.CLASS_LITERAL ->
                Value.of(new Declared(
                        classes.lang("Class", term.file()), List.of(Subtyping.boxed(typeNames.type(first)))));
            case JvmTerms.QUALIFIED_THIS ->
                lookup(term.file()).self(rootOf(first).scope(), first.lastName());
            case JvmTerms.QUALIFIED_SUPER -> superOf(rootOf(first).scope(), first.lastName());
            case JvmTerms.LAMBDA_PARAMETER -> lambdas.parameter(term);
            case JvmTerms.CASE -> {
                Value constant = members.field(value(first).type(), last.name(), last.scope());
                yield constant != null ? constant.atMost(value(first).confidence()) : meaning(last);
            }
            case JvmTerms.COMPONENT -> component(value(first), Integer.parseInt(last.name()));
            case JvmTerms.SELECT -> lookup(term.file()).member(meaning(first), last.name(), last.scope());
            case JvmTerms.SMART_CAST -> smartCast(value(first), value(last).type());
            case JvmTerms.NAMED_ARGUMENT, JvmTerms.TRAILING_LAMBDA -> meaning(last);
            default -> Meaning.UNKNOWN;
        };
    }

    private static Term rootOf(Term name) {
        return name.size() == 0 ? name : rootOf(name.operand(0));
    }

    Named named(Type type) {
        return type instanceof Declared declared
                ? new Named(typeNames.expanded(declared, 0), declared.type().definition())
                : new Named(type, null);
    }

    Meaning inPackage(Meaning.Prefix prefix, String name, Scope from) {
        JvmClass type =
                DottedNames.isCapitalized(name) ? classes.topLevel(prefix.dottedName(), name, from.file()) : null;
        if (type != null) {
            return named(type.raw());
        }
        boolean foreign = DottedNames.isCapitalized(name) && !DottedNames.isCapitalized(prefix.dottedName());
        return foreign ? named(new ForeignClass(name).raw()) : new Meaning.Prefix(prefix.dottedName() + "." + name);
    }

    /** What a field holds or a method returns, in terms of its own class. */
    Value resultOf(Member member) {
        Term expression = member.inferredFrom();
        return expression == null ? Value.of(member.result()) : value(expression);
    }

    /** The superclass of the class around the scope, or of the one so named; or else its interface of that name. */
    private Value superOf(Scope scope, String label) {
        for (Scope at = scope; at != null; at = at.parent()) {
            if (at.kind() != ScopeKind.TYPE) {
                continue;
            }
            SourceClass type = classes.of(at);
            if (label.isEmpty() || at.name().equals(label)) {
                return Value.of(label.isEmpty() ? type.dialect().plainSuper(type) : type.superclass());
            }
            for (Declared supertype : type.supertypes()) {
                String name = supertype.type().name();
                if (name.endsWith("." + label) || name.endsWith("$" + label)) {
                    return Value.of(supertype);
                }
            }
        }
        return Meaning.UNKNOWN;
    }

    private Value element(Value items, Scope from) {
        Type type = Subtyping.upperBound(items.type());
        if (type instanceof Type.Array array) {
            return items.then(array.element());
        }
        Declared map = Subtyping.as(type, PlatformClasses.named("java.util.Map"));
        if (map != null) {
            return items.then(new Declared(PlatformClasses.named("java.util.Map$Entry"), map.arguments()));
        }
        for (Candidate iterator : members.methods(type, "iterator", from).candidates()) {
            Declared view = Subtyping.as(members.read(iterator).type(), PlatformClasses.named("java.util.Iterator"));
            if (view != null && !view.arguments().isEmpty()) {
                return items.then(view.arguments().get(0));
            }
        }
        return items.then(LibraryHints.from(LibraryHints.inheritedBy(type)));
    }

    static Value either(List<Value> choices) {
        Value all = choices.isEmpty() ? Meaning.UNKNOWN : choices.get(0);
        for (Value next : choices.subList(Math.min(1, choices.size()), choices.size())) {
            Primitive number = all.type().equals(next.type()) ? null : Subtyping.promote(all.type(), next.type());
            boolean partlyUnknown = (all.type() instanceof Type.Unknown) != (next.type() instanceof Type.Unknown);
            all = all.then(number != null ? number : Subtyping.common(all.type(), next.type()))
                    .atMost(partlyUnknown ? Confidence.INFERRED : next.confidence());
        }
        return all;
    }

    private static Value arithmetic(Value left, Value right) {
        JvmClass string = PlatformClasses.named("java.lang.String");
        for (Value each : List.of(left, right)) {
            if (Subtyping.as(each.type(), string) != null || Primitive.of(each.type()) == Primitive.BOOLEAN) {
                return each.then(each.type());
            }
        }
        Primitive number = Subtyping.promote(left.type(), right.type());
        if (number == null) {
            // A Kotlin operator mostly gives the type of its left side.
            return left.type() instanceof Declared
                    ? left.then(left.type()).atMost(Confidence.INFERRED)
                    : Meaning.UNKNOWN;
        }
        return left.then(number.widensTo(Primitive.INT) ? Primitive.INT : number)
                .atMost(right.confidence());
    }

    /** A component of a record or a data class; or of a pair or a map's entry, which are its type arguments. */
    private static Value component(Value whole, int position) {
        for (Declared type : Subtyping.classesOf(whole.type())) {
            List<Type> parts = type.type() instanceof SourceClass source
                    ? source.parameters(source.scope()).stream()
                            .map(parameter -> type.specialize(parameter.type()))
                            .toList()
                    : type.arguments();
            if (position < parts.size()) {
                return whole.then(parts.get(position));
            }
        }
        return whole.then(LibraryHints.from(List.of(whole.type())));
    }

    private static Value smartCast(Value value, Type tested) {
        if (Subtyping.fit(value.type(), tested, true) == Fit.YES) {
            return value;
        }
        List<Type> parts = new ArrayList<>(Subtyping.classesOf(tested));
        parts.addAll(Subtyping.classesOf(value.type()));
        boolean narrower = Subtyping.fit(tested, value.type(), true) != Fit.NO;
        return new Value(narrower ? tested : new Type.Intersection(parts), Confidence.EXTRACTED, value.definition());
    }
}
