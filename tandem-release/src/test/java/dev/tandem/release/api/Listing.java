package dev.tandem.release.api;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** All that a host can compile against in one library, as text: a line for each type and member. */
final class Listing {
    private static final int TYPE_MODIFIERS = Modifier.PROTECTED | Modifier.ABSTRACT | Modifier.FINAL;
    private static final int MEMBER_MODIFIERS = TYPE_MODIFIERS | Modifier.STATIC;

    private final StringBuilder text = new StringBuilder();
    private final Set<Class<?>> mentioned = new HashSet<>();

    Listing(Library library) throws IOException, ReflectiveOperationException {
        addModule(library.descriptor());
        String currentPackage = "";
        for (Class<?> type : library.types()) {
            if (!type.getPackageName().equals(currentPackage)) {
                currentPackage = type.getPackageName();
                text.append("\npackage ").append(currentPackage).append('\n');
            }
            text.append('\n').append(heading(type)).append('\n');
            members(type).forEach(line -> text.append("  ").append(line).append('\n'));
        }
    }

    String text() {
        return text.toString();
    }

    /** Every type that a signature names. */
    Set<Class<?>> mentioned() {
        return mentioned;
    }

    private void addModule(ModuleDescriptor module) {
        text.append("module ").append(module.name()).append('\n');
        Stream.concat(
                        module.requires().stream()
                                .filter(other ->
                                        other.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
                                .map(other -> "requires transitive " + other.name()),
                        module.uses().stream().map(service -> "uses " + service))
                .sorted()
                .forEach(line -> text.append("  ").append(line).append('\n'));
    }

    private String heading(Class<?> type) {
        List<AnnotatedType> parents = new ArrayList<>(List.of(type.getAnnotatedInterfaces()));
        if (!type.isInterface() && !type.isEnum() && type.getSuperclass() != Object.class) {
            parents.add(0, type.getAnnotatedSuperclass());
        }
        parents.removeIf(parent -> type.isAnnotation() || (parent.getType() instanceof Class<?> raw && isHidden(raw)));
        return kind(type) + " " + name(type) + variables(type.getTypeParameters())
                + (parents.isEmpty() ? "" : " : " + names(parents.toArray(AnnotatedType[]::new), ", "));
    }

    private static String kind(Class<?> type) {
        String sealed = type.isSealed() ? "sealed " : "";
        if (type.isEnum()) {
            return "enum";
        } else if (type.isInterface()) {
            return type.isAnnotation() ? "@interface" : sealed + "interface";
        }
        return modifiers(type.getModifiers() & TYPE_MODIFIERS) + sealed + "class";
    }

    private List<String> members(Class<?> type) throws IllegalAccessException {
        List<String> lines = new ArrayList<>();
        List<Member> members = new ArrayList<>(List.of(type.getDeclaredConstructors()));
        members.addAll(List.of(type.getDeclaredFields()));
        members.addAll(List.of(type.getDeclaredMethods()));
        Stream.of(type.getMethods())
                .filter(inherited -> isHidden(inherited.getDeclaringClass()))
                .forEach(members::add);
        members.removeIf(member -> member.isSynthetic()
                || (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0
                || isImplied(member)
                || isContractTest(member));
        if (type.isEnum()) {
            lines.add(Stream.of(type.getEnumConstants())
                    .map(constant -> ((Enum<?>) constant).name())
                    .collect(joining(", ")));
        }
        members.sort(Comparator.comparing((Member member) -> member instanceof Method)
                .thenComparing(member -> !Modifier.isStatic(member.getModifiers()))
                .thenComparing(Member::getName)
                .thenComparing(member -> member instanceof Executable call ? parameters(call) : ""));
        for (Member member : members) {
            lines.add(member instanceof Field field ? field(field) : signature((Executable) member));
        }
        return lines;
    }

    /** A supertype that hosts cannot name, though they can call what it declares. */
    private static boolean isHidden(Class<?> type) {
        return !Modifier.isPublic(type.getModifiers());
    }

    /** JUnit finds these, and no host calls one by name. */
    private static boolean isContractTest(Member member) {
        return member instanceof Method method && method.isAnnotationPresent(Test.class);
    }

    /** What every object or every enum has. */
    private static boolean isImplied(Member member) {
        if (member instanceof Field field) {
            return field.isEnumConstant();
        }
        String signature = member.getName() + Arrays.toString(((Executable) member).getParameterTypes());
        return Set.of("toString[]", "hashCode[]", "equals[class java.lang.Object]")
                        .contains(signature)
                || (member.getDeclaringClass().isEnum()
                        && Set.of("values[]", "valueOf[class java.lang.String]").contains(signature));
    }

    /** The compiler copies a constant's value into the host, so the value is part of the API. */
    private String field(Field field) throws IllegalAccessException {
        boolean constant = Modifier.isStatic(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class)
                && field.trySetAccessible();
        return modifiers(field.getModifiers() & MEMBER_MODIFIERS) + name(field.getAnnotatedType()) + " "
                + field.getName()
                + (constant ? " = " + field.get(null).toString().replace("\n", "\\n") : "");
    }

    private String signature(Executable call) {
        int shown = MEMBER_MODIFIERS & ~(call.getDeclaringClass().isInterface() ? Modifier.ABSTRACT : 0);
        String start = modifiers(call.getModifiers() & shown);
        String variables = call.getTypeParameters().length == 0 ? "" : variables(call.getTypeParameters()) + " ";
        String name = "new";
        if (call instanceof Method method) {
            start += method.isDefault() || method.getDefaultValue() != null ? "default " : "";
            name = name(method.getAnnotatedReturnType()) + " " + method.getName();
        }
        AnnotatedType[] thrown = call.getAnnotatedExceptionTypes();
        return start + variables + name + "(" + parameters(call) + ")"
                + (thrown.length == 0 ? "" : " throws " + names(thrown, ", "));
    }

    private String parameters(Executable call) {
        String all = names(call.getAnnotatedParameterTypes(), ", ");
        return call.isVarArgs() ? all.replaceFirst("\\[]$", "...") : all;
    }

    private String variables(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Stream.of(variables)
                        .map(variable -> variable.getName() + bounds(" extends ", variable.getAnnotatedBounds()))
                        .collect(joining(", ", "<", ">"));
    }

    private String bounds(String keyword, AnnotatedType[] bounds) {
        String names = names(bounds, " & ");
        return names.isEmpty() || names.equals("Object") ? "" : keyword + names;
    }

    private String names(AnnotatedType[] types, String separator) {
        return Stream.of(types).map(this::name).collect(joining(separator));
    }

    private String name(AnnotatedType type) {
        String nullable = type.isAnnotationPresent(Nullable.class) ? "?" : "";
        if (type instanceof AnnotatedArrayType array) {
            return name(array.getAnnotatedGenericComponentType()) + "[]" + nullable;
        } else if (type instanceof AnnotatedWildcardType wildcard) {
            return "?" + bounds(" extends ", wildcard.getAnnotatedUpperBounds())
                    + bounds(" super ", wildcard.getAnnotatedLowerBounds());
        } else if (type instanceof AnnotatedParameterizedType generic
                && type.getType() instanceof ParameterizedType plain) {
            return name((Class<?>) plain.getRawType()) + "<" + names(generic.getAnnotatedActualTypeArguments(), ", ")
                    + ">" + nullable;
        }
        return (type.getType() instanceof Class<?> raw
                        ? name(raw)
                        : type.getType().getTypeName())
                + nullable;
    }

    private String name(Class<?> type) {
        mentioned.add(type);
        return type.getCanonicalName().replace(type.getPackageName() + ".", "");
    }

    private static String modifiers(int modifiers) {
        return modifiers == 0 ? "" : Modifier.toString(modifiers) + " ";
    }
}
