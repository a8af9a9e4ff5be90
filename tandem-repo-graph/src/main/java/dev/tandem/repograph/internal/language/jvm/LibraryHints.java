package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.internal.language.jvm.types.Subtyping;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Follows the repository's classes through a library that cannot be seen. What comes out of a {@code Page<Owner>}, of
 * {@code mock(Owner.class)} or of {@code verify(owner)} is likely an owner, if it has an owner's method called on it.
 */
final class LibraryHints {
    private static final int MAX_HINTS = 4;
    private static final int MAX_DEPTH = 3;

    /** The usual names of the methods that give their argument back: as it is, as a mock, or in a container. */
    private static final Pattern PASSES_ON = Pattern.compile(
            "verify|coVerify|spy|spyk|when|whenever|given|then|of|ofNullable|just|from\\w*|copyOf|new\\w+|\\w+Of|\\w*N(?:ot|on)Null|Mutable\\w+|(?:save|merge)\\w*");

    private LibraryHints() {}

    /** An object that is handed to a builder or an assertion does not come back out, though a class literal's may. */
    static boolean mayComeBack(Type argument, String method) {
        boolean ours = Subtyping.classesOf(argument).stream()
                .anyMatch(each -> each.type().definition() != null);
        return !ours || PASSES_ON.matcher(method).matches();
    }

    static List<Declared> ofUnknown(Type type) {
        return Subtyping.upperBound(type) instanceof Type.Unknown unknown ? unknown.hints() : List.of();
    }

    /** The unknown result of a library call that was given values of these types. */
    static Type from(List<Type> given) {
        List<Declared> hints = new ArrayList<>();
        given.forEach(type -> collect(type, hints, 0));
        return hints.isEmpty() ? Type.unknown() : new Type.Unknown(hints);
    }

    /** What a method that a class inherits from a library may give: the type arguments of that library class. */
    static List<Type> inheritedBy(Type receiver) {
        List<Type> given = new ArrayList<>();
        for (Declared type : Subtyping.classesOf(receiver)) {
            for (Declared ancestor : type.type().ancestors().values()) {
                if (ancestor.type().isForeign()) {
                    given.add(type.specialize(ancestor));
                }
            }
        }
        given.add(receiver);
        return given;
    }

    private static void collect(Type type, List<Declared> hints, int depth) {
        ofUnknown(type).forEach(hint -> add(hint, hints));
        if (depth < MAX_DEPTH && type instanceof Type.Array array) {
            collect(array.element(), hints, depth + 1);
        }
        for (Declared declared : depth < MAX_DEPTH ? Subtyping.classesOf(type.unwrapped()) : List.<Declared>of()) {
            if (declared.type().definition() != null) {
                add(declared, hints);
            }
            declared.arguments().forEach(argument -> collect(argument, hints, depth + 1));
        }
    }

    private static void add(Declared hint, List<Declared> hints) {
        if (hints.size() < MAX_HINTS
                && hints.stream().noneMatch(each -> each.type().equals(hint.type()))) {
            // Raw, so that hints cannot nest without end.
            hints.add(hint.type().raw());
        }
    }
}
