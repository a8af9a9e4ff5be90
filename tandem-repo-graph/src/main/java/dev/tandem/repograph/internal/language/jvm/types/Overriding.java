package dev.tandem.repograph.internal.language.jvm.types;

import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.uses.Flags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Tells which methods of a hierarchy are the same method. */
public final class Overriding {
    /** Overloads past this many are not considered, so that a choice among them takes bounded time. */
    public static final int MAX_OVERLOADS = 256;

    private Overriding() {}

    static List<Member> visibleMethods(JvmClass type, String name) {
        List<Member> visible = new ArrayList<>(2);
        Map<String, Integer> places = new HashMap<>();
        for (Declared ancestor : type.ancestors().values()) {
            for (Member method : ancestor.type().declaredMethods(name)) {
                if (visible.size() == MAX_OVERLOADS || (!ancestor.type().equals(type) && !isInherited(method))) {
                    continue;
                }
                String signature = signature(method, ancestor::specialize);
                Integer place = places.get(signature);
                if (place == null) {
                    place = places.get(signature(method, UnaryOperator.identity()));
                }
                if (place == null || visible.get(place).owner().equals(method.owner())) {
                    places.put(signature, visible.size());
                    visible.add(method);
                } else if (supersedes(method, visible.get(place))) {
                    visible.set(place, method);
                }
            }
        }
        return List.copyOf(visible);
    }

    private static boolean isInherited(Member method) {
        return !method.has(Flags.PRIVATE)
                && !(method.has(Flags.STATIC) && method.owner().isInterface());
    }

    /** Whether a method wins over one of the same signature that was found earlier. */
    private static boolean supersedes(Member later, Member earlier) {
        if (later.owner().isInterface()
                && earlier.owner().isInterface()
                && later.owner().inherits(earlier.owner())) {
            return true;
        }
        return earlier.has(Flags.ABSTRACT)
                && !earlier.owner().inherits(later.owner())
                && later.result() instanceof Declared narrow
                && earlier.result() instanceof Declared wide
                && !wide.type().inherits(narrow.type())
                && narrow.type().inherits(wide.type());
    }

    /** The methods that this one of the subtype overrides, without those that they override in turn. */
    public static List<Member> overridden(JvmClass subtype, String name, Member method) {
        List<Member> nearest = new ArrayList<>(1);
        String signature = signature(method, UnaryOperator.identity());
        for (Declared supertype : subtype.supertypes()) {
            for (Member other : supertype.type().methods(name)) {
                Declared view = subtype.ancestors().get(other.owner().name());
                if (view != null
                        && !other.owner().equals(subtype)
                        && !other.has(Flags.PRIVATE | Flags.STATIC)
                        && other.parameters().size() == method.parameters().size()
                        && !nearest.contains(other)
                        && (signature.equals(signature(other, view::specialize))
                                || signature.equals(signature(other, UnaryOperator.identity())))) {
                    nearest.add(other);
                }
            }
        }
        return nearest;
    }

    /** The method that runs for this one on an instance of the subtype. */
    public static List<Member> implementations(JvmClass subtype, String name, Member method) {
        String wanted = signatureIn(subtype, method);
        return subtype.methods(name).stream()
                .filter(each -> signatureIn(subtype, each).equals(wanted))
                .toList();
    }

    private static String signatureIn(JvmClass subtype, Member method) {
        return signature(method, subtype.ancestors().getOrDefault(method.owner().name(), subtype.raw())::specialize);
    }

    static List<Member> firstAbstractMethods(JvmClass type, int limit) {
        JvmClass object = PlatformClasses.object().type();
        return type.ancestors().values().stream()
                .flatMap(ancestor -> ancestor.type().abstractMethodNames().stream())
                .distinct()
                .filter(name ->
                        name.equals("clone") || object.declaredMethods(name).isEmpty())
                .flatMap(name -> type.methods(name).stream())
                .filter(method -> method.has(Flags.ABSTRACT))
                .limit(limit)
                .toList();
    }

    private static String signature(Member method, UnaryOperator<Type> view) {
        StringBuilder signature = new StringBuilder();
        if (method.receiver() != null) {
            erase(view.apply(method.receiver()), signature);
            signature.append('.');
        }
        for (Member.Parameter parameter : method.parameters()) {
            Type type = parameter.type();
            // A method's own type parameter may be bounded by one of its class.
            if (type instanceof Type.Variable own && method.typeParameters().contains(own)) {
                type = own.declaredBound();
            }
            erase(view.apply(type), signature);
            signature.append(',');
        }
        return signature.toString();
    }

    private static void erase(Type type, StringBuilder out) {
        if (type instanceof Declared declared) {
            out.append(declared.type().name());
        } else if (type instanceof Type.Variable variable) {
            erase(variable.bound(), out);
        } else if (type instanceof Type.Wildcard wildcard) {
            erase(wildcard.bound(), out);
        } else if (type instanceof Type.Intersection all && !all.parts().isEmpty()) {
            erase(all.parts().get(0), out);
        } else if (type instanceof Type.Array array) {
            erase(array.element(), out);
            out.append("[]");
        } else if (type instanceof Type.Function function) {
            out.append("->").append(function.parameters().size());
        } else {
            out.append(type instanceof Type.Primitive primitive ? primitive.name() : "?");
        }
    }
}
