package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.jvm.Meaning.Named;
import dev.tandem.repograph.internal.language.jvm.Meaning.Value;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.types.Candidate;
import dev.tandem.repograph.internal.language.jvm.types.JvmClass;
import dev.tandem.repograph.internal.language.jvm.types.Member;
import dev.tandem.repograph.internal.language.jvm.types.Member.Parameter;
import dev.tandem.repograph.internal.language.jvm.types.Overriding;
import dev.tandem.repograph.internal.language.jvm.types.PlatformClasses;
import dev.tandem.repograph.internal.language.jvm.types.Subtyping;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Primitive;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Kotlin's rules for names. A name is looked for in each implicit receiver from the inside out, and then at the top
 * level: among explicit imports, in the package, among wildcard imports, and in the standard library.
 */
final class KotlinLookup implements Lookup {
    private final JvmEvaluator evaluator;
    private final TypeNames typeNames;
    private final ClassFinder classes;
    private final Members members;
    private final KotlinTopLevel topLevel;
    private final JvmDialect dialect;
    private final String callOperator;
    private final Memo.Table<Scope, List<Receiver>> receivers;

    /** The label is what {@code this@label} calls it; a lambda's has none. */
    private record Receiver(Value value, String label) {}

    KotlinLookup(JvmEvaluator evaluator, TypeNames typeNames, Members members, Memo memo, JvmDialect dialect) {
        this.dialect = dialect;
        callOperator = dialect.callOperator();
        this.evaluator = evaluator;
        this.typeNames = typeNames;
        this.classes = typeNames.classes();
        this.members = members;
        receivers = memo.table(List.of());
        topLevel = new KotlinTopLevel(classes, members);
    }

    /** Innermost first. Receivers outside a lambda that is passed to a library are guesses: it may have its own. */
    private List<Receiver> receivers(Scope scope) {
        Scope parent = scope.parent();
        if (parent == null) {
            return List.of();
        }
        return receivers.get(scope, () -> {
            List<Receiver> all = new ArrayList<>();
            Confidence outer = Confidence.EXTRACTED;
            if (scope.kind() == ScopeKind.TYPE) {
                SourceClass type = classes.of(scope);
                all.add(new Receiver(Value.of(type.self()), scope.name()));
                type.ancestors().values().stream()
                        .map(Members::companion)
                        .filter(Declared.class::isInstance)
                        .forEach(companion -> all.add(new Receiver(Value.of(companion), "Companion")));
            } else if (scope.has(JvmFlags.LAMBDA) && Lambdas.referent(scope) == null) {
                Value target = evaluator.lambdas().target(scope);
                Type.Function function = Subtyping.function(target.type());
                if (function != null && function.receiver() != null) {
                    all.add(new Receiver(target.then(function.receiver()), ""));
                }
                outer = function == null && Lambdas.isArgument(scope) ? Confidence.INFERRED : outer;
            } else {
                for (Entry extended : scope.entries(JvmTerms.RECEIVER)) {
                    all.add(new Receiver(evaluator.value(extended.term()), scope.name()));
                }
            }
            for (Receiver each : receivers(parent)) {
                all.add(new Receiver(each.value().atMost(outer), each.label()));
            }
            return all;
        });
    }

    @Override
    public Value self(Scope scope, String label) {
        List<Receiver> all = receivers(scope);
        for (Receiver each : all) {
            if (label.isEmpty() || each.label().equals(label)) {
                return label.isEmpty() ? each.value() : Value.of(each.value().type());
            }
        }
        return all.stream()
                .filter(each -> each.label().isEmpty())
                .map(each -> each.value().atMost(Confidence.INFERRED))
                .findFirst()
                .orElse(Meaning.UNKNOWN);
    }

    @Override
    public Meaning name(Scope scope, String name) {
        for (Receiver receiver : receivers(scope)) {
            Value property = property(receiver.value(), name, scope);
            if (property != null) {
                return property;
            }
        }
        for (List<Candidate> tier : topLevel.properties(scope, name)) {
            for (Candidate property : tier) {
                if (property.member().receiver() == null) {
                    return members.read(property);
                }
            }
        }
        Type type = typeNamed(scope, name);
        if (type != null) {
            return evaluator.named(type);
        }
        Value called = dialect == JvmDialect.SCALA ? parameterless(scope, name) : null;
        return called != null ? called : new Meaning.Prefix(name);
    }

    /** Scala calls a function by its bare name, or passes it as a value. */
    private @Nullable Value parameterless(Scope scope, String name) {
        return Stream.concat(Stream.of(localFunctions(scope, name)), topLevel.functions(scope, name).stream())
                .flatMap(tier -> plain(tier).stream())
                .filter(each -> each.member().definition() != null)
                .findFirst()
                .map(members::read)
                .orElse(null);
    }

