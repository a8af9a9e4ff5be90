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

/** Where the shared resolver treats its languages differently. Scala and Groovy borrow Kotlin's {@link Lookup}. */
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
    KOTLIN,
    SCALA,
    GROOVY;

    static JvmDialect of(Sources sources, int file) {
        return switch (sources.language(file)) {
            case "kotlin" -> KOTLIN;
            case "scala" -> SCALA;
            case "groovy" -> GROOVY;
            default -> JAVA;
        };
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
        return this == JAVA ? null : KotlinBuiltins.type(name);
    }

    /** Whether a file of any name may declare classes, functions and properties for its package. */
    boolean hasTopLevelMembers() {
        return this != JAVA;
    }

    /** See {@link JvmClass#hasProperties}. */
    boolean hasProperties() {
        return this == KOTLIN;
    }

    /** The method that runs when a value is called like a function. */
    String callOperator() {
        return switch (this) {
            case SCALA -> "apply";
            case GROOVY -> "call";
            default -> "invoke";
        };
    }
}
