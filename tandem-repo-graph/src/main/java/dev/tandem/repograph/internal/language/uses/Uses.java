package dev.tandem.repograph.internal.language.uses;

import static dev.tandem.repograph.internal.store.CorruptIndexException.checkIndex;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.store.CorruptIndexException;
import dev.tandem.repograph.internal.store.Input;
import dev.tandem.repograph.internal.text.Lazy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link UsesBuilder} wrote. Only the outline of the scopes is decoded up front. Safe for many threads. */
public final class Uses {
    private static final ScopeKind[] KINDS = ScopeKind.values();
    private static final EntryKind[] ROLES = EntryKind.values();
    private static final Relation[] RELATIONS = Relation.values();

    private final int file;
    private final List<Definition> definitions;
    private final ByteBuffer bytes;
    private final String namespace;
    private final int[] stringsAt;
    private final @Nullable String[] strings;
    private final ByteBuffer terms;
    private final ByteBuffer uses;
    private final Scope[] scopes;
    private final Scope[] definitionScopes;
    private final Lazy<Map<String, List<Scope>>> byName = Lazy.racing(this::groupByName);

    public Uses(int file, FileFacts facts) {
        this.file = file;
        definitions = facts.definitions();
        bytes = facts.uses().hasRemaining() ? facts.uses().slice() : new UsesBuilder().encodeUses();
        Input in = new Input(bytes, 0);
        namespace = in.string();
        stringsAt = new int[in.count()];
        strings = new String[stringsAt.length];
        for (int i = 0; i < stringsAt.length; i++) {
            stringsAt[i] = in.position();
            in.skipBlock();
        }
        terms = in.block();
        uses = in.block();
        scopes = new Scope[in.count()];
        definitionScopes = new Scope[definitions.size()];
        readScopes(in);
        if (scopes.length == 0 || Arrays.asList(definitionScopes).contains(null)) {
            throw new CorruptIndexException("a file or definition has no scope");
        }
    }

    private void readScopes(Input in) {
        int lastDefinition = -1;
        for (int id = 0; id < scopes.length; id++) {
            ScopeKind kind = in.oneOf(KINDS);
            Scope parent = scopes[id - in.index(id + 1)];
            int flags = in.varint();
            int step = in.index(definitions.size() - lastDefinition);
            lastDefinition += step;
            scopes[id] = new Scope(this, id, kind, parent, step == 0 ? -1 : lastDefinition, flags, in.position());
            in.skipBlock();
            if (step > 0) {
                definitionScopes[lastDefinition] = scopes[id];
            }
            if (parent != null) {
                parent.adopt(scopes[id]);
            }
        }
    }

    /** The file's package or namespace, read without decoding anything else. */
    public static String namespaceOf(FileFacts facts) {
        ByteBuffer bytes = facts.uses();
        return bytes.hasRemaining() ? new Input(bytes).string() : "";
    }

    public int file() {
        return file;
    }

    public String namespace() {
        return namespace;
    }

    public List<Definition> definitions() {
        return definitions;
    }

    public Scope fileScope() {
        return scopes[UsesBuilder.FILE_SCOPE];
    }

    public Scope scope(int id) {
        return scopes[checkIndex(id, scopes.length)];
    }

    /** Every scope, each after its parent. */
    public List<Scope> scopes() {
        return Collections.unmodifiableList(Arrays.asList(scopes));
    }

    public Scope scopeOf(int definition) {
        return definitionScopes[definition];
    }

    /** The definitions of this name at any depth, in source order. */
    public List<Scope> definitionsNamed(String name) {
        return byName.get().getOrDefault(name, List.of());
    }

    private Map<String, List<Scope>> groupByName() {
        return Arrays.stream(definitionScopes).collect(Collectors.groupingBy(Scope::name));
    }

    /** Decodes the uses, in the order in which they were recorded. */
    public List<Use> all() {
        List<Use> all = new ArrayList<>();
        int line = 0;
        int scope = 0;
        int term = 0;
        for (Input in = new Input(uses, 0); in.hasMore(); ) {
            int head = in.signed();
            line = checkIndex(line + (head >> UsesBuilder.RELATION_BITS), Integer.MAX_VALUE);
            scope += in.signed();
            term += in.signed();
            int relation = checkIndex(head & ((1 << UsesBuilder.RELATION_BITS) - 1), RELATIONS.length);
            all.add(new Use(RELATIONS[relation], scope(scope), line, term(term)));
        }
        return all;
    }

    /** Every distinct name that the file's terms and entries spell. */
    public List<String> names() {
        List<String> names = new ArrayList<>(strings.length);
        for (int id = 0; id < strings.length; id++) {
            names.add(string(id));
        }
        return names;
    }

    Term term(int offset) {
        return new Term(this, new Input(terms, offset));
    }

    /** Threads may race to decode a text, and get equal ones. */
    String string(int id) {
        String text = strings[checkIndex(id, strings.length)];
        if (text == null) {
            text = new Input(bytes, stringsAt[id]).string();
            strings[id] = text;
        }
        return text;
    }

    List<Entry> entries(int at) {
        List<Entry> entries = new ArrayList<>();
        Input in = new Input(bytes, at);
        int length = in.count();
        for (int end = in.position() + length; in.position() < end; ) {
            entries.add(new Entry(in.oneOf(ROLES), string(in.varint()), term(in.varint())));
        }
        return entries;
    }
}
