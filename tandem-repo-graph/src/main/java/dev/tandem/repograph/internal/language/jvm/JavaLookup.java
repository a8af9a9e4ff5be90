package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.jvm.Meaning.Named;
import dev.tandem.repograph.internal.language.jvm.Meaning.Value;
import dev.tandem.repograph.internal.language.jvm.types.Candidate;
import dev.tandem.repograph.internal.language.jvm.types.JvmClass;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Primitive;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** Java's rules for names (chapter 6 of its specification). */
final class JavaLookup implements Lookup {
    private final JvmEvaluator evaluator;
    private final TypeNames typeNames;
    private final ClassFinder classes;
    private final Members members;

    JavaLookup(JvmEvaluator evaluator, TypeNames typeNames, Members members) {
        this.evaluator = evaluator;
        this.typeNames = typeNames;
        this.classes = typeNames.classes();
        this.members = members;
    }

    @Override
    public Meaning name(Scope scope, String name) {
        for (Scope at = scope; at != null; at = at.parent()) {
            Value field =
                    at.kind() == ScopeKind.TYPE ? members.field(classes.of(at).self(), name, scope) : null;
            if (field != null) {
                return field;
            }
        }
        for (JvmClass owner : staticImports(scope, name)) {
            Value field = members.field(owner.raw(), name, scope);
            if (field != null) {
                return field;
            }
        }
        Type type = DottedNames.isCapitalized(name)
                        || !scope.uses().definitionsNamed(name).isEmpty()
                ? typeNames.lookup(scope, name, TypeNames.FULL)
                : null;
        return type != null ? evaluator.named(type) : new Meaning.Prefix(name);
    }

    @Override
    public Meaning member(Meaning receiver, String name, Scope scope) {
        if (receiver instanceof Meaning.Prefix prefix) {
            return evaluator.inPackage(prefix, name, scope);
        }
        Value owner = receiver instanceof Named named ? Value.of(named.type()) : evaluator.value(receiver);
        if (owner.type() instanceof Type.Array) {
            return owner.then(Primitive.INT);
        }
        Value field = members.field(owner.type(), name, scope);
        if (field != null) {
            return field.atMost(owner.confidence());
        }
        Named nested = members.nestedClass(owner.type(), name);
        return nested != null ? nested : members.guessField(owner.type(), name, scope);
    }

    @Override
    public List<Callees> callees(Scope scope, String name) {
        Confidence confidence = Confidence.EXTRACTED;
        for (Scope at = scope; at != null; at = at.parent()) {
            if (at.kind() == ScopeKind.TYPE || at.kind() == ScopeKind.FILE) {
                Callees own = members.methods(classes.of(at).self(), name, scope);
                if (!own.candidates().isEmpty()) {
                    return List.of(own.atMost(confidence));
                }
                // A library's class may have such a method, which would hide those further out.
                confidence =
                        own.partial() && at.enclosing(ScopeKind.FUNCTION) != null ? Confidence.INFERRED : confidence;
            }
        }
        List<JvmClass> owners = staticImports(scope, name);
        List<Candidate> imported = new ArrayList<>();
        for (JvmClass owner : owners) {
            for (Candidate each : members.methods(owner.raw(), name, scope).candidates()) {
                if (each.member().has(Flags.STATIC)) {
                    imported.add(each);
                }
            }
        }
        // Two classes may inherit one method.
        return List.of(Callees.of(owners.size() > 1 ? List.copyOf(new LinkedHashSet<>(imported)) : imported));
    }

    @Override
    public List<Callees> callees(Meaning receiver, String name, Scope scope) {
        if (receiver instanceof Named named) {
            return List.of(members.methods(named.type(), name, scope), members.ofCompanion(named.type(), name, scope));
        }
        if (receiver instanceof Meaning.Prefix prefix && DottedNames.isCapitalized(prefix.dottedName())) {
            return List.of();
        }
        Value value = evaluator.value(receiver);
        Callees found = members.methods(value.type(), name, scope).atMost(value.confidence());
        return found.candidates().isEmpty() ? members.guessMethods(value.type(), name, scope) : List.of(found);
    }

    @Override
    public Value self(Scope scope, String label) {
        for (Scope at = scope; at != null; at = at.parent()) {
            if (at.kind() == ScopeKind.TYPE && (label.isEmpty() || at.name().equals(label))) {
                return Value.of(classes.of(at).self());
            }
        }
        return Meaning.UNKNOWN;
    }

    /** The classes from which the file imports this name singly, or else those from which it imports everything. */
    private List<JvmClass> staticImports(Scope scope, String name) {
        Scope file = scope.uses().fileScope();
        List<Entry> single = file.entries(name);
        List<JvmClass> owners = new ArrayList<>(0);
        for (Entry entry : single.isEmpty() ? file.entries("") : single) {
            String imported = entry.term().name();
            String owner = single.isEmpty() ? imported : DottedNames.withoutLastPart(imported);
            JvmClass found = DottedNames.isCapitalized(DottedNames.lastPart(owner))
                    ? members.importedClass(owner, file.file())
                    : null;
            if (found != null) {
                owners.add(found);
            }
        }
        return owners;
    }
}
