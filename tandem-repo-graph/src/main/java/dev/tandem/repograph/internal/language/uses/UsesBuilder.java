package dev.tandem.repograph.internal.language.uses;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.facts.StringTable;
import dev.tandem.repograph.internal.store.Output;
import dev.tandem.repograph.internal.syntax.Node;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Records a file's scopes, what they bind, and the uses in them, as its tree is walked in source order.
 *
 * <p>Local variables are never stored: {@link #name} puts a local's value in the place of its name. What remains is
 * written as the file's namespace, a table of texts, and then the terms, the uses and the scopes. {@link Uses} reads it.
 */
@SuppressWarnings("EnumOrdinal") // Stored facts are dropped whenever their format changes.
public class UsesBuilder {
    /** The scope of the whole file. */
    public static final int FILE_SCOPE = 0;

    static final int OP_BITS = 5;
    static final int RELATION_BITS = 3;
    private static final int LOCALS_ONLY = -1;

    private final StringTable strings = new StringTable();
    private final Output terms = new Output().varint(Op.UNKNOWN.ordinal());
    private final Output uses = new Output();
    private final List<OpenScope> scopes = new ArrayList<>();
    private final Deque<Frame> frames = new ArrayDeque<>();
    private final Map<String, Expr> locals = new HashMap<>();
    private final List<Shadowed> shadowed = new ArrayList<>();
    private String namespace = "";
    private int current = FILE_SCOPE;
    private int lastLine;
    private int lastScope;
    private int lastTerm;

    private static final class OpenScope {
        final int parent;
        final ScopeKind kind;
        final int definition;
        final int flags;
        final Map<String, Expr> typeNames = new HashMap<>();

        @Nullable
        Output entries;

        OpenScope(int parent, ScopeKind kind, int definition, int flags) {
            this.parent = parent;
            this.kind = kind;
            this.definition = definition;
            this.flags = flags;
        }
    }

    /** What {@link #close} goes back to. */
    private record Frame(int scope, int shadowedCount) {}

    private record Shadowed(String name, @Nullable Expr value) {}

    protected UsesBuilder() {
        scopes.add(new OpenScope(FILE_SCOPE, ScopeKind.FILE, -1, 0));
    }

    /** Names the package or namespace of the whole file, with dots between the parts. */
    public final void namespace(String dottedName) {
        namespace = dottedName;
    }

    /** The current scope. */
    public final int scope() {
        return current;
    }

    public final ScopeKind kind(int scope) {
        return scopes.get(scope).kind;
    }

    /** The innermost open scope of this kind, or {@link #FILE_SCOPE}. */
    public final int enclosing(ScopeKind kind) {
        int scope = current;
        while (scope != FILE_SCOPE && kind(scope) != kind) {
            scope = scopes.get(scope).parent;
        }
        return scope;
    }

    /** Opens a scope that is no definition, such as a lambda or an anonymous class, and gives it as a value. */
    public final Expr open(ScopeKind kind) {
        return open(kind, 0);
    }

    public final Expr open(ScopeKind kind, int flags) {
        openScope(current, kind, -1, flags);
        return Expr.scoped(Op.ANONYMOUS, "", current);
    }

    /** Opens a block that only ends the life of its {@link #local}s. It costs nothing to store. */
    public final void openLocals() {
        frames.push(new Frame(LOCALS_ONLY, shadowed.size()));
    }

    protected final void openScope(int parent, ScopeKind kind, int definition, int flags) {
        frames.push(new Frame(current, shadowed.size()));
        current = scopes.size();
        scopes.add(new OpenScope(parent, kind, definition, flags));
    }

    /** Closes what was opened last. */
    public final void close() {
        Frame frame = frames.pop();
        while (shadowed.size() > frame.shadowedCount()) {
            Shadowed last = shadowed.remove(shadowed.size() - 1);
            Expr outer = last.value();
            if (outer == null) {
                locals.remove(last.name());
            } else {
                locals.put(last.name(), outer);
            }
        }
        if (frame.scope() != LOCALS_ONLY) {
            current = frame.scope();
        }
    }

    /** The innermost definition that holds the scope, or -1. */
    protected final int definitionAround(int scope) {
        OpenScope open = scopes.get(scope);
        while (open.definition < 0 && open.kind != ScopeKind.FILE) {
            open = scopes.get(open.parent);
        }
        return open.definition;
    }

    /** A variable that means this value from here until the next {@link #close}, or until it is declared again. */
    public final void local(String name, Expr value) {
        shadowed.add(new Shadowed(name, locals.put(name, Expr.local(value))));
    }

    /** Makes an outer local of this name invisible until the next {@link #close}. */
    protected final void hideLocal(String name) {
        if (locals.containsKey(name)) {
            shadowed.add(new Shadowed(name, locals.remove(name)));
        }
    }

    /** Adds an entry to the current scope. A parameter also becomes a {@link #local}. */
    public final void bind(EntryKind role, String name, Expr value) {
        bindIn(current, role, name, value);
        if (role.isParameter()) {
            local(name, value);
        } else if (role == EntryKind.VARIABLE || role == EntryKind.IMPORT) {
            hideLocal(name);
        }
    }

    /** Adds an entry that has no name, such as a result or a wildcard import. */
    public final void bind(EntryKind role, Expr value) {
        bindIn(current, role, "", value);
    }

    /** Adds an entry to any scope, open or closed. */
    public final void bindIn(int scope, EntryKind role, String name, Expr value) {
        OpenScope open = scopes.get(scope);
        if (open.entries == null) {
            open.entries = new Output();
        }
        open.entries.varint(role.ordinal()).varint(strings.id(name)).varint(store(value));
    }

    /** The local of this name, or else whatever the name means in the current scope. */
    public final Expr name(String name) {
        Expr local = locals.get(name);
        return local != null ? local : freeName(name);
    }

    /** A name that no local can hide, as a method's is in Java. */
    public final Expr freeName(String name) {
        return Expr.scoped(Op.NAME, name, current);
    }

    public final Expr typeName(String name) {
        return scopes.get(current).typeNames.computeIfAbsent(name, key -> Expr.scoped(Op.TYPE_NAME, key, current));
    }

    public final Expr self() {
        return Expr.scoped(Op.SELF, "", current);
    }

    public final Expr superOfSelf() {
        return Expr.scoped(Op.SUPER, "", current);
    }

    /** Records a call on the line of this node, and gives its result. */
    public final Expr call(Node at, Expr callee, List<Expr> arguments) {
        return use(Relation.CALLS, at, callee.call(arguments));
    }

    /** Records a call of the type's constructor, and gives the new instance. */
    public final Expr construct(Node at, Expr type, List<Expr> arguments) {
        return use(Relation.CALLS, at, type.construct(arguments));
    }

    /** Records that a symbol is mentioned, unless it is a local, and gives it back. */
    public final Expr refer(Node at, Expr symbol) {
        return use(Relation.REFERENCES, at, symbol);
    }

    /** Records a supertype of the type that is open. */
    public final void extend(Node at, Expr supertype) {
        bind(EntryKind.SUPERTYPE, use(Relation.EXTENDS, at, supertype));
    }

    public final Expr use(Relation relation, Node at, Expr expr) {
        if (expr.op != Op.UNKNOWN) {
            int term = store(expr);
            int line = at.exists() ? at.line() : lastLine;
            uses.signed(((line - lastLine) << RELATION_BITS) | relation.ordinal())
                    .signed(current - lastScope)
                    .signed(term - lastTerm);
            lastLine = line;
            lastScope = current;
            lastTerm = term;
        }
        return expr;
    }

    private int store(Expr expr) {
        if (expr.local) {
            return store(expr.operands.get(0));
        }
        if (expr.offset > 0 || expr.op == Op.UNKNOWN) {
            return expr.offset;
        }
        int[] operands = new int[expr.operands.size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = store(expr.operands.get(i));
        }
        expr.offset = terms.size();
        terms.varint(operands.length << OP_BITS | expr.op.ordinal());
        if (expr.op.hasName()) {
            terms.varint(strings.id(expr.name));
        }
        if (expr.op.hasScope()) {
            terms.varint(expr.scope);
        }
        for (int operand : operands) {
            terms.varint(operand == 0 ? 0 : expr.offset - operand);
        }
        return expr.offset;
    }

    protected final ByteBuffer encodeUses() {
        Output out = new Output().string(namespace);
        strings.writeTo(out);
        out.block(terms).block(uses).varint(scopes.size());
        int lastDefinition = -1;
        Output noEntries = new Output();
        for (int id = 0; id < scopes.size(); id++) {
            OpenScope scope = scopes.get(id);
            out.varint(scope.kind.ordinal()).varint(id - scope.parent).varint(scope.flags);
            out.varint(scope.definition < 0 ? 0 : scope.definition - lastDefinition);
            lastDefinition = Math.max(lastDefinition, scope.definition);
            out.block(scope.entries == null ? noEntries : scope.entries);
        }
        return out.toBuffer();
    }
}
