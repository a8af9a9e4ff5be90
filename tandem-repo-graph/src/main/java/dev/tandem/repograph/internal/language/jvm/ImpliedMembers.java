package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.types.JvmClass;
import dev.tandem.repograph.internal.language.jvm.types.Member;
import dev.tandem.repograph.internal.language.jvm.types.Member.Parameter;
import dev.tandem.repograph.internal.language.jvm.types.PlatformClasses;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Primitive;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The members of a class that no source spells out: those of enums, records and Kotlin's properties, objects and data
 * classes, and those that Lombok adds. A use of an accessor leads to its field.
 */
final class ImpliedMembers {
    private static final int ACCESSORS = JvmFlags.GETTER | JvmFlags.SETTER | JvmFlags.WITHER;
    private static final String BUILDER = "Builder";

    private final SourceClass type;
    private final Scope scope;
    private final ClassFinder classes;
    private final @Nullable Builder builder;
    private final Lazy<Map<String, List<Member>>> methods = Lazy.racing(this::readMethods);
    private @Nullable Scope companion;

    ImpliedMembers(SourceClass type, Scope scope, ClassFinder classes) {
        this.type = type;
        this.scope = scope;
        this.classes = classes;
        boolean built = scope.has(JvmFlags.BUILDER);
        for (Scope each : scope.children()) {
            built |= each.has(JvmFlags.BUILDER) && each.has(Flags.CONSTRUCTOR);
            companion = companion == null && each.has(JvmFlags.COMPANION) ? each : companion;
        }
        builder = built ? new Builder() : null;
    }

    List<Member> methods(String name) {
        return methods.get().getOrDefault(name, List.of());
    }

    /** How Java reaches a Kotlin object and its companion. */
    List<Member> fields(String name) {
        if (name.equals("INSTANCE") && scope.has(JvmFlags.OBJECT)) {
            return List.of(Member.implied(type, null, Flags.STATIC, List.of(), type.raw()));
        }
        if (name.equals("entries") && scope.is(SymbolKind.ENUM)) {
            Type list = new Declared(PlatformClasses.named("java.util.List"), List.of(type.raw()));
            return List.of(Member.implied(type, null, Flags.STATIC, List.of(), list));
        }
        return List.of();
    }

    @Nullable
    JvmClass builderNamed(String name) {
        return builder != null && name.equals(scope.name() + BUILDER) ? builder : null;
    }

    @Nullable
    SourceClass companion() {
        return companion == null ? null : classes.of(companion);
    }

    private Map<String, List<Member>> readMethods() {
        Map<String, List<Member>> all = new HashMap<>();
        for (Scope field : scope.children()) {
            int flags = field.flags() | (field.has(Flags.STATIC) ? 0 : scope.flags());
            if (field.kind() == ScopeKind.VALUE && (flags & ACCESSORS) != 0) {
                addAccessors(all, field.name(), type.member(field), flags);
            }
        }
        if (scope.is(SymbolKind.ENUM)) {
            add(all, "values", Member.implied(type, null, Flags.STATIC, List.of(), new Type.Array(type.raw())));
            List<Parameter> name = List.of(
                    Parameter.of(PlatformClasses.named("java.lang.String").raw()));
            add(all, "valueOf", Member.implied(type, null, Flags.STATIC, name, type.raw()));
        }
        if (builder != null) {
            add(all, "builder", Member.implied(type, scope, Flags.STATIC, List.of(), builder.raw()));
            add(all, "toBuilder", Member.implied(type, scope, 0, List.of(), builder.raw()));
        }
        if (scope.has(JvmFlags.DATA)) {
            List<Parameter> optional = type.parameters(scope).stream()
                    .map(each -> new Parameter(each.name(), EntryKind.OPTIONAL_PARAMETER, each.type()))
                    .toList();
            add(all, "copy", Member.implied(type, scope, 0, optional, type.self()));
        }
        return all;
    }

    private void addAccessors(Map<String, List<Member>> all, String name, Member field, int flags) {
        boolean fluent = (flags & JvmFlags.FLUENT) != 0;
        boolean isBoolean = field.result() == Primitive.BOOLEAN;
        boolean prefixed = (isBoolean || type.hasProperties())
                && name.length() > 2
                && name.startsWith("is")
                && !Character.isLowerCase(name.charAt(2));
        String suffix = prefixed ? name.substring(2) : DottedNames.capitalized(name);
        int modifiers = field.flags() & (Flags.STATIC | (type.hasProperties() ? Flags.PRIVATE : 0));
        List<Parameter> value = List.of(Parameter.of(field.result()));
        if ((flags & JvmFlags.GETTER) != 0) {
            String prefix = prefixed || (isBoolean && !type.hasProperties()) ? "is" : "get";
            add(all, fluent ? name : prefix + suffix, field.withFlags(modifiers));
        }
        if ((flags & JvmFlags.SETTER) != 0) {
            Type result = (flags & JvmFlags.CHAINED) != 0 ? type.self() : Primitive.VOID;
            add(
                    all,
                    fluent ? name : "set" + suffix,
                    Member.implied(type, field.definition(), modifiers, value, result));
        }
        if ((flags & JvmFlags.WITHER) != 0) {
            add(all, "with" + suffix, Member.implied(type, field.definition(), modifiers, value, type.self()));
        }
    }

    private static void add(Map<String, List<Member>> all, String name, Member method) {
        all.computeIfAbsent(name, key -> new ArrayList<>(1)).add(method);
    }

    /** Lombok's builder: a method for each field, inherited ones too, and {@code build}. */
    private final class Builder extends JvmClass {
        @Override
        public String name() {
            return type.name() + "$" + scope.name() + BUILDER;
        }

        @Override
        public Scope definition() {
            return scope;
        }

        @Override
        public List<Member> declaredMethods(String name) {
            if (name.equals("build")) {
                return List.of(Member.implied(this, scope, 0, List.of(), type.raw()));
            }
            for (Declared ancestor : type.ancestors().values()) {
                List<Member> fields = ancestor.type().declaredFields(name);
                if (!fields.isEmpty()) {
                    List<Parameter> value = List.of(Parameter.of(fields.get(0).result()));
                    return List.of(Member.implied(this, fields.get(0).definition(), 0, value, raw()));
                }
            }
            // A field marked @Singular has an adder under a name that only an English dictionary could tell.
            List<Parameter> any = List.of(new Parameter("", EntryKind.REST_PARAMETER, new Type.Array(Type.unknown())));
            return List.of(Member.implied(this, null, 0, any, raw()));
        }
    }
}
