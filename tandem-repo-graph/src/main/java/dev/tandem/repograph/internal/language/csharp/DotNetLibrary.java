package dev.tandem.repograph.internal.language.csharp;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.systems.BuiltinTypes;
import dev.tandem.repograph.internal.language.systems.StandardLibrary;
import dev.tandem.repograph.internal.language.systems.StaticType;
import dev.tandem.repograph.internal.language.systems.StaticValue;
import dev.tandem.repograph.internal.language.systems.StaticValue.External;
import dev.tandem.repograph.internal.language.systems.Unknown;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** What .NET's collections, tasks and LINQ do with the types in them. */
final class DotNetLibrary implements StandardLibrary {
    private static final Set<String> KEEP_CONTENT = NameSet.of("""
            Where OrderBy OrderByDescending ThenBy ThenByDescending Skip Take Distinct Reverse Concat Union Except ToList
            ToArray ToHashSet AsEnumerable AsQueryable AsReadOnly FindAll GetEnumerator
            """);
    private static final Set<String> GIVE_ELEMENT = NameSet.of("""
            First FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt Find Pop Peek Dequeue Current
            """);

    /** Members of a task or a nullable value, which are not told from what they hold. */
    static final Set<String> UNWRAP = NameSet.of("ConfigureAwait Result GetAwaiter GetResult Value GetValueOrDefault");

    private static final Set<String> VALUE_TYPES = NameSet.of("""
            bool char byte sbyte short ushort int uint long ulong float double decimal DateTime DateTimeOffset
            TimeSpan Guid
            """);

    @Override
    public StaticValue type(External type) {
        List<StaticValue> arguments = type.typeArguments();
        return switch (type.name()) {
            case "Task", "ValueTask", "Nullable" -> arguments.isEmpty() ? StaticType.FOREIGN : arguments.get(0);
            case "Func" ->
                StaticType.foreign(
                        BuiltinTypes.FUNCTION, arguments.subList(Math.max(0, arguments.size() - 1), arguments.size()));
            case "Action" -> StaticType.foreign(BuiltinTypes.FUNCTION, List.of());
            case "String", "Object", "Double", "Decimal", "Char", "Byte" ->
                StaticType.foreign(type.name().toLowerCase(Locale.ROOT), List.of());
            default -> StaticType.foreign(type.name(), arguments);
        };
    }

    /** A nullable value type has the plain one as its argument, so that their overloads are told apart. */
    static StaticValue nullable(StaticValue plain) {
        return plain instanceof StaticType type && type.isForeign() && VALUE_TYPES.contains(type.name())
                ? type.withArguments(List.of(type))
                : plain;
    }

    static StaticValue element(StaticType collection) {
        return collection.name().contains("Dictionary")
                ? StaticType.foreign("KeyValuePair", collection.arguments())
                : collection.argument(0);
    }

    @Override
    public StaticValue member(StaticType receiver, External member, Supplier<StaticValue> argument) {
        String name = member.name();
        if (name.equals("ToString")) {
            return StaticType.foreign("string", List.of());
        }
        if (!member.typeArguments().isEmpty()) {
            return name.equals("OfType") || name.equals("Cast")
                    ? sequence(member.typeArguments().get(0))
                    : Unknown.VALUE;
        }
        if (receiver.arguments().isEmpty()) {
            return StaticType.FOREIGN;
        }
        if (KEEP_CONTENT.contains(name) || GIVE_ELEMENT.contains(name)) {
            return KEEP_CONTENT.contains(name) ? sequence(element(receiver)) : element(receiver);
        }
        return switch (name) {
            case "Value", "GetValueOrDefault" -> receiver.lastArgument();
            case "Key" -> receiver.argument(0);
            case "Values" -> sequence(receiver.lastArgument());
            case "Keys" -> sequence(receiver.argument(0));
            case "Count", "Length" -> StaticType.foreign("int", List.of());
            case "Select" -> sequence(argument.get() instanceof StaticType lambda ? lambda.argument(0) : Unknown.VALUE);
            default -> UNWRAP.contains(name) ? receiver : Unknown.VALUE;
        };
    }

    private static StaticType sequence(StaticValue element) {
        return StaticType.foreign("", List.of(element));
    }
}
