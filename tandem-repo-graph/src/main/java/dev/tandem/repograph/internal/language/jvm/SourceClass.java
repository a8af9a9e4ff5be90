package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.types.ForeignClass;
import dev.tandem.repograph.internal.language.jvm.types.JvmClass;
import dev.tandem.repograph.internal.language.jvm.types.Member;
import dev.tandem.repograph.internal.language.jvm.types.Member.Parameter;
import dev.tandem.repograph.internal.language.jvm.types.Overriding;
import dev.tandem.repograph.internal.language.jvm.types.PlatformClasses;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Primitive;
import dev.tandem.repograph.internal.language.jvm.types.Type.Variable;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A class of the repository; or a file, as the class of its top-level functions and properties. */
final class SourceClass extends JvmClass {
    private final Scope scope;
    private final TypeNames typeNames;
    private final JvmDialect dialect;
    private final String name;
    private final AtomicReferenceArray<@Nullable List<JvmClass>> superclasses =
            new AtomicReferenceArray<>(TypeNames.FULL + 1);
    private final AtomicReferenceArray<@Nullable List<JvmClass>> lineages = new AtomicReferenceArray<>(TypeNames.FULL);
    private final Map<Scope, Member> members = new ConcurrentHashMap<>();
    private final ImpliedMembers implied;
    private final Lazy<List<Variable>> typeParameters;
    private final Lazy<List<Declared>> supertypes = Lazy.racing(this::readSupertypes);
    private final Lazy<List<Member>> constructors = Lazy.racing(this::readConstructors);

    SourceClass(Scope scope, TypeNames typeNames) {
        this.scope = scope;
        this.typeNames = typeNames;
        dialect = typeNames.classes().dialect(scope.file());
        name = nameOf(scope);
        typeParameters = Lazy.racing(() -> typeNames.typeParameters(scope));
        implied = new ImpliedMembers(this, scope, typeNames.classes());
    }

    private static String nameOf(Scope scope) {
        Scope parent = scope.parent();
        if (parent != null && scope.isDefinition() && parent.kind() == ScopeKind.FILE) {
            return scope.uses().namespace() + "." + scope.name();
        }
        return parent != null && scope.isDefinition() && parent.kind() == ScopeKind.TYPE
                ? nameOf(parent) + "$" + scope.name()
                : scope.file() + "#" + scope.id();
    }

    Scope scope() {
        return scope;
    }

    JvmDialect dialect() {
        return dialect;
    }

