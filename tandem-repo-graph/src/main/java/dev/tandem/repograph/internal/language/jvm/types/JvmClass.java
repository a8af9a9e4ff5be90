package dev.tandem.repograph.internal.language.jvm.types;

import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Variable;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A class or interface: of the repository, of the platform, or of a library that cannot be seen. What it caches depends
 * on the sources alone, so threads may race to work it out.
 */
@SuppressWarnings("this-escape") // The lazy values call back only when they are read.
public abstract class JvmClass {
    /** A class inherits from no more than this many, which ends cycles and keeps long chains linear. */
    public static final int MAX_ANCESTORS = 128;

    private final Map<String, List<Member>> methods = new ConcurrentHashMap<>();
    private final Lazy<Map<String, Declared>> ancestors = Lazy.racing(this::linearize);
    private final Lazy<List<Member>> abstractMethods =
            Lazy.racing(() -> isInterface() ? Overriding.firstAbstractMethods(this, 2) : List.of());

    /** Two classes of one name count as one type. It is qualified, with {@code $} before a nested class. */
    public abstract String name();

    public @Nullable Scope definition() {
        return null;
    }

    public boolean isInterface() {
        return false;
    }

    public boolean isFinal() {
        return false;
    }

    /** Whether nothing is known of it but its name. */
    public boolean isForeign() {
        return false;
    }

    /** Whether its fields are properties, which can be overridden and have accessors of their own. */
    public boolean hasProperties() {
        return false;
    }

    public List<Variable> typeParameters() {
        return List.of();
    }

    /** The direct ones. */
    public List<Declared> supertypes() {
        return List.of(PlatformClasses.object());
    }

    public List<Member> declaredMethods(String name) {
        return List.of();
    }

    /** The names of the methods that it declares without a body. */
    public List<String> abstractMethodNames() {
        return List.of();
    }

    public List<Member> constructors() {
        return List.of();
    }

    /** Kotlin may declare several extension properties of one name. */
    public List<Member> declaredFields(String name) {
        return List.of();
    }

    public @Nullable JvmClass declaredClass(String name) {
        return null;
    }

    public final Declared raw() {
        return new Declared(this, List.of());
    }

    /** The type of {@code this} inside it. */
    public final Declared self() {
        return new Declared(this, List.copyOf(typeParameters()));
    }

    /**
     * Itself and all that it inherits from, by name, in terms of its own type parameters. They are in the order in
     * which members are looked for: a class's superclasses before its interfaces, and an interface's before Object.
     */
    public final Map<String, Declared> ancestors() {
        return ancestors.get();
    }

    private Map<String, Declared> linearize() {
        Map<String, Declared> seen = new LinkedHashMap<>(Map.of(name(), self()));
        List<Declared> queue = new ArrayList<>(seen.values());
        for (int i = 0; i < queue.size(); i++) {
            Declared subtype = queue.get(i);
            for (Declared supertype : subtype.type().supertypes()) {
                if (seen.size() < MAX_ANCESTORS
                        && !seen.containsKey(supertype.type().name())) {
                    Declared inherited = (Declared) subtype.specialize(supertype);
                    seen.put(supertype.type().name(), inherited);
                    queue.add(inherited);
                }
            }
        }
        Map<String, Declared> ordered = new LinkedHashMap<>();
        for (Declared each : queue) {
            if (each.type().isInterface() == isInterface()) {
                ordered.put(each.type().name(), each);
            }
        }
        seen.forEach(ordered::putIfAbsent);
        return ordered;
    }

    /** Whether it may inherit members that cannot be seen. */
    public final boolean isOpaque() {
        for (Declared ancestor : ancestors().values()) {
            if (ancestor.type().isForeign()) {
                return true;
            }
        }
        return false;
    }

    public final boolean inherits(JvmClass other) {
        return ancestors().containsKey(other.name());
    }

    /** Its own methods of this name, and the inherited ones that nothing overrides. */
    public final List<Member> methods(String name) {
        return Memo.shared(methods, name, key -> Overriding.visibleMethods(this, key));
    }

    /** Its own fields of this name, or else the nearest inherited ones. */
    public final List<Member> fields(String name) {
        for (Declared ancestor : ancestors().values()) {
            List<Member> fields = ancestor.type().declaredFields(name);
            if (!fields.isEmpty()
                    && (ancestor.type().equals(this) || !fields.get(0).has(Flags.PRIVATE))) {
                return fields;
            }
        }
        return List.of();
    }

    /** The one abstract method that a lambda of this type implements. */
    public final Optional<Member> functionalMethod() {
        return abstractMethods.get().size() == 1
                ? Optional.of(abstractMethods.get().get(0))
                : Optional.empty();
    }

    @Override
    public final String toString() {
        return name();
    }
}
