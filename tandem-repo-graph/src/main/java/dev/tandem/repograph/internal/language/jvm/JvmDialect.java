package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.types.JvmClass;
import dev.tandem.repograph.internal.language.jvm.types.Member;
import dev.tandem.repograph.internal.language.jvm.types.Member.Parameter;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the shared resolver treats Java and Kotlin differently. Their rules for names are in each {@link Lookup}. */
enum JvmDialect {
    JAVA {
        @Override
        String implicitSuperclass(Scope type) {
            return type.has(JvmFlags.PRIMARY_CONSTRUCTOR) ? "Record" : "Object";
        }

        @Override
        Type plainSuper(SourceClass type) {
            return type.superclass();
        }

        @Override
        Member view(Member method) {
            Type receiver = method.receiver();
            if (receiver == null) {
                return method;
            }
            // Java passes the receiver of a Kotlin extension as the first argument.
            List<Parameter> parameters = new ArrayList<>(List.of(Parameter.of(receiver)));
            parameters.addAll(method.parameters());
            return method.withParameters(parameters);
        }
    },
    KOTLIN {
        @Override
        @Nullable
        Type builtinType(String name) {
            return KotlinBuiltins.type(name);
        }

        @Override
        boolean hasTopLevelMembers() {
            return true;
        }

        @Override
        boolean hasProperties() {
            return true;
        }
    };

    static JvmDialect of(Sources sources, int file) {
        return sources.language(file).equals("kotlin") ? KOTLIN : JAVA;
    }

    /** The class of {@code java.lang} that a type extends if it names no superclass. */
    String implicitSuperclass(Scope type) {
        return "Object";
    }

    /** What {@code super} means without a qualifier. */
    Type plainSuper(SourceClass type) {
        return new Type.Intersection(List.copyOf(type.supertypes()));
    }

    /** A method as callers in this language see it. */
    Member view(Member method) {
        return method;
    }

    /** A type that every file sees, beyond those of {@code java.lang}. */
    @Nullable
    Type builtinType(String name) {
        return null;
    }

    /** Whether a file of any name may declare classes, functions and properties for its package. */
    boolean hasTopLevelMembers() {
        return false;
    }

    /** See {@link JvmClass#hasProperties}. */
    boolean hasProperties() {
        return false;
    }
}
