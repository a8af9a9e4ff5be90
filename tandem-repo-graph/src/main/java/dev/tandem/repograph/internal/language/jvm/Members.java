package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.jvm.Meaning.Named;
import dev.tandem.repograph.internal.language.jvm.Meaning.Value;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.types.Candidate;
import dev.tandem.repograph.internal.language.jvm.types.JvmClass;
import dev.tandem.repograph.internal.language.jvm.types.Member;
import dev.tandem.repograph.internal.language.jvm.types.Member.Parameter;
import dev.tandem.repograph.internal.language.jvm.types.Subtyping;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Variable;
import dev.tandem.repograph.internal.language.resolve.NameIn;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the fields and methods of a type that a scope may use, and guesses at those of a type that is unknown. */
final class Members {

    private final JvmEvaluator evaluator;
    private final TypeNames typeNames;
    private final Map<NameIn, Optional<JvmClass>> importedClasses = new HashMap<>();

    Members(JvmEvaluator evaluator, TypeNames typeNames) {
        this.evaluator = evaluator;
        this.typeNames = typeNames;
    }

    Callees methods(Type receiver, String name, Scope from) {
        List<Candidate> candidates = new ArrayList<>(2);
        JvmDialect dialect = typeNames.classes().dialect(from.file());
        boolean partial = false;
        for (Declared type : Subtyping.classesOf(receiver)) {
            partial |= type.type().isOpaque();
            int earlier = candidates.size();
            for (Member method : type.type().methods(name)) {
                if (isAccessible(method, from) && !isAmong(method, candidates.subList(0, earlier))) {
                    candidates.add(Candidate.on(type, dialect.view(method)));
                }
            }
        }
        // A type that inference left open may be any subtype of its bound.
        boolean open = Subtyping.upperBound(receiver) instanceof Type.Open;
        return new Callees(candidates, open ? Confidence.INFERRED : Confidence.EXTRACTED, partial);
    }

    /** Whether another part of an intersection already has the method. */
    private static boolean isAmong(Member method, List<Candidate> others) {
        for (Candidate other : others) {
            if (other.member().parameters().size() == method.parameters().size()
                    && other.member().owner().inherits(method.owner())) {
                return true;
            }
        }
        return false;
    }

    Callees ofCompanion(Type type, String name, Scope from) {
        return methods(companion(type), name, from);
    }

    /** The type of the class's companion object; unknown if there is none. */
    static Type companion(Type type) {
        SourceClass companion = type instanceof Declared declared && declared.type() instanceof SourceClass source
                ? source.companion()
                : null;
        return companion == null ? Type.unknown() : companion.raw();
    }

    /** A plain field, never a Kotlin extension. */
    @Nullable
    Value field(Type receiver, String name, Scope from) {
        for (Declared type : Subtyping.classesOf(receiver)) {
            for (Member field : type.type().fields(name)) {
                if (field.receiver() == null && isAccessible(field, from)) {
                    return read(Candidate.on(type, field));
                }
            }
        }
        Type companion = companion(receiver);
        return companion instanceof Declared ? field(companion, name, from) : null;
    }

    /** The value of a field, or of a getter. */
    Value read(Candidate field) {
        Value declared = evaluator.resultOf(field.member());
        return new Value(
                field.owner().specialize(declared.type()),
                Confidence.EXTRACTED,
                field.member().definition());
    }

    @Nullable
    Named nestedClass(Type owner, String name) {
        for (Declared type : Subtyping.classesOf(owner)) {
            JvmClass nested = typeNames.classes().member(type.type(), name, TypeNames.FULL);
            if (nested != null) {
                return evaluator.named(nested.raw());
            }
        }
        return null;
    }

    /** Constructors, and then the one that stands for any that the language or Lombok adds. */
    List<Callees> constructors(Type type, Scope from) {
        if (!(type instanceof Declared declared)) {
            return List.of();
        }
        JvmClass made = declared.type();
        List<Candidate> written = new ArrayList<>(2);
        for (Member each : made.constructors()) {
            if (isAccessible(each, from)) {
                written.add(constructor(declared, each));
            }
        }
        // Kotlin makes an instance of a functional interface from a lambda.
        Parameter any = made.isInterface()
                ? new Parameter("", EntryKind.OPTIONAL_PARAMETER, made.self())
                : new Parameter("", EntryKind.REST_PARAMETER, new Type.Array(Type.unknown()));
        Member implied = Member.implied(made, made.definition(), 0, List.of(any), made.self());
        return List.of(Callees.of(written), Callees.of(List.of(constructor(declared, implied))));
    }

    /** Where the class's type arguments are not given, they are inferred as a method's are. */
    private static Candidate constructor(Declared type, Member constructor) {
        JvmClass made = type.type();
        boolean inferred = type.arguments().isEmpty();
        List<Variable> variables = new ArrayList<>(inferred ? made.typeParameters() : List.of());
        variables.addAll(constructor.typeParameters());
        Member member = new Member(
                made,
                constructor.definition(),
                constructor.flags() | Flags.CONSTRUCTOR,
                variables,
                null,
                constructor.parameters(),
                made.isForeign() ? type : made.self(),
                null);
        return new Candidate(member, inferred ? made.self() : type, null);
    }

    static boolean isAccessible(Member member, Scope from) {
        Scope definition = member.definition();
        if (definition == null || definition.file() == from.file()) {
            return true;
        }
        return !member.has(Flags.PRIVATE)
                && (!member.has(JvmFlags.PACKAGE_PRIVATE)
                        || definition.uses().namespace().equals(from.uses().namespace()));
    }

    @Nullable
    JvmClass importedClass(String dottedName, int file) {
        return importedClasses
                .computeIfAbsent(
                        new NameIn(file, dottedName),
                        key -> Optional.ofNullable(typeNames.classes().qualified(dottedName, file, TypeNames.FULL)))
                .orElse(null);
    }

    Value guessField(Type receiver, String name, Scope from) {
        for (Declared hint : LibraryHints.ofUnknown(receiver)) {
            Value field = field(hint, name, from);
            if (field != null) {
                return field.atMost(Confidence.INFERRED);
            }
        }
        return Value.of(LibraryHints.from(List.of(receiver)));
    }

    /**
     * For a value that came out of a library: the methods of the classes that went in, as {@code verify(store)} gives a
     * store back.
     */
    List<Callees> guessMethods(Type receiver, String name, Scope from) {

        List<Callees> groups = new ArrayList<>();
        for (Declared hint : LibraryHints.ofUnknown(receiver)) {
            groups.add(guess(methods(hint, name, from).candidates()));
        }

        return groups;
    }

    private static Callees guess(List<Candidate> candidates) {
        List<Candidate> ours = candidates.stream()
                .filter(each ->
                        each.member().definition() != null && !each.member().has(Flags.STATIC))
                .toList();
        return new Callees(ours, Confidence.INFERRED, true);
    }
}
