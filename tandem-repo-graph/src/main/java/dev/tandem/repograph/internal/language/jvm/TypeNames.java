package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.types.ForeignClass;
import dev.tandem.repograph.internal.language.jvm.types.JvmClass;
import dev.tandem.repograph.internal.language.jvm.types.Subtyping;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Primitive;
import dev.tandem.repograph.internal.language.jvm.types.Type.Variable;
import dev.tandem.repograph.internal.language.jvm.types.Type.Wildcard;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns the types that a file writes into {@link Type}s.
 *
 * <p>Names and inheritance depend on each other: a name may mean a class that an enclosing class inherits, and that
 * class's supertypes are names in turn. So a lookup has a level. At level 0 it ignores inherited classes, and at each
 * higher one it sees the hierarchies as the level below resolved them. Nothing can then wait on itself, whatever cycles
 * the sources hold, and no answer depends on which question came first.
 */
final class TypeNames {
    /** The level that everything outside this class and {@link SourceClass} uses. */
    static final int FULL = 3;

    private static final int MAX_ALIASES = 4;

    private final ClassFinder classes;
    private final Map<Scope, Map<String, Optional<Type>>> namesByFile = new ConcurrentHashMap<>();

    TypeNames(Project project, PackageIndex packages, DuplicateClasses copies) {
        classes = new ClassFinder(project, packages, copies, this);
    }

    ClassFinder classes() {
        return classes;
    }

    /** The type that a term spells. */
    Type type(Term term) {
        return type(term, 0);
    }

    /** The type arguments of a term that may be generic. */
    List<Type> arguments(Term term) {
        return term.op() == Op.GENERIC ? Subtyping.allBoxed(types(term.operands(1), 0)) : List.of();
    }

    /** The type of a value that is given by its declared type, or null if the term is some other expression. */
    @Nullable
    Type declaredType(Term value) {
        return switch (value.op()) {
            case INSTANCE -> type(value.operand(0));
            case BUILTIN, UNKNOWN -> type(value);
            default -> null;
        };
    }

    private Type type(Term term, int aliases) {
        return switch (term.op()) {
            case TYPE_NAME, MEMBER -> applied(term, List.of(), aliases);
            case GENERIC -> applied(term.operand(0), types(term.operands(1), aliases), aliases);
            case ARRAY -> Type.Array.of(type(term.operand(0), aliases));
            case BUILTIN -> {
                Primitive primitive = Primitive.named(term.name());
                yield primitive != null
                        ? primitive
                        : classes.lang(term.name(), term.file()).raw();
            }
            case SPECIAL -> special(term.name(), types(term.operands(0), aliases));
            default -> Type.unknown();
        };
    }

    private List<Type> types(List<Term> terms, int aliases) {
        List<Type> types = new ArrayList<>(terms.size());
        for (Term term : terms) {
            types.add(type(term, aliases));
        }
        return types;
    }

    private static Type special(String form, List<Type> parts) {
        int last = parts.size() - 1;
        return switch (form) {
            case JvmTerms.EXTENDS -> parts.isEmpty() ? Wildcard.ANY : new Wildcard(parts.get(0), false);
            case JvmTerms.SUPER -> new Wildcard(parts.get(0), true);
            case JvmTerms.INTERSECTION -> new Type.Intersection(parts);
            case JvmTerms.FUNCTION -> new Type.Function(null, parts.subList(0, last), parts.get(last));
            case JvmTerms.RECEIVER_FUNCTION -> new Type.Function(parts.get(0), parts.subList(1, last), parts.get(last));
            default -> Type.unknown();
        };
    }

    private Type applied(Term name, List<Type> arguments, int aliases) {
        Type named = named(name, null, FULL);
        if (named instanceof Type.Array && !arguments.isEmpty()) {
            return Type.Array.of(Subtyping.boxed(Subtyping.upperBound(arguments.get(0))));
        }
        if (!(named instanceof Declared declared)) {
            return named;
        }
        return expanded(new Declared(declared.type(), Subtyping.allBoxed(arguments)), aliases);
    }

    /** What a Kotlin alias stands for; any other type is itself. */
    Type expanded(Declared type, int aliases) {
        Scope definition = type.type().definition();
        if (definition == null || !definition.is(SymbolKind.TYPE_ALIAS)) {
            return type;
        }
        List<Term> target = definition.terms(EntryKind.RESULT);
        return target.isEmpty() || aliases == MAX_ALIASES
                ? Type.unknown()
                : type.specialize(type(target.get(0), aliases + 1));
    }

