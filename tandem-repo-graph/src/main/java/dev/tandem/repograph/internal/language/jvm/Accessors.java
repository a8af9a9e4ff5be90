package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Uses;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Methods that have a name but no source. A field stands for its accessors: Lombok's, or a Kotlin or Groovy property's. An
 * interface stands for the methods that it inherits from a library.
 */
public final class Accessors {
    private static final Pattern NAME = Pattern.compile("(get|is|set|with)(\\p{Lu}.*)");

    private static final Set<String> LANGUAGES = Set.of("java", "kotlin", "scala", "groovy");

    private Accessors() {}

    /** The names that the field may have, in any letter case; none if this is no accessor's name. */
    public static List<String> fieldNames(String accessor) {
        Matcher name = NAME.matcher(accessor);
        return name.matches() ? List.of(name.group(2), "is" + name.group(2)) : List.of();
    }

    /** Whether a definition that has one of those names has the accessor. */
    public static boolean isGenerated(String accessor, Sources sources, int file, int definition) {
        if (!LANGUAGES.contains(sources.language(file))) {
            return false;
        }
        Scope field = new Uses(file, sources.facts(file)).scopeOf(definition);
        Scope owner = field.parent();
        int flags = field.flags() | (owner == null || field.has(Flags.STATIC) ? 0 : owner.flags());
        int wanted = accessor.startsWith("set")
                ? JvmFlags.SETTER
                : accessor.startsWith("with") ? JvmFlags.WITHER : JvmFlags.GETTER;
        return field.kind() == ScopeKind.VALUE && (flags & wanted) != 0 && (flags & JvmFlags.FLUENT) == 0;
    }

    /** Whether the definition may stand for inherited methods. */
    public static boolean mayInherit(Sources sources, int file, Definition type) {
        return LANGUAGES.contains(sources.language(file))
                && type.kind() == SymbolKind.INTERFACE
                && type.signature().contains("<");
    }

    /** The qualified name of such a method, if the link is a call of one. */
    public static Optional<String> called(Sources sources, Link link, Definition target) {
        if (link.relation() != Relation.CALLS
                || link.name().equals(target.name())
                || target.kind() == SymbolKind.ROUTE
                || !LANGUAGES.contains(sources.language(link.targetFile()))) {
            return Optional.empty();
        }
        return Optional.of(DottedNames.join(
                target.kind() == SymbolKind.INTERFACE ? target.qualifiedName() : target.owner(), link.name()));
    }
}
