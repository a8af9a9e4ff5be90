package dev.tandem.core.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.message.Message;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real JVMs that share a session, are killed, and run out of disk. */
@Timeout(300)
class SessionProcessesTest {
    @TempDir
    Path state;

    private SessionStore store;

    /** A field, so that its open files are not collected during the test. */
    private URLClassLoader otherLoader;

    @BeforeEach
    void createSession() {
        store = FileSessionStore.open(state);
        store.create(NewSession.of("build").withId("s"));
    }

    private static List<String> lines(Process process) {
        return process.inputReader(UTF_8).lines().toList();
    }

    private void assertHoldsOnlyWholeMessages() {
        for (StoredMessage stored : FileSessionStore.open(state).read("s", 0, Integer.MAX_VALUE)) {
            assertThat(stored.message().equals(Writer.message(stored.position())))
                    .isTrue();
        }
    }

    @Test
    void everyAcknowledgedMessageSurvivesAKillAtARandomMoment() throws Exception {
        Random random = new Random(9);
        for (int kill = 0; kill < 8; kill++) {
            Process writer = Writer.start(state, Writer.Job.RUN);
            long acknowledged;
            try (BufferedReader said = writer.inputReader(UTF_8)) {
                acknowledged = Long.parseLong(said.readLine());
                LockSupport.parkNanos(random.nextInt(60_000_000));
                writer.toHandle().destroyForcibly();
                writer.waitFor();
                acknowledged = said.lines().mapToLong(Long::parseLong).max().orElse(acknowledged);
            }

            assertThat(store.get("s").messageCount()).isBetween(acknowledged + 1, acknowledged + 2);
            assertHoldsOnlyWholeMessages();
        }
    }

    @Test
    void twoProcessesTakeTurns() throws IOException {
        List<Process> writers = List.of(Writer.start(state, Writer.Job.SHARE), Writer.start(state, Writer.Job.SHARE));
        for (Process writer : writers) {
            assertThat(writer.inputReader(UTF_8).readLine()).isEqualTo("s");
        }
        for (Process writer : writers) {
            writer.getOutputStream().close();
        }

        for (Process writer : writers) {
            List<String> positions = lines(writer);
            List<Message> messages = store.messages("s", 0);
            assertThat(positions).hasSize(100);
            for (int i = 0; i < 100; i++) {
                assertThat(messages.get(Integer.parseInt(positions.get(i))).text())
                        .isEqualTo(writer.pid() + " " + i);
            }
        }
        assertThat(store.get("s").messageCount()).isEqualTo(200);
    }

    @Test
    void aLeaseHoldsAgainstOtherProcessesWhateverElseThisJvmDoes() throws Exception {
        try (SessionLease lease = store.lease("s")) {
            Thread.currentThread().interrupt();
            lease.append(Message.user("hi"));
            assertThat(Thread.interrupted()).isTrue();
            FileSessionStore.open(state).rename("s", "Title");
            assertThatThrownBy(this::leaseFromAnotherClassLoader)
                    .isInstanceOf(InvocationTargetException.class)
                    .hasRootCauseMessage("Session 's' is busy: another run holds it");

            assertThat(lines(Writer.start(state, Writer.Job.TRY)))
                    .containsExactly("Session 's' is busy: another run holds it");
        }
        assertThat(lines(Writer.start(state, Writer.Job.TRY))).containsExactly("free");
    }

    private void leaseFromAnotherClassLoader() throws Exception {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            path.add(Path.of(entry).toUri().toURL());
        }
        otherLoader = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Class<?> type = otherLoader.loadClass(FileSessionStore.class.getName());
        type.getMethod("lease", String.class)
                .invoke(type.getMethod("open", Path.class).invoke(null, state), "s");
    }

    /** A limit on the size of files makes a write fail part way, as a full disk does. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFullDiskFailsTheAppendAndLeavesTheLogWhole() throws IOException {
        List<String> said =
                lines(Writer.start(state, Writer.Job.RUN, "sh", "-c", "ulimit -f 200 && exec \"$@\"", "sh"));

        assertThat(said).hasSizeGreaterThan(3).last().asString().startsWith("Cannot use session 's': ");
        assertThat(Files.readString(state.resolve("storage/session/s.jsonl"))).endsWith("}\n");
        assertHoldsOnlyWholeMessages();
        assertThat(store.append("s", Message.user("room again"))).isEqualTo(said.size() - 1L);
    }
}