    @Override
    public boolean hasProperties() {
        return dialect.hasProperties();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Scope definition() {
        return scope;
    }

    @Override
    public boolean isInterface() {
        return scope.is(SymbolKind.INTERFACE) || scope.is(SymbolKind.TRAIT);
    }

    @Override
    public boolean isFinal() {
        // It only matters for the JDK's own classes, where the repository is the JDK.
        JvmClass twin = name.startsWith("java.lang.") ? PlatformClasses.named(name) : null;
        return twin != null && twin.isFinal();
    }

    @Override
    public List<Variable> typeParameters() {
        return typeParameters.get();
    }

    /** The classes of the supertypes that are written, in their order. */
    List<JvmClass> superclasses(int level) {
        List<JvmClass> known = superclasses.get(level);
        if (known == null) {
            known = new ArrayList<>(2);
            for (Term supertype : scope.terms(EntryKind.SUPERTYPE)) {
                known.add(
                        typeNames.named(supertype, scope.parent(), level) instanceof Declared found
                                ? found.type()
                                : new ForeignClass(supertype.lastName()));
            }
            superclasses.set(level, known);
        }
        return known;
    }

    /** The definition of a supertype, given as it is written. */
    @Nullable
    Scope superclassNamedBy(Term supertype) {
        return typeNames.named(supertype, scope.parent(), TypeNames.FULL) instanceof Declared found
                ? found.type().definition()
                : null;
    }

    /** The classes that it inherits from, as a lookup at this level sees them. */
    List<JvmClass> lineage(int level) {
        List<JvmClass> known = lineages.get(level);
        if (known == null) {
            known = new ArrayList<>(List.of(this));
            for (int i = 0; i < known.size(); i++) {
                JvmClass subtype = known.get(i);
                List<JvmClass> direct = subtype instanceof SourceClass source
                        ? source.superclasses(level)
                        : subtype.supertypes().stream().map(Declared::type).toList();
                for (JvmClass each : direct) {
                    if (known.size() < MAX_ANCESTORS && !known.contains(each)) {
                        known.add(each);
                    }
                }
            }
            known.remove(0);
            lineages.set(level, known);
        }
        return known;
    }

    @Override
    public List<Declared> supertypes() {
        return supertypes.get();
    }

    private List<Declared> readSupertypes() {
        List<Term> terms = scope.terms(EntryKind.SUPERTYPE);
        List<JvmClass> heads = superclasses(TypeNames.FULL);
        List<Declared> all = new ArrayList<>(terms.size() + 1);
        for (int i = 0; i < terms.size(); i++) {
            List<Type> arguments = typeNames.arguments(terms.get(i));
            if (typeNames.expanded(new Declared(heads.get(i), arguments), 0) instanceof Declared supertype) {
                all.add(supertype);
            }
        }
        if (scope.is(SymbolKind.ENUM)) {
            all.add(0, new Declared(typeNames.classes().lang("Enum", scope.file()), List.of(raw())));
        } else if (all.stream()
                .allMatch(each -> each.type().isInterface() || each.type().isForeign())) {
            all.add(typeNames
                    .classes()
                    .lang(dialect.implicitSuperclass(scope), scope.file())
                    .raw());
        }
        return all;
    }

    /** What {@code super} means inside it. */
    Declared superclass() {
        List<Declared> all = supertypes();
        return all.stream()
                .filter(each -> !each.type().isInterface())
                .findFirst()
                .orElse(PlatformClasses.object());
    }

    @Override
    public List<Member> declaredMethods(String wanted) {
        List<Member> written = declared(wanted, ScopeKind.FUNCTION);
        List<Member> more = implied.methods(wanted);
        if (more.isEmpty()) {
            return written;
        }
        List<Member> all = new ArrayList<>(written);
        for (Member each : more) {
            if (written.stream()
                    .noneMatch(other -> other.accepts(each.parameters().size()))) {
                all.add(each);
            }
        }
        return all;
    }

    @Override
    public List<Member> declaredFields(String wanted) {
        List<Member> written = declared(wanted, ScopeKind.VALUE);
        return written.isEmpty() && hasProperties() ? implied.fields(wanted) : written;
    }

    private List<Member> declared(String wanted, ScopeKind kind) {
        List<Scope> definitions = scope.definitions(wanted);
        if (definitions.isEmpty()) {
            return List.of();
        }
        List<Member> found = new ArrayList<>();
        for (Scope each : definitions.subList(0, Math.min(definitions.size(), Overriding.MAX_OVERLOADS))) {
            if (each.kind() == kind && !each.is(SymbolKind.TYPE_ALIAS)) {
                found.add(member(each));
            }
        }
        return found;
    }

    @Override
    public List<String> abstractMethodNames() {
        return scope.children().stream()
                .filter(each -> each.kind() == ScopeKind.FUNCTION && each.has(Flags.ABSTRACT))
                .map(Scope::name)
                .toList();
    }

    @Override
    public List<Member> constructors() {
        return constructors.get();
    }

    private List<Member> readConstructors() {
        List<Member> all = new ArrayList<>(scope.children().stream()
                .filter(each -> each.has(Flags.CONSTRUCTOR))
                .limit(Overriding.MAX_OVERLOADS)
                .map(this::member)
                .toList());
        List<Parameter> primary = parameters(scope);
        if (scope.has(JvmFlags.PRIMARY_CONSTRUCTOR)
                && all.stream().noneMatch(each -> typesOf(each.parameters()).equals(typesOf(primary)))) {
            all.add(Member.implied(this, scope, 0, primary, self()));
        }
        return all;
    }

    private static List<Type> typesOf(List<Parameter> parameters) {
        return parameters.stream().map(Parameter::type).toList();
    }

    @Override
    public @Nullable JvmClass declaredClass(String wanted) {
        JvmClass written = typeNames.inside(scope, wanted);
        SourceClass companion = written == null && dialect == JvmDialect.SCALA ? companion() : null;
        if (companion != null) {
            return companion.declaredClass(wanted);
        }
        return written != null ? written : implied.builderNamed(wanted);
    }

    /** The companion object of a Kotlin class. */
    @Nullable
    SourceClass companion() {
        return implied.companion();
    }

    /** A function or field that is declared in it, or in the body of one of its methods. */
    Member member(Scope definition) {
        return Memo.shared(members, definition, this::read);
    }

    private Member read(Scope definition) {
        List<Term> results = definition.terms(EntryKind.RESULT);
        Type result = results.isEmpty() ? Primitive.VOID : typeNames.declaredType(results.get(0));

        return new Member(
                this,
                definition,
                definition.flags() | (scope.kind() == ScopeKind.FILE ? Flags.STATIC : 0),
                typeNames.typeParameters(definition),
                definition.term(JvmTerms.RECEIVER).map(typeNames::declaredType).orElse(null),
                parameters(definition),
                definition.has(Flags.CONSTRUCTOR) ? self() : Objects.requireNonNullElse(result, Type.unknown()),
                result == null ? results.get(0) : null);
    }

    List<Parameter> parameters(Scope function) {
        List<Parameter> parameters = new ArrayList<>(2);
        for (Entry entry : function.parameters()) {
            Type type = Objects.requireNonNullElse(typeNames.declaredType(entry.term()), Type.unknown());
            parameters.add(new Parameter(entry.name(), entry.kind(), type));
        }
        return parameters;
    }
}
