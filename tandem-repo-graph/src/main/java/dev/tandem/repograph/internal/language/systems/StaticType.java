package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.systems.StaticValue.Slot;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type.
 *
 * @param declarations its parts, or a type parameter's bounds; empty if it is from outside the repository
 * @param slot set if it is a type parameter
 */
public record StaticType(
        List<Scope> declarations,
        String name,
        List<StaticValue> arguments,
        @Nullable Slot slot,
        Confidence confidence) implements StaticValue {
    /** Some type from outside the repository. */
    public static final StaticType FOREIGN = foreign("", List.of());

    public static StaticType foreign(String name, List<StaticValue> arguments) {
        return new StaticType(List.of(), name, arguments, null, Confidence.EXTRACTED);
    }

    public static StaticType of(Scope declaration) {
        return new StaticType(List.of(declaration), declaration.name(), List.of(), null, Confidence.EXTRACTED);
    }

    public boolean isForeign() {
        return declarations.isEmpty() && slot == null;
    }

    public StaticValue argument(int index) {
        return index >= 0 && index < arguments.size() ? arguments.get(index) : Unknown.VALUE;
    }

    public StaticValue lastArgument() {
        return argument(arguments.size() - 1);
    }

    public StaticType withArguments(List<StaticValue> others) {
        return new StaticType(declarations, name, others, slot, confidence);
    }

    /** What its declarations define under this name. The list may be changed. */
    public List<Scope> definitions(String member) {
        List<Scope> all = new ArrayList<>();
        declarations.forEach(declaration -> all.addAll(declaration.definitions(member)));
        return all;
    }

    /** Whether it is that type. One from outside the repository is known only by its name. */
    public boolean is(StaticType wanted) {
        return wanted.isForeign() ? name.equals(wanted.name) : sharesDeclaration(wanted);
    }

    public boolean sharesDeclaration(StaticType other) {
        return !declarations.isEmpty() && other.declarations.contains(declarations.get(0));
    }
}
