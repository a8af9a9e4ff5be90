package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.internal.language.systems.StandardLibrary;
import dev.tandem.repograph.internal.language.systems.StaticType;
import dev.tandem.repograph.internal.language.systems.StaticValue;
import dev.tandem.repograph.internal.language.systems.StaticValue.External;
import dev.tandem.repograph.internal.language.systems.Unknown;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** What the standard library's containers, smart pointers and casts do with the types in them. */
final class CppLibrary implements StandardLibrary {
    private static final String POINTER = "iterator";
    private static final Pattern MAKERS = Pattern.compile("make_(unique|shared|optional)");
    private static final Pattern POINTERS = Pattern.compile(".*(_ptr|iterator|optional)");

    @Override
    public StaticValue type(External type) {
        StaticType container = type.receiver();
        return container != null && type.name().endsWith("iterator")
                ? pointerTo(item(container))
                : StaticType.foreign(type.name(), type.typeArguments());
    }

    /** A raw pointer is not told from what it points to. */
    static StaticValue pointee(StaticType type) {
        return POINTERS.matcher(type.name()).matches() && !type.arguments().isEmpty() ? type.argument(0) : type;
    }

    static StaticValue element(StaticType container) {
        if (container.arguments().isEmpty()) {
            return container;
        }
        return container.name().endsWith("map") ? container.argument(1) : container.argument(0);
    }

    /** The type whose constructor a function of the library passes its arguments to. */
    static StaticValue made(External function) {
        StaticType container = function.receiver();
        if (container == null) {
            return MAKERS.matcher(function.name()).matches()
                            && !function.typeArguments().isEmpty()
                    ? function.typeArguments().get(0)
                    : Unknown.VALUE;
        }
        return switch (function.name()) {
            case "emplace_back", "emplace_front" -> container.argument(0);
            // A sequence takes a position first, and a map a key.
            case "emplace" ->
                container.name().matches(".*(set|queue|stack|optional)") ? container.argument(0) : Unknown.VALUE;
            default -> Unknown.VALUE;
        };
    }

    private static StaticValue item(StaticType container) {
        return container.name().endsWith("map")
                ? StaticType.foreign("pair", container.arguments())
                : container.argument(0);
    }

    @Override
    public StaticValue function(External function, Supplier<StaticValue> argument) {
        String name = function.name();
        if (name.equals("move") || name.equals("forward")) {
            return argument.get();
        }
        if (function.typeArguments().isEmpty()) {
            return name.equals("string") ? StaticType.foreign(name, List.of()) : StaticType.FOREIGN;
        }
        StaticValue first = function.typeArguments().get(0);
        if (name.startsWith("make_") || name.endsWith("_pointer_cast")) {
            return pointerTo(first);
        }
        return name.endsWith("_cast") || name.equals("get")
                ? first
                : StaticType.foreign(name, function.typeArguments());
    }

    @Override
    public StaticValue member(StaticType receiver, External member, Supplier<StaticValue> argument) {
        if (receiver.arguments().isEmpty()) {
            return StaticType.FOREIGN;
        }
        return switch (member.name()) {
            case "get", "release", "value", "load", "front", "back", "top", "first", "data" -> receiver.argument(0);
            case "second" -> receiver.argument(1);
            case "at" -> element(receiver);
            case "lock" -> receiver;
            case "begin", "cbegin", "rbegin", "end", "find", "lower_bound", "upper_bound" -> pointerTo(item(receiver));
            case "size" -> StaticType.foreign("size_t", List.of());
            default -> Unknown.VALUE;
        };
    }

    private static StaticType pointerTo(StaticValue target) {
        return StaticType.foreign(POINTER, List.of(target));
    }
}