    /**
     * What a name, which may be qualified, means: without type arguments, and a foreign class if it is not found.
     *
     * @param from where to look it up, if not where it stands
     */
    Type named(Term term, @Nullable Scope from, int level) {
        Deque<String> parts = new ArrayDeque<>();
        Term root = term;
        while (root.op() == Op.MEMBER || root.op() == Op.GENERIC) {
            if (root.op() == Op.MEMBER) {
                parts.push(root.name());
            }
            root = root.operand(0);
        }
        String written = parts.isEmpty() ? root.name() : root.name() + "." + String.join(".", parts);
        Type found = null;
        if (root.op() == Op.TYPE_NAME) {
            found = lookup(from != null ? from : root.scope(), root.name(), level);
            if (found == null && !parts.isEmpty()) {
                found = raw(classes.qualified(written, term.file(), level));
                parts.clear();
            }
        } else if (from != null) {
            // The class in "outer.new Inner() {}" is nearly always in scope as well.
            found = lookup(from, term.lastName(), level);
            parts.clear();
        }
        for (String part : parts) {
            found = found instanceof Declared owner ? raw(classes.member(owner.type(), part, level)) : null;
        }
        return found != null ? found : new ForeignClass(written).raw();
    }

    /** The type variable or class that a simple name means in a scope, or null if nothing declares or imports it. */
    @Nullable
    Type lookup(Scope from, String name, int level) {
        Scope scope = from;
        for (; scope.parent() != null; scope = scope.parent()) {
            for (Entry entry : scope.entries(name)) {
                if (entry.kind() == EntryKind.TYPE_PARAMETER) {
                    return variable(scope, entry);
                }
            }
            JvmClass found = scope.kind() == ScopeKind.TYPE
                    ? classes.member(classes.of(scope), name, level)
                    : inside(scope, name);
            if (found != null) {
                return found.raw();
            }
        }
        if (level < FULL) {
            return inFile(scope, name, level);
        }
        Map<String, Optional<Type>> names = namesByFile.computeIfAbsent(scope, key -> new ConcurrentHashMap<>());
        Scope file = scope;
        return Memo.shared(names, name, key -> Optional.ofNullable(inFile(file, key, level)))
                .orElse(null);
    }

    /** The class of this name that is declared directly in the scope. */
    @Nullable
    JvmClass inside(Scope scope, String name) {
        for (Scope definition : scope.definitions(name)) {
            if (definition.kind() == ScopeKind.TYPE || definition.is(SymbolKind.TYPE_ALIAS)) {
                return classes.of(definition);
            }
        }
        return null;
    }

    private @Nullable Type inFile(Scope file, String name, int level) {
        JvmClass found = inside(file, name);
        if (found != null) {
            return found.raw();
        }
        for (Entry entry : file.entries(name)) {
            String imported = entry.term().name();
            found = classes.qualified(imported, file.file(), level);
            if (found != null || isForeignClass(imported, file.file(), level)) {
                return (found != null ? found : new ForeignClass(imported)).raw();
            }
        }
        found = classes.topLevel(file.uses().namespace(), name, file.file());
        for (Term wildcard : found == null ? file.terms(EntryKind.WILDCARD) : List.<Term>of()) {
            found = classes.qualified(wildcard.name() + "." + name, file.file(), level);
            if (found != null) {
                break;
            }
        }
        Type type = found != null ? found.raw() : classes.dialect(file.file()).builtinType(name);
        return type != null ? type : raw(classes.topLevel("java.lang", name, file.file()));
    }

    /** Whether an import that leads to no class may name a library's class, rather than a member of ours. */
    private boolean isForeignClass(String imported, int file, int level) {
        return DottedNames.isCapitalized(DottedNames.lastPart(imported))
                && classes.qualified(DottedNames.withoutLastPart(imported), file, level) == null;
    }

    List<Variable> typeParameters(Scope scope) {
        List<Variable> variables = new ArrayList<>(0);
        for (Entry entry : scope.entries()) {
            if (entry.kind() == EntryKind.TYPE_PARAMETER) {
                variables.add(variable(scope, entry));
            }
        }
        return variables;
    }

    private Variable variable(Scope owner, Entry entry) {
        return new Variable(
                owner,
                entry.name(),
                () -> entry.term().op() == Op.UNKNOWN
                        ? classes.lang("Object", owner.file()).raw()
                        : type(entry.term()));
    }

    private static @Nullable Type raw(@Nullable JvmClass type) {
        return type == null ? null : type.raw();
    }
}
