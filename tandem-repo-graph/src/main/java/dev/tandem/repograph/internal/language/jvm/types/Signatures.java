package dev.tandem.repograph.internal.language.jvm.types;

import dev.tandem.repograph.internal.language.jvm.types.Member.Parameter;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Variable;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses a line of the {@link PlatformClasses}'s tables.
 *
 * <pre>{@code
 * interface Map<K,V> Object                      class, final or interface; its name; its supertypes
 *  entrySet() Set<Map$Entry<K,V>> abstract       a method, its result, and static or abstract
 *  max<T:Comparable<-T>>(Set<+T>,T...) T static  a bound; "? super T"; "? extends T"; any number of arguments
 *  out java.io.PrintStream static                a field
 *  apply<T>(this:T,(this:T)->void,int=) T        for Kotlin: receivers, a function type, an optional parameter
 * }</pre>
 *
 * <p>A constructor is the method {@code new}. A class of the same package or of {@code java.lang} goes by its simple
 * name.
 */
final class Signatures {
    private final PlatformClass owner;
    private final String text;
    private final List<Variable> variables = new ArrayList<>();
    private int at;

    private record Parameters(@Nullable Type receiver, List<Parameter> others) {}

    Signatures(PlatformClass owner, String text, int at) {
        this.owner = owner;
        this.text = text;
        this.at = at;
    }

    String word() {
        int start = at;
        while (Character.isJavaIdentifierPart(text.charAt(at))
                || (text.charAt(at) == '.' && text.charAt(at + 1) != '.')) {
            at++;
        }
        return text.substring(start, at);
    }

    List<Variable> typeParameters() {
        int first = variables.size();
        if (skip("<")) {
            do {
                String name = word();
                int bound = skip(":") ? at : -1;
                skipBound();
                variables.add(new Variable(this, name, () -> bound < 0 ? PlatformClasses.object() : boundAt(bound)));
            } while (skip(","));
            skip(">");
        }
        return List.copyOf(variables.subList(first, variables.size()));
    }

    private void skipBound() {
        for (int depth = 0; depth > 0 || (text.charAt(at) != ',' && text.charAt(at) != '>'); at++) {
            depth += text.charAt(at) == '<' ? 1 : text.charAt(at) == '>' ? -1 : 0;
        }
    }

    private Type boundAt(int start) {
        Signatures bound = new Signatures(owner, text, start);
        bound.variables.addAll(variables);
        List<Type> parts = new ArrayList<>();
        do {
            parts.add(bound.type());
        } while (bound.skip("&"));
        return parts.size() == 1 ? parts.get(0) : new Type.Intersection(parts);
    }

    List<Declared> supertypes() {
        List<Declared> supertypes = new ArrayList<>();
        while (skip(" ")) {
            supertypes.add((Declared) type());
        }
        return supertypes;
    }

    Member member() {
        variables.addAll(owner.typeParameters());
        List<Variable> own = typeParameters();
        Parameters parameters = skip("(") ? parameters() : new Parameters(null, List.of());
        skip(" ");
        Type result = type();
        int flags = skip(" static") ? Flags.STATIC : skip(" abstract") ? Flags.ABSTRACT : 0;
        return new Member(owner, null, flags, own, parameters.receiver(), parameters.others(), result, null);
    }

    private Parameters parameters() {
        Type receiver = null;
        List<Parameter> others = new ArrayList<>();
        while (!skip(")")) {
            if (skip("this:")) {
                receiver = type();
            } else {
                Type type = type();
                others.add(
                        skip("...")
                                ? new Parameter("", EntryKind.REST_PARAMETER, new Type.Array(type))
                                : new Parameter(
                                        "", skip("=") ? EntryKind.OPTIONAL_PARAMETER : EntryKind.PARAMETER, type));
            }
            skip(",");
        }
        return new Parameters(receiver, others);
    }

    private Type type() {
        if (skip("?")) {
            return Type.Wildcard.ANY;
        }
        if (skip("+") || skip("-")) {
            boolean lower = text.charAt(at - 1) == '-';
            return new Type.Wildcard(type(), lower);
        }
        if (skip("(")) {
            Parameters parameters = parameters();
            skip("->");
            return new Type.Function(
                    parameters.receiver(),
                    parameters.others().stream().map(Parameter::type).toList(),
                    type());
        }
        Type type = named(word());
        while (skip("[]")) {
            type = new Type.Array(type);
        }
        return type;
    }

    private Type named(String name) {
        if (name.isEmpty()) {
            throw new IllegalStateException("The table of " + owner + " lacks a type at offset " + at);
        }
        for (int i = variables.size() - 1; i >= 0; i--) {
            if (variables.get(i).name().equals(name)) {
                return variables.get(i);
            }
        }
        Type primitive = Type.Primitive.named(name);
        if (primitive != null) {
            return primitive;
        }
        JvmClass type =
                name.contains(".") ? PlatformClasses.named(name) : PlatformClasses.find(owner.packageName(), name);
        List<Type> arguments = new ArrayList<>(0);
        if (skip("<")) {
            do {
                arguments.add(type());
            } while (skip(","));
            skip(">");
        }
        return new Declared(type != null ? type : PlatformClasses.named("java.lang." + name), arguments);
    }

    private boolean skip(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }
}
