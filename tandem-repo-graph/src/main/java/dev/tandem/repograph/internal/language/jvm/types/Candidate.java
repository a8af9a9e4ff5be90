package dev.tandem.repograph.internal.language.jvm.types;

import dev.tandem.repograph.internal.language.jvm.types.Member.Parameter;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A member that a use may mean.
 *
 * @param owner the member's class, with the type arguments that it has for this use
 * @param extended the type of the value that a Kotlin extension is used on
 */
public record Candidate(
        Member member, Declared owner, @Nullable Type extended) {
    /** A member that takes no type arguments from a receiver. */
    public static Candidate of(Member member) {
        return new Candidate(member, member.owner().self(), null);
    }

    public static Candidate on(Declared receiver, Member member) {
        Declared owner = receiver.as(member.owner());
        return new Candidate(member, owner != null ? owner : member.owner().raw(), null);
    }

    public Candidate extending(Type value) {
        return new Candidate(member, owner, value);
    }

    /** A type of the member's signature, with the member's own type parameters as their bounds. */
    public Type erased(Type declared) {
        if (member.typeParameters().isEmpty()) {
            return owner.specialize(declared);
        }
        return owner.specialize(declared.map(leaf -> {
            if (leaf instanceof Type.Variable own && member.typeParameters().contains(own)) {
                return own.declaredBound() instanceof Type.Variable outer
                                && !member.typeParameters().contains(outer)
                        ? outer
                        : own.erasure();
            }
            return leaf;
        }));
    }

    /**
     * The declared type of the parameter that each argument goes to, or null if they do not match up.
     *
     * @param spread whether a rest parameter takes its elements one by one, rather than as an array
     */
    public @Nullable List<Type> parametersFor(List<Argument> arguments, boolean spread) {
        List<Parameter> parameters = member.parameters();
        List<Type> types = new ArrayList<>(arguments.size());
        boolean[] given = new boolean[parameters.size()];
        int next = 0;
        for (Argument argument : arguments) {
            int index = argument.trailing() ? parameters.size() - 1 : indexOf(argument.name(), next);
            if (index < 0 || index >= parameters.size()) {
                return null;
            }
            Parameter parameter = parameters.get(index);
            boolean element = spread && parameter.isRest() && argument.name().isEmpty();
            if (given[index] && !element) {
                return null;
            }
            given[index] = true;
            types.add(element && parameter.type() instanceof Type.Array array ? array.element() : parameter.type());
            next = element ? index : index + 1;
        }
        for (int i = 0; i < given.length; i++) {
            EntryKind role = parameters.get(i).kind();
            if (!given[i] && (role == EntryKind.PARAMETER || (role == EntryKind.REST_PARAMETER && !spread))) {
                return null;
            }
        }
        return types;
    }

    private int indexOf(String name, int next) {
        if (name.isEmpty() || member.definition() == null) {
            return next;
        }
        for (int i = 0; i < member.parameters().size(); i++) {
            if (member.parameters().get(i).name().equals(name)) {
                return i;
            }
        }
        return -1;
    }
}
