package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.jvm.PackageIndex.TopLevel;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.types.ForeignClass;
import dev.tandem.repograph.internal.language.jvm.types.JvmClass;
import dev.tandem.repograph.internal.language.jvm.types.PlatformClasses;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds classes by their qualified names: the repository's first, and then the platform's. */
final class ClassFinder {
    private final Project project;
    private final PackageIndex packages;
    private final DuplicateClasses copies;
    private final TypeNames typeNames;
    private final Map<Scope, SourceClass> classes = new ConcurrentHashMap<>();

    ClassFinder(Project project, PackageIndex packages, DuplicateClasses copies, TypeNames typeNames) {
        this.project = project;
        this.packages = packages;
        this.copies = copies;
        this.typeNames = typeNames;
    }

    /** The class that a scope opens. A file's scope gives the class of its top-level functions. */
    SourceClass of(Scope scope) {
        SourceClass known = classes.get(scope);
        return known != null ? known : classes.computeIfAbsent(scope, key -> new SourceClass(key, typeNames));
    }

    JvmDialect dialect(int file) {
        return JvmDialect.of(project.sources(), file);
    }

    @Nullable
    JvmClass topLevel(String packageName, String name, int fromFile) {
        List<TopLevel> found = packages.find(packageName, name, fromFile).types();
        if (found.isEmpty()) {
            return PlatformClasses.find(packageName, name);
        }
        TopLevel copy = copies.choose(found, fromFile).best().get(0);
        return of(copy.kind() == SymbolKind.MODULE ? project.uses(copy.file()).fileScope() : scopeOf(copy));
    }

    /** The classes of the Kotlin files that declare a function or property of this name in the package. */
    List<SourceClass> facades(String packageName, String name, int fromFile) {
        return Nearness.around(packages.find(packageName, name, fromFile).others(), TopLevel::file, fromFile).stream()
                .map(each -> of(project.uses(each.file()).fileScope()))
                .distinct()
                .toList();
    }

    private Scope scopeOf(TopLevel definition) {
        return project.uses(definition.file()).scopeOf(definition.definition());
    }

    /** A class that the language itself needs, and which the repository holds if it is the JDK. */
    JvmClass lang(String name, int fromFile) {
        JvmClass found = topLevel("java.lang", name, fromFile);
        return found != null ? found : new ForeignClass(name);
    }

    /** The class of a name such as {@code java.util.Map.Entry}; null if it is neither here nor in the platform. */
    @Nullable
    JvmClass qualified(String dottedName, int fromFile, int level) {
        JvmClass found = null;
        int start = 0;
        for (String part : dottedName.split("\\.", -1)) {
            if (found != null) {
                found = member(found, part, level);
                if (found == null) {
                    return null;
                }
            } else if (DottedNames.isCapitalized(part) || start + part.length() == dottedName.length()) {
                found = topLevel(dottedName.substring(0, Math.max(0, start - 1)), part, fromFile);
            }
            start += part.length() + 1;
        }
        return found;
    }

    /** A class that the owner declares or inherits. {@link TypeNames} explains the level. */
    @Nullable
    JvmClass member(JvmClass owner, String name, int level) {
        JvmClass found = owner.declaredClass(name);
        if (found != null || level == 0) {
            return found;
        }
        List<JvmClass> lineage = owner instanceof SourceClass source
                ? source.lineage(level - 1)
                : owner.ancestors().values().stream().map(Declared::type).toList();
        for (JvmClass ancestor : lineage) {
            found = ancestor.declaredClass(name);
            if (found != null && isInherited(found.definition(), owner.definition())) {
                return found;
            }
        }
        return null;
    }

    private static boolean isInherited(@Nullable Scope member, @Nullable Scope subtype) {
        if (member == null || subtype == null) {
            return true;
        }
        return !member.has(Flags.PRIVATE)
                && (!member.has(JvmFlags.PACKAGE_PRIVATE)
                        || member.uses().namespace().equals(subtype.uses().namespace()));
    }

    /** How sure it is that a file means this copy of the class around the target, where there are several. */
    Confidence certainty(Scope target, int fromFile) {
        Scope top = target;
        for (Scope at = target; at.parent() != null; at = at.parent()) {
            top = at;
        }
        List<TopLevel> found = target.file() == fromFile
                ? List.of()
                : packages.find(top.uses().namespace(), top.name(), fromFile).types();
        return found.size() <= 1
                ? Confidence.EXTRACTED
                : copies.choose(found, fromFile).confidence();
    }
}
