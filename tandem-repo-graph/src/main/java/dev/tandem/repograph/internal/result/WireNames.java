package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** How enums are spelt on the wire: in PascalCase going out, and in any case or a short form coming in. */
public final class WireNames {
    private static final Map<String, Enum<?>> SHORT_FORMS = Map.ofEntries(
            Map.entry("fn", SymbolKind.FUNCTION),
            Map.entry("mod", SymbolKind.MODULE),
            Map.entry("type", SymbolKind.TYPE_ALIAS),
            Map.entry("const", SymbolKind.CONSTANT),
            Map.entry("implements", Relation.EXTENDS),
            Map.entry("overrides", Relation.EXTENDS),
            Map.entry("uses", Relation.REFERENCES),
            Map.entry("config", Relation.CONFIGURES),
            Map.entry("doc", Relation.DOCUMENTS),
            Map.entry("docs", Relation.DOCUMENTS),
            Map.entry("incoming", Direction.IN),
            Map.entry("outgoing", Direction.OUT));

    private WireNames() {}

    public static String of(Enum<?> value) {
        return Arrays.stream(value.name().split("_", -1))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining());
    }

    public static <E extends Enum<E>> List<String> choices(Class<E> type) {
        return Arrays.stream(type.getEnumConstants())
                .map(value -> value.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    public static <E extends Enum<E>> E parse(Class<E> type, String argument, String text) {
        String plain = text.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
        for (E value : type.getEnumConstants()) {
            String name = of(value).toLowerCase(Locale.ROOT);
            if (name.equals(plain) || name.equals(plain + "s") || value.equals(SHORT_FORMS.get(plain))) {
                return value;
            }
        }
        throw new IllegalArgumentException(
                "Unknown %s \"%s\"; expected one of %s".formatted(argument, text, String.join(", ", choices(type))));
    }
}
