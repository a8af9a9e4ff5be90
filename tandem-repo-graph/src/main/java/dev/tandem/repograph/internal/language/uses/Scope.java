package dev.tandem.repograph.internal.language.uses;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A region of a file that binds names. Every definition has one, so a scope also stands for its definition. */
public final class Scope {
    private final Uses uses;
    private final int id;
    private final ScopeKind kind;
    private final @Nullable Scope parent;
    private final int definition;
    private final int flags;
    private final int entriesAt;
    private List<Scope> children = List.of();
    private volatile @Nullable NameTable names;

    private record NameTable(Map<String, List<Scope>> definitions, Map<String, List<Entry>> entries, List<Entry> all) {}

    Scope(Uses uses, int id, ScopeKind kind, @Nullable Scope parent, int definition, int flags, int entriesAt) {
        this.uses = uses;
        this.id = id;
        this.kind = kind;
        this.parent = parent;
        this.definition = definition;
        this.flags = flags;
        this.entriesAt = entriesAt;
    }

    void adopt(Scope child) {
        if (children.isEmpty()) {
            children = new ArrayList<>();
        }
        children.add(child);
    }

    public Uses uses() {
        return uses;
    }

    public int file() {
        return uses.file();
    }

    /** Its number within the file. */
    public int id() {
        return id;
    }

    public ScopeKind kind() {
        return kind;
    }

    /** Null for the file's scope. */
    public @Nullable Scope parent() {
        return parent;
    }

    /** This scope or the nearest one around it of that kind. */
    public @Nullable Scope enclosing(ScopeKind wanted) {
        Scope scope = this;
        while (scope != null && scope.kind != wanted) {
            scope = scope.parent;
        }
        return scope;
    }

    /** The scopes directly inside, in source order. */
    public List<Scope> children() {
        return children;
    }

    public boolean isDefinition() {
        return definition >= 0;
    }

    /** The index of its definition in the file's facts, or -1. */
    public int definitionIndex() {
        return definition;
    }

    /** The index of the innermost definition that holds it or is it, or -1. */
    public int definitionAround() {
        Scope scope = this;
        while (scope.definition < 0 && scope.parent != null) {
            scope = scope.parent;
        }
        return scope.definition;
    }

    /** Only for a scope that {@link #isDefinition}. */
    public Definition definition() {
        return uses.definitions().get(definition);
    }

    /** Empty if it is no definition. */
    public String name() {
        return definition < 0 ? "" : definition().name();
    }

    public boolean is(SymbolKind symbolKind) {
        return definition >= 0 && definition().kind() == symbolKind;
    }

    public int flags() {
        return flags;
    }

    /** Whether any of these {@link Flags} is set. */
    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** The definitions of this name directly inside, in source order, without the {@link Flags#UNBOUND} ones. */
    public List<Scope> definitions(String name) {
        return names().definitions().getOrDefault(name, List.of());
    }

    /** The entries of this name, in source order. */
    public List<Entry> entries(String name) {
        return names().entries().getOrDefault(name, List.of());
    }

    public List<Entry> entries() {
        return names().all();
    }

    /** Whether any entry has this role. */
    public boolean binds(EntryKind role) {
        for (Entry entry : entries()) {
            if (entry.kind() == role) {
                return true;
            }
        }
        return false;
    }

    /** The terms of the entries that have this role and no name. */
    public List<Term> terms(EntryKind role) {
        List<Term> terms = new ArrayList<>(2);
        for (Entry entry : entries("")) {
            if (entry.kind() == role) {
                terms.add(entry.term());
            }
        }
        return terms;
    }

    /** The term of the first entry that has this name. */
    public Optional<Term> term(String name) {
        List<Entry> named = entries(name);
        return named.isEmpty() ? Optional.empty() : Optional.of(named.get(0).term());
    }

    /** A function's parameters, in order. */
    public List<Entry> parameters() {
        return entries().stream().filter(entry -> entry.kind().isParameter()).toList();
    }

    /** Whether a function's parameters take this many arguments. */
    public boolean accepts(int argumentCount) {
        int required = 0;
        int optional = 0;
        boolean rest = false;
        for (Entry entry : entries()) {
            required += entry.kind() == EntryKind.PARAMETER ? 1 : 0;
            optional += entry.kind() == EntryKind.OPTIONAL_PARAMETER ? 1 : 0;
            rest |= entry.kind() == EntryKind.REST_PARAMETER;
        }
        return argumentCount >= required && (rest || argumentCount <= required + optional);
    }

    private NameTable names() {
        NameTable known = names;
        if (known == null) {
            known = readNames();
            names = known;
        }
        return known;
    }

    private NameTable readNames() {
        List<Entry> entries = uses.entries(entriesAt);
        NameTable read = new NameTable(
                children.isEmpty() ? Map.of() : new HashMap<>(),
                entries.isEmpty() ? Map.of() : new HashMap<>(),
                entries);
        for (Scope child : children) {
            if (child.isDefinition() && !child.has(Flags.UNBOUND)) {
                read.definitions()
                        .computeIfAbsent(child.name(), key -> new ArrayList<>(1))
                        .add(child);
            }
        }
        for (Entry entry : entries) {
            read.entries()
                    .computeIfAbsent(entry.name(), key -> new ArrayList<>(1))
                    .add(entry);
        }
        return read;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Scope scope && id == scope.id && file() == scope.file();
    }

    @Override
    public int hashCode() {
        return file() * 1_000_003 + id;
    }

    @Override
    public String toString() {
        return kind + " " + name();
    }
}
