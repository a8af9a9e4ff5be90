package dev.tandem.examples;

import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import java.io.PrintStream;
import java.util.List;

/** The memory store alone: facts that are found by a question, within their own scopes. */
public final class RememberFacts {
    private RememberFacts() {}

    public static void main(String[] args) {
        run(System.out);
    }

    static void run(PrintStream out) {
        MemoryStore store = MemoryStore.inMemory();
        MemoryScope shop = MemoryScope.project("shop");
        store.put(shop, "Deploys go out on Tuesdays");
        store.put(shop, "The tests need PostgreSQL");
        store.put(MemoryScope.project("blog"), "Deploy by pushing to main");

        for (String question : List.of("When do we deploy?", "What is the capital of Peru?")) {
            List<Memory> found = store.search(List.of(shop), question, 5);
            out.println(question + " " + found.stream().map(Memory::text).toList());
        }
    }
}
