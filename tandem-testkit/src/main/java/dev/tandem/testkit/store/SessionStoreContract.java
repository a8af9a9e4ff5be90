package dev.tandem.testkit.store;

import static dev.tandem.core.session.SessionEntry.Kind.APPROVAL;
import static dev.tandem.core.session.SessionEntry.Kind.RUN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.session.LeaseLostException;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.NoSuchSessionException;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.core.session.SessionBusyException;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionExistsException;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.session.SessionPage;
import dev.tandem.core.session.SessionQuery;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.StoredMessage;
import dev.tandem.core.window.Cut;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** What every {@link SessionStore} must do. Extend it in a JUnit 5 test, and override {@link #newStore}. */
public abstract class SessionStoreContract {
    private static final NewSession START = NewSession.of("build").withId("s");
    private static final String AWKWARD = "NUL \0, 'quotes\"; \\u0000 \r\n 😀 half \uD83D \u2028 %s";
    private static final List<Message> EVERY_KIND = List.of(
            Message.user(TextPart.of(AWKWARD), ImagePart.of("image/png", new byte[] {0, -1, 10})),
            Message.assistant(
                    ReasoningPart.of("", "vendor/1", "signature"),
                    TextPart.of(""),
                    ToolCallPart.of("a", "repo.search", "{\"malformed\": "),
                    ReasoningPart.of("again", "vendor/1", "")),
            Message.tool(ToolResultPart.of("a", "x".repeat(300_000)), ToolResultPart.error("b", "")),
            Message.assistant());

    private static final SessionAccess ACCESS = SessionAccess.NONE
            .withDirectory(Path.of("project"))
            .withRules(List.of(PermissionRule.of("read", AWKWARD, Permission.DENY)))
            .inheriting(List.of(PermissionRule.of("*", "*", Permission.ASK)));

    protected SessionStoreContract() {}

    /** A store with no sessions. Called once in each test. */
    protected abstract SessionStore newStore();

    /** Another store on the same data, as another process would open it. By default, the same one. */
    protected SessionStore reopen(SessionStore store) {
        return store;
    }

    private static List<Message> numbered(int count) {
        return IntStream.range(0, count).mapToObj(i -> Message.user("m" + i)).toList();
    }

    @Test
    public void keepsEveryKindOfPartExactly() {
        SessionStore store = newStore();
        store.create(START);
        for (int i = 0; i < EVERY_KIND.size(); i++) {
            assertThat(store.append("s", EVERY_KIND.get(i))).isEqualTo(i);
        }

        SessionStore other = reopen(store);
        assertThat(other.messages("s", 0)).isEqualTo(EVERY_KIND);
        assertThat(other.get("s").messageCount()).isEqualTo(4);
        assertThat(other.get("s").updated())
                .isEqualTo(other.read("s", 3, 1).get(0).time());
    }

    @Test
    public void createsASessionOnceForEachId() throws Exception {
        SessionStore store = newStore();
        List<Optional<Session>> created = Concurrently.run(4, thread -> {
            try {
                return Optional.of(reopen(store).create(START.withTitle(AWKWARD), numbered(thread)));
            } catch (SessionExistsException e) {
                return Optional.empty();
            }
        });

        assertThat(created.stream().flatMap(Optional::stream)).containsExactly(store.get("s"));
        assertThat(store.get("s").title()).isEqualTo(AWKWARD);
        assertThat(store.create(START.withId("S")).id()).isEqualTo("S");
        assertThat(store.create(NewSession.of("plan")).id())
                .isNotEqualTo(store.create(NewSession.of("plan")).id());
    }

    @Test
    public void readsFromAPosition() {
        SessionStore store = newStore();
        store.create(START, numbered(5));

        assertThat(store.read("s", 1, 2)).map(StoredMessage::position).containsExactly(1L, 2L);
        assertThat(store.messages("s", 3)).isEqualTo(numbered(5).subList(3, 5));
        assertThat(store.read("s", 5, 10)).isEmpty();
        assertThat(store.read("s", Long.MAX_VALUE, Integer.MAX_VALUE)).isEmpty();
        assertThat(store.read("s", 0, 0)).isEmpty();
        assertThatThrownBy(() -> store.read("s", -1, 1)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    public void anUnknownOrMalformedIdNamesNoSession() {
        SessionStore store = newStore();
        store.create(START);
        for (String id : List.of("absent", "", "..", "../session/s", "/s", "s\0", "s' OR '1'='1", "s".repeat(500))) {
            assertThat(store.find(id)).isEmpty();
            assertThat(store.delete(id)).isFalse();
            assertThat(store.children(id)).isEmpty();
            for (Runnable call : List.<Runnable>of(
                    () -> store.read(id, 0, 1),
                    () -> store.append(id, Message.user("hi")),
                    () -> store.lease(id).close(),
                    () -> store.rename(id, "t"),
                    () -> store.switchAgent(id, "plan"),
                    () -> store.fork(id, 0))) {
                assertThatThrownBy(call::run).isInstanceOf(NoSuchSessionException.class);
            }
        }
    }

    @Test
    public void listsByPageNewestFirstWhateverHappensBetweenPages() {
        SessionStore store = newStore();
        assertThat(store.list(SessionQuery.first(2)).sessions()).isEmpty();
        List.of("c", "a", "e", "b", "d").forEach(id -> store.create(START.withId(id)));

        SessionPage first = store.list(SessionQuery.first(2));
        store.create(START.withId("late"));
        store.delete("b");
        store.append("c", Message.user("hi"));
        SessionPage rest =
                reopen(store).list(SessionQuery.first(3).after(first.next().orElseThrow()));

        assertThat(first.sessions()).map(Session::id).containsExactly("d", "b");
        assertThat(rest.sessions()).containsExactly(store.get("e"), store.get("a"), store.get("c"));
        assertThat(rest.next()).isEmpty();
        assertThat(store.list(SessionQuery.first(Integer.MAX_VALUE)).sessions()).hasSize(5);
        assertThatThrownBy(() -> store.list(SessionQuery.first(1).after("nonsense")))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    public void storesLineage() {
        SessionStore store = newStore();
        store.create(START);
        store.create(START.withId("z").withParent("s"));
        store.create(START.withId("y").withParent("s"));
        store.create(START.withId("grandchild").withParent("z"));

        assertThat(reopen(store).children("s")).map(Session::id).containsExactly("z", "y");
        assertThat(store.get("s").parentId()).isEmpty();
        store.delete("z");
        assertThat(store.get("grandchild").parentId()).hasValue("z");
    }

    @Test
    public void renamesAndSwitchesAgentEvenDuringARun() {
        SessionStore store = newStore();
        store.create(START);
        try (SessionLease lease = store.lease("s")) {
            lease.append(Message.user("m0"));
            assertThat(reopen(store).rename("s", AWKWARD).title()).isEqualTo(AWKWARD);
            assertThat(reopen(store).switchAgent("s", "plan").agent()).isEqualTo("plan");
            lease.append(Message.user("m1"));
        }
        assertThatThrownBy(() -> store.rename("s", "t".repeat(1001))).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> store.switchAgent("s", " ")).isInstanceOf(IllegalArgumentException.class);

        assertThat(store.get("s").title()).isEqualTo(AWKWARD);
        assertThat(store.get("s").agent()).isEqualTo("plan");
        assertThat(store.messages("s", 0)).isEqualTo(numbered(2));
    }

    @Test
    public void aForkGoesItsOwnWay() {
        SessionStore store = newStore();
        store.create(START.withTitle("Title"), numbered(3));

        Session fork = store.fork("s", 2);
        store.append(fork.id(), Message.user("other"));

        assertThat(fork.title()).isEqualTo("Title");
        assertThat(store.messages("s", 0)).isEqualTo(numbered(3));
        assertThatThrownBy(() -> store.fork("s", 4)).isInstanceOf(IllegalArgumentException.class);
        store.delete("s");
        assertThat(store.messages(fork.id(), 0)).map(Message::text).containsExactly("m0", "m1", "other");
    }

    @Test
    public void exportsEveryMessageAsText() throws IOException {
        SessionStore store = newStore();
        store.create(START, EVERY_KIND);
        StringBuilder json = new StringBuilder();

        store.export("s", json);

        assertThat(json)
                .startsWith("{\"format\":\"tandem-session-export\",\"version\":2,")
                .contains("\"position\":3");
        assertThat(UTF_8.newEncoder().canEncode(json)).isTrue();
    }

    private static SessionEntry entry(SessionEntry.Kind kind, String id, boolean open, int value) {
        return SessionEntry.of(kind, id, open, "{\"value\":" + value + ",\"text\":\"\\u0000 é\"}");
    }

    /** A store may keep no entries, but must say so. */
    private SessionStore storeWithEntries() {
        SessionStore store = newStore();
        store.create(START, numbered(1));
        try {
            assertThat(store.entries("s", RUN)).isEmpty();
        } catch (UnsupportedOperationException refused) {
            Assumptions.abort("This store keeps no entries");
        }
        return store;
    }

    @Test
    public void entriesKeepTheirOrderAndGoWithTheirSession() {
        SessionStore store = storeWithEntries();
        Session before = store.get("s");
        SessionLease lease = store.lease("s");
        lease.saveEntry(entry(RUN, "b", true, 1));
        lease.saveEntry(entry(RUN, "a", true, 2));
        lease.saveEntry(entry(APPROVAL, "a", false, 3));
        lease.saveEntry(entry(RUN, "b", false, 4));
        lease.close();
        assertThatThrownBy(() -> lease.saveEntry(entry(RUN, "c", true, 5))).isInstanceOf(LeaseLostException.class);

        SessionStore other = reopen(store);
        assertThat(other.get("s")).isEqualTo(before);
        assertThat(other.entries("s", RUN)).containsExactly(entry(RUN, "b", false, 4), entry(RUN, "a", true, 2));
        assertThat(other.findEntry("s", APPROVAL, "a")).contains(entry(APPROVAL, "a", false, 3));
        assertThat(other.openEntries(RUN)).containsExactly(entry(RUN, "a", true, 2));
        assertThat(other.openEntries(APPROVAL)).isEmpty();
        assertThat(other.entries(other.fork("s", 1).id(), RUN)).isEmpty();

        store.delete("s");
        assertThat(other.openEntries(RUN)).isEmpty();
        assertThatThrownBy(() -> other.entries("s", RUN)).isInstanceOf(NoSuchSessionException.class);
    }

    @Test
    public void exactlyOneCallerClosesAnEntry() throws Exception {
        SessionStore store = storeWithEntries();
        try (SessionLease lease = store.lease("s")) {
            lease.saveEntry(entry(APPROVAL, "a", true, -1));

            List<Boolean> won =
                    Concurrently.run(6, i -> reopen(store).replaceOpenEntry("s", entry(APPROVAL, "a", false, i)));

            assertThat(won).containsOnlyOnce(true);
            assertThat(store.entries("s", APPROVAL)).containsExactly(entry(APPROVAL, "a", false, won.indexOf(true)));
            assertThat(store.replaceOpenEntry("s", entry(APPROVAL, "unknown", false, 0)))
                    .isFalse();
            assertThat(lease.append(Message.user("m1"))).isEqualTo(1);
        }
    }

    /** A store may refuse a directory and rules, but may not drop them. */
    private static void createRestricted(SessionStore store) {
        try {
            store.create(START, ACCESS, numbered(2));
        } catch (UnsupportedOperationException refused) {
            assertThat(store.find("s")).isEmpty();
            Assumptions.abort("This store keeps no directory or rules");
        }
    }

    @Test
    public void theDirectoryAndRulesHoldInForksChildrenAndExports() throws IOException {
        SessionStore store = newStore();
        createRestricted(store);
        store.create(START.withId("child").withParent("s"));
        store.rename("s", "Renamed");
        store.append("s", Message.user("more"));

        SessionStore other = reopen(store);
        assertThat(other.get("s").access()).isEqualTo(ACCESS);
        assertThat(other.access("child")).isEqualTo(ACCESS);
        assertThat(store.get(other.fork("child", 0).id()).access()).isEqualTo(ACCESS);
        StringBuilder json = new StringBuilder();
        other.export("s", json);
        assertThat(json).contains(ACCESS.toJson());
    }

    @Test
    public void theRulesChangeDuringARunAndNothingElseDoes() {
        SessionStore store = newStore();
        SessionStore other = reopen(store);
        createRestricted(store);
        SessionAccess changed = ACCESS.withRules(List.of(PermissionRule.of("bash", "*", Permission.ASK)));
        try (SessionLease lease = store.lease("s")) {
            lease.saveCut(Cut.at(1));
            Session before = store.get("s");

            assertThat(other.setAccess("s", changed)).isEqualTo(before.withAccess(changed));
            assertThat(lease.append(Message.user("m2"))).isEqualTo(2);
        }
        assertThat(store.get("s").access()).isEqualTo(changed);
        assertThat(other.messages("s", 0)).isEqualTo(numbered(3));
    }

    @Test
    public void aTreeIsDeletedWholeOrNotAtAll() {
        SessionStore store = newStore();
        store.create(START);
        store.create(START.withId("child").withParent("s"));
        store.create(START.withId("grandchild").withParent("child"));
        store.create(START.withId("second").withParent("s"));
        store.create(START.withId("other"));
        try (SessionLease unused = store.lease("child")) {
            assertThatThrownBy(() -> store.deleteTree("s")).isInstanceOf(SessionBusyException.class);
        }

        assertThat(store.deleteTree("s")).containsExactlyInAnyOrder("s", "child", "grandchild", "second");
        assertThat(store.list(SessionQuery.first(9)).sessions())
                .map(Session::id)
                .containsExactly("other");
        assertThat(store.deleteTree("s")).isEmpty();
    }

    @Test
    public void aDeletedIdStartsAfresh() {
        SessionStore store = newStore();
        SessionStore other = reopen(store);
        store.create(START, List.of(Message.user("old")));
        assertThat(other.messages("s", 0)).hasSize(1);

        assertThat(store.delete("s")).isTrue();
        assertThat(store.find("s")).isEmpty();
        store.create(START, numbered(2));

        assertThat(other.messages("s", 0)).isEqualTo(numbered(2));
    }

    @Test
    public void aLeaseKeepsOthersOutUntilItIsClosed() {
        SessionStore store = newStore();
        SessionStore other = reopen(store);
        store.create(START);
        store.create(START.withId("free"));

        try (SessionLease unused = store.lease("s")) {
            for (SessionStore rival : List.of(store, other)) {
                assertThatThrownBy(() -> rival.lease("s")).isInstanceOf(SessionBusyException.class);
                assertThatThrownBy(() -> rival.append("s", Message.user("hi")))
                        .isInstanceOf(SessionBusyException.class);
                assertThatThrownBy(() -> rival.delete("s")).isInstanceOf(SessionBusyException.class);
                rival.lease("free").close();
            }
        }
        assertThat(other.append("s", Message.user("hi"))).isZero();
    }

    @Test
    public void aFormerHolderCanNeitherWriteNorReleaseTheNext() {
        SessionStore store = newStore();
        store.create(START);
        SessionLease former = store.lease("s");
        former.close();

        try (SessionLease next = reopen(store).lease("s")) {
            assertThatThrownBy(() -> former.append(Message.user("late"))).isInstanceOf(LeaseLostException.class);
            assertThatThrownBy(() -> former.saveCut(Cut.NONE)).isInstanceOf(LeaseLostException.class);
            former.close();
            assertThatThrownBy(() -> store.lease("s")).isInstanceOf(SessionBusyException.class);
            assertThat(next.append(Message.user("hi"))).isZero();
        }
    }

    @Test
    public void exactlyOneOfManyRivalsGetsTheLease() throws Exception {
        SessionStore store = newStore();
        store.create(START);
        List<Optional<SessionLease>> leases = Concurrently.run(6, thread -> {
            try {
                return Optional.of(reopen(store).lease("s"));
            } catch (SessionBusyException e) {
                return Optional.empty();
            }
        });
        leases.forEach(lease -> lease.ifPresent(SessionLease::close));

        assertThat(leases).filteredOn(Optional::isPresent).hasSize(1);
    }

    @Test
    public void storesTheCut() {
        SessionStore store = newStore();
        assertThat(store.create(START, numbered(5)).cut()).isEqualTo(Cut.NONE);
        try (SessionLease lease = store.lease("s")) {
            lease.saveCut(Cut.of(1, 5));
            assertThatThrownBy(() -> lease.saveCut(Cut.at(6))).isInstanceOf(IllegalArgumentException.class);
        }

        assertThat(reopen(store).get("s").cut()).isEqualTo(Cut.of(1, 5));
        assertThat(store.messages("s", 0)).isEqualTo(numbered(5));
    }

    @Test
    public void anInterruptedThreadCanStillRecordItsLastMessage() {
        SessionStore store = newStore();
        store.create(START);
        try (SessionLease lease = store.lease("s")) {
            Thread.currentThread().interrupt();
            lease.append(Message.user("m0"));
            assertThat(Thread.interrupted()).isTrue();
            assertThatThrownBy(() -> store.lease("s")).isInstanceOf(SessionBusyException.class);
            lease.append(Message.user("m1"));
            Thread.currentThread().interrupt();
        } finally {
            Thread.interrupted();
        }
        assertThat(store.append("s", Message.user("m2"))).isEqualTo(2);
    }

    @Test
    public void appendsAtOnceEachGetAPositionOfTheirOwn() throws Exception {
        SessionStore store = newStore();
        store.create(START);
        List<List<Long>> positions = Concurrently.run(4, thread -> {
            SessionStore mine = reopen(store);
            return IntStream.range(0, 10)
                    .mapToObj(i -> mine.append("s", Message.user(thread + "." + i)))
                    .toList();
        });

        List<Message> messages = store.messages("s", 0);
        assertThat(messages).hasSize(40);
        for (int thread = 0; thread < 4; thread++) {
            for (int i = 0; i < 10; i++) {
                int position = positions.get(thread).get(i).intValue();
                assertThat(messages.get(position).text()).isEqualTo(thread + "." + i);
            }
        }
    }
}
