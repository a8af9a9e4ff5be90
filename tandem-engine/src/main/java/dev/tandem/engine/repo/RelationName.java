package dev.tandem.engine.repo;

import dev.tandem.repograph.Relation;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a relation in any letter case, or by the word that a language or an answer has for it. */
final class RelationName implements ITypeConverter<Relation> {
    private static final Map<String, Relation> OTHER_NAMES =
            Map.of("implements", Relation.EXTENDS, "overrides", Relation.EXTENDS, "uses", Relation.REFERENCES);

    @Override
    public Relation convert(String text) {
        return Arrays.stream(Relation.values())
                .filter(relation -> relation.name().equalsIgnoreCase(text))
                .findFirst()
                .or(() -> Optional.ofNullable(OTHER_NAMES.get(text.toLowerCase(Locale.ROOT))))
                .orElseThrow(() -> new TypeConversionException(
                        "expected one of %s but was '%s'".formatted(Arrays.toString(Relation.values()), text)));
    }
}
