package dev.tandem.core.run.internal.tools;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.tool.Description;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** {@code memory_store}, {@code memory_search}, {@code memory_list} and {@code memory_delete}, within one run's scopes. */
public final class MemoryTools {
    private static final int MAX_RESULTS = 50;

    record Store(
            @Description("One fact that stands alone") String text,
            @Description("session, project or user") Optional<String> scope) {}

    record Search(String query) {}

    record Listing(Optional<Integer> offset) {}

    record Delete(String id) {}

    private final MemoryStore store;
    private final List<MemoryScope> scopes;

    private MemoryTools(MemoryStore store, List<MemoryScope> scopes) {
        this.store = store;
        this.scopes = scopes;
    }

    /** The first scope is where facts go by default. */
    public static List<Tool> create(MemoryStore store, List<MemoryScope> scopes) {
        MemoryTools tools = new MemoryTools(store, scopes);
        return List.of(
                Tools.of("memory_store", "Remembers a fact for later conversations.", Store.class, tools::store),
                Tools.readOnly(
                        "memory_search",
                        "Searches remembered facts.",
                        Search.class,
                        search -> show(store.search(scopes, search.query(), MAX_RESULTS))),
                Tools.readOnly("memory_list", "Lists remembered facts.", Listing.class, tools::list),
                Tools.of("memory_delete", "Forgets a fact.", Delete.class, tools::delete));
    }

    private String store(Store fact) {
        String wanted = fact.scope().orElse(kind(scopes.get(0))).strip();
        MemoryScope scope = scopes.stream()
                .filter(candidate -> kind(candidate).equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no scope '%s' here; use one of %s"
                        .formatted(
                                wanted, scopes.stream().map(MemoryTools::kind).toList())));
        return "Remembered as " + store.put(scope, fact.text()).id() + ".";
    }

    private String list(Listing listing) {
        int offset = Math.max(0, listing.offset().orElse(0));
        List<Memory> rest = scopes.stream()
                .flatMap(scope -> store.list(scope).stream())
                .skip(offset)
                .toList();
        return rest.size() <= MAX_RESULTS
                ? show(rest)
                : show(rest.subList(0, MAX_RESULTS)) + "\n[Go on with offset %d.]".formatted(offset + MAX_RESULTS);
    }

    private String delete(Delete delete) {
        for (MemoryScope scope : scopes) {
            if (store.delete(scope, delete.id())) {
                return "Forgotten.";
            }
        }
        throw new IllegalArgumentException("No memory has the id '%s'".formatted(delete.id()));
    }

    private static String show(List<Memory> memories) {
        return memories.isEmpty()
                ? "No memories."
                : memories.stream()
                        .map(memory -> JsonNodeFactory.instance
                                .objectNode()
                                .put("id", memory.id())
                                .put("scope", kind(memory.scope()))
                                .put("text", memory.text())
                                .toString())
                        .collect(Collectors.joining("\n"));
    }

    private static String kind(MemoryScope scope) {
        return scope.kind().name().toLowerCase(Locale.ROOT);
    }
}