    private @Nullable Type typeNamed(Scope scope, String name) {
        return DottedNames.isCapitalized(name) ? typeNames.lookup(scope, name, TypeNames.FULL) : null;
    }

    @Override
    public Meaning member(Meaning receiver, String name, Scope scope) {
        if (receiver instanceof Meaning.Prefix prefix) {
            return topLevel.inPackage(prefix.dottedName(), name, scope, JvmClass::declaredFields).stream()
                    .<Meaning>map(members::read)
                    .findFirst()
                    .orElseGet(() -> evaluator.inPackage(prefix, name, scope));
        }
        if (receiver instanceof Named named) {
            Meaning own = members.field(named.type(), name, scope);
            own = own != null ? own : members.nestedClass(named.type(), name);
            if (own != null) {
                return own;
            }
        }
        Value value = evaluator.value(receiver);
        Value property = property(value, name, scope);
        return property != null ? property : members.guessField(value.type(), name, scope);
    }

    /** A property of the value: its own, a Java getter, or an extension. */
    private @Nullable Value property(Value receiver, String name, Scope scope) {
        Type type = receiver.type();
        if (Subtyping.upperBound(type) instanceof Type.Array && name.equals("size")) {
            return receiver.then(Primitive.INT);
        }
        Value field = members.field(type, name, scope);
        field = field != null ? field : getter(type, name, scope);
        if (field != null) {
            return field.atMost(receiver.confidence());
        }
        List<Callees> extensions = extensions(receiver, name, scope, false);
        Resolution found = evaluator.calls().choose(extensions, List.of(), List.of(), true);
        if (found.best().isEmpty()) {
            return null;
        }
        return new Value(
                evaluator.calls().result(found, false).type(),
                found.confidence(),
                found.best().get(0).candidate().member().definition());
    }

    private @Nullable Value getter(Type type, String name, Scope scope) {
        String mapped = switch (name) {
            case "keys" -> "keySet";
            case "entries" -> "entrySet";
            default -> name;
        };
        // A class's name is no property, though a getter may be named after it.
        boolean namesClass = DottedNames.isCapitalized(name) && !name.equals(name.toUpperCase(Locale.ROOT));
        for (String method : namesClass ? List.of(name) : List.of("get" + DottedNames.capitalized(name), mapped)) {
            for (Candidate each : members.methods(type, method, scope).candidates()) {
                if (!each.member().owner().hasProperties()
                        && each.member().parameters().isEmpty()) {
                    return members.read(each);
                }
            }
        }
        return null;
    }

    @Override
    public List<Callees> callees(Scope scope, String name) {
        List<Callees> groups = new ArrayList<>();
        groups.add(Callees.of(plain(localFunctions(scope, name))));
        for (Receiver receiver : receivers(scope)) {
            groups.addAll(on(receiver.value(), name, scope));
        }
        Type type = typeNamed(scope, name);
        List<Callees> constructors = type == null ? List.of() : constructors(evaluator.named(type), scope);
        groups.addAll(constructors.subList(0, Math.max(0, constructors.size() - 1)));
        topLevel.functions(scope, name).forEach(tier -> groups.add(Callees.of(plain(tier))));
        topLevel.properties(scope, name)
                .forEach(tier ->
                        plain(tier).forEach(property -> groups.addAll(invoked(members.read(property), scope))));
        groups.addAll(constructors.subList(Math.max(0, constructors.size() - 1), constructors.size()));
        return groups;
    }

    @Override
    public List<Callees> callees(Meaning receiver, String name, Scope scope) {
        List<Callees> groups = new ArrayList<>();
        Meaning inner = null;
        if (receiver instanceof Meaning.Prefix prefix) {
            groups.add(Callees.of(topLevel.inPackage(prefix.dottedName(), name, scope, JvmClass::declaredMethods)));
            inner = evaluator.inPackage(prefix, name, scope);
        } else if (receiver instanceof Named named) {
            Callees own = members.methods(named.type(), name, scope);
            boolean statics =
                    own.candidates().stream().anyMatch(each -> each.member().has(Flags.STATIC));
            // Without a companion's method of this name, it may be a reference to one of the instances.
            if (statics
                    || members.ofCompanion(named.type(), name, scope)
                            .candidates()
                            .isEmpty()) {
                groups.add(own);
            }
            inner = members.nestedClass(named.type(), name);
        }
        Value value = evaluator.value(receiver);
        if (receiver instanceof Value || value.type() instanceof Declared) {
            groups.addAll(on(value, name, scope));
            groups.addAll(members.guessMethods(value.type(), name, scope));
        }
        inner = inner == null && DottedNames.isCapitalized(name) ? members.nestedClass(value.type(), name) : inner;
        if (inner instanceof Named type) {
            groups.addAll(constructors(type, scope));
        }
        return groups;
    }

