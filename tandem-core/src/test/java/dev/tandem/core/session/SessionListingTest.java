package dev.tandem.core.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.message.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionListingTest {
    private static final Instant START = Instant.parse("2026-01-05T09:00:00.5Z");

    @TempDir
    Path state;

    private Path folder() {
        return state.resolve("storage/session");
    }

    /** Sessions {@code s0}, {@code s1} and so on, made a minute apart. */
    private FileSessionStore store(int count) throws IOException {
        Files.createDirectories(folder());
        for (int i = 0; i < count; i++) {
            Instant made = START.plusSeconds(60L * i);
            Path file = folder().resolve("s" + i + ".jsonl");
            new SessionLog("s" + i, file)
                    .create(Session.of(NewSession.of("build").withId("s" + i), made), List.of(), List.of());
            Files.setLastModifiedTime(file, FileTime.from(made));
        }
        return FileSessionStore.open(state);
    }

    @Test
    void aPageReadsItsOwnLogsOnceAndNoOthers() throws IOException {
        FileSessionStore store = store(50);
        List<String> read = new ArrayList<>();
        LogListing listing = new LogListing(
                folder(),
                id -> {
                    read.add(id);
                    return store.find(id);
                },
                Session::updated);

        assertThat(listing.first(2, entry -> true))
                .map(entry -> entry.key().id())
                .containsExactly("s49", "s48");
        store.append("s3", Message.user("Again"));
        assertThat(listing.first(2, entry -> true))
                .map(entry -> entry.key().id())
                .containsExactly("s3", "s49");

        assertThat(read).containsExactly("s49", "s48", "s3");
    }

    @Test
    void theOrderIsByMessagesAndNotByOtherChangesToTheFile() throws IOException {
        FileSessionStore store = store(5);
        store.append("s1", Message.user("Again"));
        store.rename("s0", "Renamed");

        assertThat(store.recentlyUpdated(session -> true, 0, 9).sessions())
                .map(Session::id)
                .containsExactly("s1", "s4", "s3", "s2", "s0");
        assertThat(store.recentlyUpdated(session -> !session.id().equals("s4"), 1, 2)
                        .sessions())
                .map(Session::id)
                .containsExactly("s3", "s2");
    }

    @Test
    void pagingMissesNoLogWhoseFileTimeWasSetBack() throws IOException {
        FileSessionStore store = store(4);
        Files.setLastModifiedTime(folder().resolve("s3.jsonl"), FileTime.from(Instant.EPOCH));
        List<Session> all = new ArrayList<>();
        for (Optional<SessionQuery> query = Optional.of(SessionQuery.first(1)); query.isPresent(); ) {
            SessionPage page = store.list(query.get());
            all.addAll(page.sessions());
            query = page.next().map(query.get()::after);
        }
        assertThat(all).map(Session::id).containsExactlyInAnyOrder("s0", "s1", "s2", "s3");
    }

    @Test
    void aDamagedChildGoesWithItsParent() throws IOException {
        FileSessionStore store = store(1);
        store.create(NewSession.of("explore").withId("child").withParent("s0"));
        Path child = folder().resolve("child.jsonl");
        Files.writeString(child, Files.readString(child) + "damage\n");

        assertThat(store.deleteTree("s0")).containsExactly("child", "s0");
        assertThat(child).doesNotExist();
    }
}
