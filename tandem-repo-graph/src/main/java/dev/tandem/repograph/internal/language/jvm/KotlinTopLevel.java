package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.internal.language.jvm.types.Candidate;
import dev.tandem.repograph.internal.language.jvm.types.JvmClass;
import dev.tandem.repograph.internal.language.jvm.types.Member;
import dev.tandem.repograph.internal.language.jvm.types.Overriding;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Term;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The functions and properties that a Kotlin file sees outside any class, in tiers of falling priority. */
final class KotlinTopLevel {
    private final ClassFinder classes;
    private final Members members;
    private final Map<Key, List<List<Candidate>>> tiers = new HashMap<>();

    private record Key(int file, String name, boolean functions) {}

    KotlinTopLevel(ClassFinder classes, Members members) {
        this.classes = classes;
        this.members = members;
    }

    List<List<Candidate>> functions(Scope from, String name) {
        return tiers.computeIfAbsent(
                new Key(from.file(), name, true), key -> find(from, name, JvmClass::declaredMethods));
    }

    List<List<Candidate>> properties(Scope from, String name) {
        return tiers.computeIfAbsent(
                new Key(from.file(), name, false), key -> find(from, name, JvmClass::declaredFields));
    }

    private List<List<Candidate>> find(Scope from, String name, BiFunction<JvmClass, String, List<Member>> declared) {
        Scope file = from.uses().fileScope();
        List<Candidate> imported = new ArrayList<>();
        for (Entry entry : file.entries(name)) {
            String path = entry.term().name();
            imported.addAll(inContainer(DottedNames.withoutLastPart(path), DottedNames.lastPart(path), from, declared));
        }
        if (imported.isEmpty() && !file.entries(name).isEmpty()) {
            // It is a library's, and hides the others of its name.
            return List.of(own(List.of(classes.of(file)), name, from, declared));
        }
        List<Candidate> wildcards = new ArrayList<>();
        for (Term wildcard : file.terms(EntryKind.WILDCARD)) {
            wildcards.addAll(inContainer(wildcard.name(), name, from, declared));
        }
        // What a file declares for itself comes first, since other modules may have the same package.
        return List.of(
                imported,
                own(List.of(classes.of(file)), name, from, declared).stream()
                        .filter(each -> each.member().has(Flags.PRIVATE))
                        .toList(),
                inPackage(file.uses().namespace(), name, from, declared),
                wildcards,
                own(List.of(KotlinBuiltins.library()), name, from, declared));
    }

    /** The members of a package, an object or an enum, or the static ones of a Java class. */
    private List<Candidate> inContainer(
            String path, String name, Scope from, BiFunction<JvmClass, String, List<Member>> declared) {
        JvmClass type =
                DottedNames.isCapitalized(DottedNames.lastPart(path)) ? members.importedClass(path, from.file()) : null;
        if (type == null) {
            return inPackage(path, name, from, declared);
        }
        // In Scala, the name of a class also stands for its companion.
        JvmClass companion = type instanceof SourceClass source ? source.companion() : null;
        return own(companion == null ? List.of(type) : List.of(type, companion), name, from, declared);
    }

    List<Candidate> inPackage(
            String packageName, String name, Scope from, BiFunction<JvmClass, String, List<Member>> declared) {
        return own(classes.facades(packageName, name, from.file()), name, from, declared);
    }

    private static List<Candidate> own(
            List<? extends JvmClass> owners,
            String name,
            Scope from,
            BiFunction<JvmClass, String, List<Member>> declared) {
        return owners.stream()
                .flatMap(owner -> declared.apply(owner, name).stream())
                .filter(member -> Members.isAccessible(member, from))
                .limit(Overriding.MAX_OVERLOADS)
                .map(Candidate::of)
                .toList();
    }
}