    /** The last group stands for any constructor, so that functions named after the class can go before it. */
    private List<Callees> constructors(Named type, Scope scope) {
        List<Callees> groups = new ArrayList<>(members.constructors(type.type(), scope));
        if (!groups.isEmpty()) {
            groups.add(1, members.methods(evaluator.value(type).type(), callOperator, scope));
        }
        return groups;
    }

    /** The methods of a value, the function that its property holds, and its extensions. */
    private List<Callees> on(Value receiver, String name, Scope scope) {
        Callees own = members.methods(receiver.type(), name, scope);
        List<Callees> groups = new ArrayList<>();
        groups.add(new Callees(plain(own.candidates()), own.confidence(), own.partial()).atMost(receiver.confidence()));
        Value field = name.equals(callOperator) ? receiver : members.field(receiver.type(), name, scope);
        if (field != null && Subtyping.upperBound(field.type()) instanceof Type.Function function) {
            List<Parameter> parameters = Stream.concat(
                            Stream.ofNullable(function.receiver()), function.parameters().stream())
                    .map(each -> new Parameter("", EntryKind.OPTIONAL_PARAMETER, each))
                    .toList();
            Member invoke =
                    Member.implied(KotlinBuiltins.library(), field.definition(), 0, parameters, function.result());
            groups.add(Callees.of(List.of(Candidate.of(invoke))).atMost(receiver.confidence()));
        }
        if (field != null && !name.equals(callOperator)) {
            groups.addAll(invoked(field.atMost(receiver.confidence()), scope));
        }
        if (Subtyping.upperBound(receiver.type()) instanceof Type.Array array && name.equals("get")) {
            List<Parameter> index = List.of(Parameter.of(Primitive.INT));
            groups.add(Callees.of(
                    List.of(Candidate.of(Member.implied(KotlinBuiltins.library(), null, 0, index, array.element())))));
        }
        groups.addAll(extensions(receiver, name, scope, true));
        return groups;
    }

    /** The {@code invoke} operators of a value of some class. */
    private List<Callees> invoked(Value value, Scope scope) {
        return value.type() instanceof Declared ? on(value, callOperator, scope) : List.of();
    }

    private List<Callees> extensions(Value receiver, String name, Scope scope, boolean functions) {
        List<List<Candidate>> tiers = new ArrayList<>();
        if (functions) {
            tiers.add(localFunctions(scope, name));
        }
        for (Receiver dispatcher : receivers(scope)) {
            for (Declared type : Subtyping.classesOf(dispatcher.value().type())) {
                List<Member> found =
                        functions ? type.type().methods(name) : type.type().fields(name);
                tiers.add(found.stream().map(each -> Candidate.on(type, each)).toList());
            }
        }
        tiers.addAll(functions ? topLevel.functions(scope, name) : topLevel.properties(scope, name));
        List<Callees> groups = new ArrayList<>();
        for (List<Candidate> tier : tiers) {
            List<Candidate> extending = tier.stream()
                    .filter(each -> each.member().receiver() != null)
                    .map(each -> each.extending(
                            each.member().definition() == null ? asList(receiver.type()) : receiver.type()))
                    .toList();
            if (!extending.isEmpty()) {
                groups.add(Callees.of(extending).atMost(receiver.confidence()));
            }
        }
        return groups;
    }

    /** The standard library has the same functions for arrays as for lists, and its table lists them once. */
    private static Type asList(Type type) {
        return Subtyping.upperBound(type) instanceof Type.Array array
                ? new Declared(PlatformClasses.named("java.util.List"), List.of(Subtyping.boxed(array.element())))
                : type;
    }

    private static List<Candidate> plain(List<Candidate> candidates) {
        return candidates.stream()
                .filter(each -> each.member().receiver() == null)
                .toList();
    }

    private List<Candidate> localFunctions(Scope scope, String name) {
        SourceClass file = classes.of(scope.uses().fileScope());
        for (Scope at = scope; at.parent() != null; at = at.parent()) {
            if (at.kind() != ScopeKind.TYPE && !at.definitions(name).isEmpty()) {
                return at.definitions(name).stream()
                        .filter(each -> each.kind() == ScopeKind.FUNCTION)
                        .limit(Overriding.MAX_OVERLOADS)
                        .map(each -> Candidate.of(file.member(each)))
                        .toList();
            }
        }
        return List.of();
    }
}
