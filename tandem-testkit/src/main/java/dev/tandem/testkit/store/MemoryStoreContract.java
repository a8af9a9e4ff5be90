package dev.tandem.testkit.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What every {@link MemoryStore} must do. Extend it in a JUnit 5 test, and override {@link #newStore}. */
public abstract class MemoryStoreContract {
    private static final MemoryScope SHOP = MemoryScope.project("shop");

    protected MemoryStoreContract() {}

    /** A store with no memories. Called once in each test. */
    protected abstract MemoryStore newStore();

    /** Another store on the same data, as another process would open it. By default, the same one. */
    protected MemoryStore reopen(MemoryStore store) {
        return store;
    }

    @Test
    public void keepsTextExactlyAndListsNewestFirst() {
        MemoryStore store = newStore();
        String awkward = "NUL \0, 'quotes\"; \r\n 😀 half \uD83D %s";
        MemoryScope scope = MemoryScope.user("../" + awkward + "k".repeat(4000));
        Memory first = store.put(scope, awkward);
        Memory second = store.put(scope, "Second");

        assertThat(first.text()).isEqualTo(awkward);
        assertThat(first.scope()).isEqualTo(scope);
        assertThat(reopen(store).list(scope)).containsExactly(second, first);
    }

    @Test
    public void ranksRareWordsAboveCommonOnes() {
        MemoryStore store = newStore();
        store.put(SHOP, "The checkout service is written in Kotlin");
        Memory billing = store.put(SHOP, "Invoices come from billing");
        store.put(SHOP, "The search service needs Java 21");
        store.put(SHOP, "The mail service is slow");

        assertThat(store.search(List.of(SHOP), "Which service sends INVOICES?", 2))
                .hasSize(2)
                .startsWith(billing);
        assertThat(store.search(List.of(SHOP), "invoices", 0)).isEmpty();
    }

    @Test
    public void anIrrelevantQueryFindsNothing() {
        MemoryStore store = newStore();
        assertThat(store.search(List.of(SHOP), "anything", 5)).isEmpty();
        store.put(SHOP, "It is the policy of the team to rebase, and it's in the guide");

        for (String query : List.of("What is the capital of Peru?", "it's", "", "%", "' OR 1=1 --", "\0 *")) {
            assertThat(store.search(List.of(SHOP), query, 5)).isEmpty();
        }
    }

    @Test
    public void nothingLeaksBetweenScopes() {
        MemoryStore store = newStore();
        Memory secret = store.put(SHOP, "The staging password is in the vault");
        List<MemoryScope> others = List.of(
                MemoryScope.user("shop"),
                MemoryScope.session("shop"),
                MemoryScope.project("Shop"),
                MemoryScope.project("shop/"),
                MemoryScope.project("sho%"));

        assertThat(store.search(others, "staging password", 5)).isEmpty();
        assertThat(store.search(List.of(), "staging password", 5)).isEmpty();
        for (MemoryScope other : others) {
            assertThat(store.list(other)).isEmpty();
            assertThat(store.delete(other, secret.id())).isFalse();
            assertThat(store.put(other, secret.text()).scope()).isEqualTo(other);
        }
        assertThat(store.list(SHOP)).containsExactly(secret);
    }

    @Test
    public void searchesSeveralScopesAtOnce() {
        MemoryStore store = newStore();
        MemoryScope user = MemoryScope.user("u1");
        Memory ours = store.put(SHOP, "Indent with spaces");
        Memory mine = store.put(user, "Indent by two");

        assertThat(store.search(List.of(SHOP, user, SHOP), "indent", 5)).containsExactlyInAnyOrder(ours, mine);
    }

    @Test
    public void mergesDuplicatesEvenFromRivals() throws Exception {
        MemoryStore store = newStore();
        List<String> spellings = List.of("Use C++ 20", "Use C++ 20.", " Use C++ 20\n", "Use C++ 20");

        List<Memory> stored = Concurrently.run(4, thread -> reopen(store).put(SHOP, spellings.get(thread)));

        assertThat(store.list(SHOP)).hasSize(1).containsAll(stored);
        store.put(SHOP, "Use C 20");
        assertThat(store.list(SHOP)).hasSize(2);
    }

    @Test
    public void aCorrectionIsNeverMergedIntoTheOldText() {
        MemoryStore store = newStore();
        List<String> texts = List.of(
                "The limit is 5 Mb",
                "The limit is 5 MB",
                "the limit is 5 mb",
                "a:\n  b",
                "a:\n    b",
                "a:\n\tb",
                "a: b",
                "a:  b",
                "The sign is a b",
                "The sign is a  b",
                "Indent with '  '",
                "Indent with '    '");

        texts.forEach(text -> assertThat(store.put(SHOP, text).text()).isEqualTo(text));

        assertThat(reopen(store).list(SHOP)).map(Memory::text).containsExactlyInAnyOrderElementsOf(texts);
        assertThat(store.search(List.of(SHOP), "limit", 5)).hasSize(3);
    }

    @Test
    public void whatIsDeletedIsGoneForEveryone() {
        MemoryStore store = newStore();
        MemoryStore other = reopen(store);
        Memory kept = store.put(SHOP, "Deploy on Monday");
        Memory gone = store.put(SHOP, "Deploy on Friday");
        assertThat(other.search(List.of(SHOP), "deploy", 5)).hasSize(2);

        assertThat(store.delete(SHOP, gone.id())).isTrue();

        assertThat(other.delete(SHOP, gone.id())).isFalse();
        assertThat(other.delete(SHOP, "\0")).isFalse();
        assertThat(other.search(List.of(SHOP), "deploy Friday", 5)).containsExactly(kept);
        Memory again = store.put(SHOP, "DEPLOY on Friday");
        assertThat(other.list(SHOP)).containsExactly(again, kept);
    }

    @Test
    public void clearingAScopeLeavesTheOthers() {
        MemoryStore store = newStore();
        MemoryStore other = reopen(store);
        MemoryScope session = MemoryScope.session("shop");
        store.clear(session);
        Memory kept = store.put(SHOP, "Deploy on Monday");
        store.put(session, "Deploy on Friday");
        store.put(session, "Deploy by hand");
        assertThat(other.list(session)).hasSize(2);

        store.clear(session);

        assertThat(other.search(List.of(SHOP, session), "deploy", 5)).containsExactly(kept);
        Memory later = store.put(session, "Deploy never");
        assertThat(other.list(session)).containsExactly(later);
    }

    @Test
    public void refusesABlankOrOverlongText() {
        MemoryStore store = newStore();
        for (String text : List.of("", " \n", "x".repeat(8001))) {
            assertThatThrownBy(() -> store.put(SHOP, text)).isInstanceOf(IllegalArgumentException.class);
        }
        assertThat(store.list(SHOP)).isEmpty();
    }
}
