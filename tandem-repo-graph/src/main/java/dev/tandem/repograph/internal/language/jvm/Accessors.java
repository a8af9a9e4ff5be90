package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Uses;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the field behind an accessor that no source spells out: one of Lombok's, or a Kotlin property's as Java calls it. */
public final class Accessors {
    private static final Pattern NAME = Pattern.compile("(get|is|set|with)(\\p{Lu}.*)");

    private Accessors() {}

    /** The names that the field may have, in any letter case; none if this is no accessor's name. */
    public static List<String> fieldNames(String accessor) {
        Matcher name = NAME.matcher(accessor);
        return name.matches() ? List.of(name.group(2), "is" + name.group(2)) : List.of();
    }

    /** Whether a definition that has one of those names has the accessor. */
    public static boolean isGenerated(String accessor, Sources sources, int file, int definition) {
        if (!List.of("java", "kotlin", "groovy").contains(sources.language(file))) {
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
}
