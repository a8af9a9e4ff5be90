package dev.tandem.core.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.window.Cut;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The file itself: its format, and what becomes of it when it is cut short or damaged. */
class SessionLogTest {
    private static final List<Message> THREE =
            List.of(Message.user("één 😀"), Message.assistant("二"), Message.user("3"));
    private static final Message MORE = Message.user("more");

    @TempDir
    Path state;

    private FileSessionStore store() {
        return FileSessionStore.open(state);
    }

    private Path file() {
        return state.resolve("storage/session/s.jsonl");
    }

    private byte[] threeMessages() throws IOException {
        store().create(NewSession.of("build").withId("s"), THREE);
        return Files.readAllBytes(file());
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = SessionLogTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsAndExportsVersionOne(boolean savedOnWindows) throws IOException {
        String sample = resource("session-v1.jsonl");
        Files.createDirectories(file().getParent());
        Files.writeString(file(), savedOnWindows ? "\uFEFF" + sample.replace("\n", "\r\n") + "\r\n" : sample);
        StringBuilder export = new StringBuilder();

        store().export("s", export);

        assertThat(store().messages("s", 0))
                .containsExactly(
                        Message.user(TextPart.of("Why is café red?"), ImagePart.of("image/png", new byte[] {1, 2, 3})),
                        Message.assistant(
                                ReasoningPart.of("", "anthropic/1", "c2ln"),
                                ToolCallPart.of("c1", "read", "{\"path\":\"a\"}")),
                        Message.tool(ToolResultPart.error("c1", "No such file")));
        assertThat(store().get("s").cut()).isEqualTo(Cut.of(0, 3));
        assertThat(export.toString()
                        .replace("\"version\":2", "\"version\":1")
                        .replace(",\"access\":" + SessionAccess.NONE.toJson(), ""))
                .isEqualTo(resource("export-v1.json")
                        .replace("\"messages\":", "\"runs\":[],\n\"approvals\":[],\n\"messages\":"));
        assertThat(new ObjectMapper().readTree(export.toString()).path("messages"))
                .hasSize(3);
        assertThat(store().append("s", MORE)).isEqualTo(3);
    }

    private void install(String sample) throws IOException {
        Files.createDirectories(file().getParent());
        Files.writeString(file(), resource(sample));
    }

    @Test
    void readsAndExportsVersionTwo() throws IOException {
        install("session-v2.jsonl");
        StringBuilder export = new StringBuilder();

        store().export("s", export);

        assertThat(export).hasToString(resource("export-v2.json"));
        assertThat(store().get("s").access().rules()).hasToString("[deny read(customers/*)]");
    }

    @Test
    void aVersionOneLogThatGainsRulesBecomesVersionTwoAndLosesNothing() throws IOException {
        install("session-v1.jsonl");
        Session before = store().get("s");
        List<StoredMessage> messages = store().read("s", 0, 9);
        SessionAccess access = SessionAccess.NONE.withDirectory(state);

        store().setAccess("s", access);

        assertThat(store().get("s")).isEqualTo(before.withAccess(access));
        assertThat(store().read("s", 0, 9)).isEqualTo(messages);
        assertThat(Files.readAllLines(file()).get(0)).contains("\"version\":2");
    }

    @Test
    void aVersionOneLogThatGainsAnEntryBecomesVersionTwoAndLosesNothing() throws IOException {
        install("session-v1.jsonl");
        Session before = store().get("s");
        List<StoredMessage> messages = store().read("s", 0, 9);
        SessionEntry entry = SessionEntry.of(SessionEntry.Kind.RUN, "run_1", true, "{}");

        try (SessionLease lease = store().lease("s")) {
            lease.saveEntry(entry);
        }

        assertThat(store().get("s")).isEqualTo(before);
        assertThat(store().read("s", 0, 9)).isEqualTo(messages);
        assertThat(store().openEntries(SessionEntry.Kind.RUN)).containsExactly(entry);
        assertThat(Files.readAllLines(file()).get(0)).contains("\"version\":2");
    }

    @Test
    void recoveringFromAnyOneDamagedLineKeepsTheRules() throws IOException {
        for (int line = 0; line < resource("session-v2.jsonl").lines().count(); line++) {
            install("session-v2.jsonl");
            List<String> lines = new ArrayList<>(Files.readAllLines(file()));
            lines.set(line, "damage");
            Files.write(file(), lines);

            assertThat(store().recover("s")).isNotEmpty();
            assertThat(store().entries("s", SessionEntry.Kind.REQUEST)).isEmpty();
            assertThat(store().entries("s", SessionEntry.Kind.RUN)).noneMatch(SessionEntry::isOpen);
            assertThat(store().get("s").access().rules()).hasToString("[deny read(customers/*)]");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "null",
                "{}",
                "{'directory':null,'rules':null,'checked':true,'inherited':[]}",
                "{'directory':null,'rules':[],'checked':true,'inherited':[],'more':1}",
                "{'directory':null,'rules':[{'tool':'a','pattern':'b','permission':'c'}],'checked':true,'inherited':[]}"
            })
    void accessThatIsNotWhatWasWrittenIsRefused(String json) {
        assertThatThrownBy(() -> SessionAccess.fromJson(json.replace('\'', '"')))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aLogCutAtAnyByteKeepsItsWholeRecordsAndTakesMore() throws IOException {
        byte[] whole = threeMessages();
        for (int length = 0; length <= whole.length; length++) {
            Files.write(file(), Arrays.copyOf(whole, length));
            // A record that lacks only its line end is whole.
            int records = (int) new String(whole, 0, Math.min(length + 1, whole.length), UTF_8)
                    .chars()
                    .filter(c -> c == '\n')
                    .count();
            if (records == 0) {
                assertThatThrownBy(() -> store().get("s")).hasMessageContaining("damaged at line 1");
                continue;
            }
            List<Message> expected = new ArrayList<>(THREE.subList(0, records - 1));
            assertThat(store().messages("s", 0)).isEqualTo(expected);

            store().append("s", MORE);

            expected.add(MORE);
            assertThat(store().messages("s", 0)).isEqualTo(expected);
            assertThat(Files.readAllLines(file())).hasSize(records + 1);
        }
    }

    @Test
    void aChangeToAnyByteIsReportedWithItsLine() throws IOException {
        byte[] whole = threeMessages();
        int line = 1;
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= 0x40;
            Files.write(file(), changed);

            assertThatThrownBy(() -> store().messages("s", 0))
                    .isInstanceOf(SessionStoreException.class)
                    .hasMessageContaining(file() + " is damaged at line " + line);
            line += whole[at] == '\n' ? 1 : 0;
        }
    }

    @Test
    void recoversTheRecordsOnBothSidesOfARunOfNuls() throws IOException {
        byte[] damaged = threeMessages();
        FileSessionStore store = store();
        store.create(NewSession.of("build").withId("sound"));
        List<String> lines = Files.readAllLines(file());
        int start = (lines.get(0) + lines.get(1)).getBytes(UTF_8).length + 2;
        Arrays.fill(damaged, start, start + lines.get(2).getBytes(UTF_8).length + 1, (byte) 0);
        Files.write(file(), damaged);

        assertThatThrownBy(() -> store.append("s", MORE)).hasMessageContaining("line 3 (byte " + start + ")");
        SessionPage page = store.list(SessionQuery.first(10));
        assertThat(page.sessions()).map(Session::id).containsExactly("sound");
        assertThat(page.problems()).singleElement().asString().contains("s.jsonl is damaged");

        assertThat(store.recover("s"))
                .containsExactly(
                        "line 3 (byte " + start + "): its checksum does not match", "expected message 1, and found 2");

        assertThat(store.messages("s", 0)).containsExactly(THREE.get(0), THREE.get(2));
        assertThat(store.recover("s")).isEmpty();
        Path copy = file().resolveSibling("s.jsonl.damaged-1");
        assertThat(copy).hasBinaryContent(damaged);
        store.delete("s");
        assertThat(copy).doesNotExist();
    }

    @Test
    void aSealedHeaderThatMakesNoSenseHidesNoOtherSession() throws IOException {
        store().create(NewSession.of("build").withId("other"));
        String fields = "\"format\":\"tandem-session\",\"version\":1,\"agent\":null}";
        CRC32C crc = new CRC32C();
        crc.update(fields.getBytes(UTF_8));
        Files.writeString(file(), "{\"crc\":\"%08x\",%s\n".formatted(crc.getValue(), fields));

        SessionPage page = store().list(SessionQuery.first(9));

        assertThat(page.sessions()).extracting(Session::id).containsExactly("other");
        assertThat(page.problems()).singleElement().asString().contains("no value in 'agent'");
    }

    @Test
    void noticesAMissingLineAndRecoversWithoutAHeader() throws IOException {
        threeMessages();
        List<String> lines = Files.readAllLines(file());

        Files.write(file(), List.of(lines.get(0), lines.get(1), lines.get(3)));
        assertThatThrownBy(() -> store().get("s")).hasMessageContaining("expected message 1, not 2");

        Files.write(file(), lines.subList(1, 4));
        assertThat(store().list(SessionQuery.first(1)).problems()).hasSize(1);
        assertThat(store().recover("s")).singleElement().asString().contains("the header is lost");
        assertThat(store().messages("s", 0)).isEqualTo(THREE);
        assertThat(store().get("s").agent()).isEqualTo("build");
    }

    @Test
    void refusesANewerFormatByNameAndLeavesItAlone() throws IOException {
        String newer = new String(threeMessages(), UTF_8).replace("\"version\":2", "\"version\":3") + "torn";
        Files.writeString(file(), newer);

        for (Runnable use : List.<Runnable>of(() -> store().append("s", MORE), () -> store().recover("s"))) {
            assertThatThrownBy(use::run).hasMessageContaining("tandem-session version 3", "up to version 2");
        }
        assertThat(file()).hasContent(newer);
    }

    @Test
    void noIdNamesAPathOutsideTheStoreOrAnotherIdsFile() throws IOException {
        for (String id : List.of("../s", "/etc/s", "a/b", "a\\b", "..", ".lock", "C:s", "")) {
            assertThatThrownBy(() -> NewSession.of("build").withId(id)).hasMessageContaining("is not a session id");
        }
        assertThat(store().list(SessionQuery.first(1)).sessions()).isEmpty();
        assertThat(state).isEmptyDirectory();
        List<String> ids = List.of("ab", "aB", "con", "a..jsonl");
        ids.forEach(id -> store().create(NewSession.of("build").withId(id)));

        try (Stream<Path> files = Files.list(file().getParent())) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrder(
                            "ab.jsonl",
                            "a+b.jsonl",
                            "_con.jsonl",
                            "a..jsonl.jsonl",
                            ".lock",
                            ".gitignore",
                            ".tandem-state");
        }
        assertThat(store().list(SessionQuery.first(9)).sessions())
                .map(Session::id)
                .hasSameElementsAs(ids);
        assertThat(state.resolve("storage/session/.gitignore")).hasContent("*");
    }

    @Test
    void keepsAMessageLargerThanJacksonsDefaultLimitAndRefusesOnePastOurs() {
        store().create(NewSession.of("build").withId("s"));
        Message large = Message.user("x".repeat(20_000_001));
        store().append("s", large);

        assertThatThrownBy(() -> store().append("s", Message.user("x".repeat(64 << 20))))
                .hasMessageContaining("A record may take 64 MiB");
        assertThat(store().messages("s", 0).equals(List.of(large))).isTrue();
    }
}
