package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.systems.StandardLibrary;
import dev.tandem.repograph.internal.language.systems.StaticType;
import dev.tandem.repograph.internal.language.systems.StaticValue;
import dev.tandem.repograph.internal.language.systems.StaticValue.External;
import dev.tandem.repograph.internal.language.systems.Unknown;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What the standard library's containers, options and smart pointers do with the types in them. */
final class RustLibrary implements StandardLibrary {
    /** Methods reach through these, so they are the type in them. A future is what awaiting it gives. */
    private static final Set<String> TRANSPARENT =
            NameSet.of("Box Arc Rc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard ManuallyDrop Future");

    private static final Set<String> WRAPPERS = NameSet.of("Mutex RwLock RefCell Cell");

    /** Also of the repository's own types, which mostly derive them. A pin projection has its type's fields. */
    static final Set<String> RETURN_SELF = NameSet.of("clone to_owned default as_ref as_mut project");

    private static final Set<String> KEEP_CONTENT = NameSet.of("""
            iter iter_mut into_iter as_slice as_deref as_deref_mut cloned copied rev filter skip take peekable by_ref
            drain to_vec ok ok_or ok_or_else map_err context with_context or or_else chain skip_while take_while
            """);
    private static final Set<String> GIVE_CONTENT = NameSet.of("""
            unwrap expect unwrap_or unwrap_or_else unwrap_or_default into_inner borrow borrow_mut get_or_insert_with
            or_insert or_insert_with or_default
            """);
    private static final Set<String> WRAP_LAST = NameSet.of("""
            get get_mut first last last_mut pop pop_front pop_back front back next peek find lock upgrade entry values
            values_mut into_values
            """);

    private static final Set<String> WRAP_ELEMENT = NameSet.of("next peek find");
    private static final Set<String> MAKE_POINTER = NameSet.of("new clone pin from new_unchecked");
    private static final Set<String> LOCKS = NameSet.of("read write");

    @Override
    public StaticValue type(External type) {
        return TRANSPARENT.contains(type.name()) && !type.typeArguments().isEmpty()
                ? type.typeArguments().get(0)
                : StaticType.foreign(type.name(), type.typeArguments());
    }

    /** A function with its first argument. */
    @Override
    public StaticValue function(External function, Supplier<StaticValue> argument) {
        String name = function.name();
        String[] path = function.path().split("\\.", -1);
        String owner = path.length > 1 ? path[path.length - 2] : "";
        if (name.equals("Some") || name.equals("Ok") || (WRAPPERS.contains(owner) && name.equals("new"))) {
            return holding(argument.get());
        }
        if (owner.equals("mem") || (TRANSPARENT.contains(owner) && MAKE_POINTER.contains(name))) {
            return argument.get();
        }
        return StaticType.foreign(name, function.typeArguments());
    }

    @Override
    public StaticValue member(StaticType receiver, External method, Supplier<StaticValue> argument) {
        String name = method.name();
        if (RETURN_SELF.contains(name) || KEEP_CONTENT.contains(name)) {
            return receiver;
        }
        if (GIVE_CONTENT.contains(name)) {
            return content(receiver);
        }
        if (receiver.arguments().isEmpty()) {
            return StaticType.FOREIGN;
        }
        if (WRAP_LAST.contains(name) || (receiver.name().equals("RwLock") && LOCKS.contains(name))) {
            return holding(WRAP_ELEMENT.contains(name) ? element(receiver) : receiver.lastArgument());
        }
        return switch (name) {
            case "keys" -> holding(receiver.argument(0));
            case "enumerate" ->
                holding(StaticType.foreign(BuiltinTypes.TUPLE, List.of(StaticType.FOREIGN, element(receiver))));
            case "map" -> holding(resultOf(argument.get()));
            case "and_then" -> resultOf(argument.get());
            case "collect" -> method.typeArguments().stream().findFirst().orElse(receiver);
            default -> Unknown.VALUE;
        };
    }

    /** What an option or a result holds. That of a foreign call is foreign. */
    static StaticValue content(StaticType wrapper) {
        return wrapper.arguments().isEmpty() ? StaticType.FOREIGN : wrapper.argument(0);
    }

    static StaticValue element(StaticType collection) {
        return collection.name().endsWith("Map")
                ? StaticType.foreign(BuiltinTypes.TUPLE, collection.arguments())
                : collection.argument(0);
    }

    private static StaticValue resultOf(StaticValue closure) {
        return closure instanceof StaticType type && type.name().equals(BuiltinTypes.FUNCTION)
                ? type.argument(0)
                : Unknown.VALUE;
    }

    private static StaticType holding(StaticValue content) {
        return StaticType.foreign("", List.of(content));
    }
}
