package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.internal.language.jvm.types.JvmClass;
import dev.tandem.repograph.internal.language.jvm.types.PlatformClasses;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Primitive;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types that every Kotlin file sees, as the JVM's types that they are. */
final class KotlinBuiltins {
    private static final String MUTABLE = "Mutable";
    private static final String ARRAY = "Array";

    private KotlinBuiltins() {}

    static @Nullable Type type(String name) {
        String plain = name.startsWith(MUTABLE) ? name.substring(MUTABLE.length()) : name;
        return switch (plain) {
            case "Any" -> PlatformClasses.object();
            case "Unit" -> Primitive.VOID;
            case "Nothing" -> Primitive.NULL;
            case ARRAY -> new Type.Array(Type.unknown());
            case "Iterable" -> PlatformClasses.named("java.lang.Iterable").raw();
            case "Collection",
                    "List",
                    "Set",
                    "Map",
                    "Iterator",
                    "ListIterator",
                    "Comparator",
                    "ArrayList",
                    "ArrayDeque",
                    "HashMap",
                    "HashSet",
                    "LinkedHashMap",
                    "LinkedHashSet" ->
                PlatformClasses.named("java.util." + plain).raw();
            default -> other(name);
        };
    }

    private static @Nullable Type other(String name) {
        boolean array = name.endsWith(ARRAY);
        String keyword = name.substring(0, name.length() - (array ? ARRAY.length() : 0));
        Primitive primitive =
                DottedNames.isCapitalized(keyword) ? Primitive.named(keyword.toLowerCase(Locale.ROOT)) : null;
        if (primitive != null && primitive != Primitive.VOID && primitive != Primitive.NULL) {
            return array ? new Type.Array(primitive) : primitive;
        }
        JvmClass type = PlatformClasses.find(PlatformClasses.KOTLIN, name);
        return type == null ? null : type.raw();
    }

    /** The class that holds the functions of the standard library. */
    static JvmClass library() {
        return PlatformClasses.named(PlatformClasses.KOTLIN + ".StandardKt");
    }
}
