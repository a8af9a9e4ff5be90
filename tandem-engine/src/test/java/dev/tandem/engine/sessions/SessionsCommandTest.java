package dev.tandem.engine.sessions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.message.Message;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.SessionLease;
import dev.tandem.engine.Invocation;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.support.Notes;
import dev.tandem.engine.support.StateFolder;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionsCommandTest {
    @TempDir
    Path state;

    @BeforeEach
    void createSessions() {
        FileSessionStore store = FileSessionStore.open(state);
        store.create(
                NewSession.of("build").withId("lead").withTitle("Two\nlines"),
                List.of(Message.user("Hello"), Message.assistant("Hi \u001b[2J")));
        store.create(NewSession.of("explore").withId("child").withParent("lead"));
    }

    private Invocation sessions(String... words) {
        return Invocation.of(
                new SessionsCommand(),
                Stream.concat(Stream.of(words), Stream.of("--state-dir", state.toString()))
                        .toArray(String[]::new));
    }

    @Test
    void listsAndAnswersTheQuestionOfARunThatWasCutOff() throws IOException {
        try (Tandem tandem = Tandem.builder(ScriptedModel.of(Reply.call("write", "{\"path\":\"a\",\"content\":\"b\"}")))
                .sessions(FileSessionStore.open(state))
                .workspace(Files.createDirectory(state.resolve("work")))
                .approver(Approver.DEFERRED)
                .build()) {
            for (RunEvent event :
                    tandem.start(RunRequest.of("Go").inSession("lead")).events()) {
                if (event instanceof RunEvent.ApprovalRequested) {
                    break;
                }
            }
        }
        String id = sessions("approvals", "--json").json().at("/approvals/0/id").asText();

        assertThat(sessions("unfinished").out()).startsWith("lead  run_");
        assertThat(sessions("lead").out()).contains("UNFINISHED (The run was suspended");
        assertThat(sessions("approvals").out()).contains(id + " in session lead", "write {\"path\":\"a\"");
        assertThat(sessions("deny", id, "Not there").err()).contains("run --resume --session lead");
        assertThat(sessions("approve", id).err()).contains("No approval '" + id + "' is open");
        assertThat(sessions("approve").status()).isEqualTo(2);
        assertThat(sessions("lead", "--json").json().at("/approvals/0/note").asText())
                .isEqualTo("Not there");
    }

    @Test
    void listsByPage() throws IOException {
        String next = sessions("--json", "--limit", "1").json().path("next").asText();

        assertThat(sessions("list", "--json", "--after", next).json().findValuesAsText("id"))
                .containsExactly("lead");
        assertThat(sessions().out()).hasLineCount(3).containsPattern("lead +build +2 +\\S+Z +Two lines");
    }

    @Test
    void showsMessagesWithoutLettingThemDriveTheTerminal() throws IOException {
        assertThat(sessions("lead").out()).contains("child: child", "[0] user", "Hello", "Hi \uFFFD[2J");
        assertThat(sessions("show", "lead", "--json")
                        .json()
                        .at("/messages/1/parts/0/text")
                        .asText())
                .isEqualTo("Hi \u001b[2J");
    }

    @Test
    void showsAndUndoesWhatARunChanged(@TempDir Path work) throws Exception {
        assertThat(sessions("diff", "lead").err()).contains("No run of this session has changed a file");
        Path file = Files.writeString(work.resolve("a.txt"), "one\r\n");
        Reply command = Reply.call("bash", "{\"command\":\"sed -i s/one/two/ a.txt\"}");
        try (Tandem tandem = new StateFolder(state)
                .wire(Tandem.builder(ScriptedModel.of(command, Reply.text("Done"))))
                .workspace(work)
                .approver(Approver.ALLOW_ALL)
                .build()) {
            tandem.run(RunRequest.of("Go").inSession("lead"));
        }
        assertThat(sessions("diff", "lead").out()).endsWith("@@ -1 +1 @@\n-one\r\n+two\r\n");
        assertThat(sessions("diff", "lead", "--json").json().at("/files/0").asText())
                .isEqualTo("a.txt");

        Files.writeString(file, "mine");
        Invocation refused = sessions("undo", "lead");
        assertThat(refused.status()).isOne();
        assertThat(refused.err()).contains("Nothing was undone", "a.txt: it has been changed since");
        Files.writeString(file, "two\r\n");
        try (SessionLease unused = FileSessionStore.open(state).lease("lead")) {
            assertThat(sessions("undo", "lead").status()).isOne();
        }
        assertThat(sessions("undo", "lead").out()).contains("Put back a.txt");
        assertThat(Files.readString(file)).isEqualTo("one\r\n");

        sessions("delete", "lead");
        assertThat(new StateFolder(state).changes().find("lead")).isEmpty();
        assertThat(sessions("undo", "lead").err()).startsWith("Error: No session has the id");
    }

    @Test
    void renamesForksAndDeletes() throws IOException {
        sessions("rename", "lead", "New");
        String fork = sessions("fork", "lead", "1").out().strip();

        assertThat(sessions("delete", "lead").status()).isZero();
        assertThat(sessions(fork).out()).contains("New", "Hello").doesNotContain("Hi");
        assertThat(sessions("delete", "lead").status()).isOne();
        assertThat(sessions("show", "../x").err()).startsWith("Error: No session has the id '../x'");
        assertThat(sessions("shred", "child").status()).isEqualTo(2);
        assertThat(sessions("delete").err()).startsWith("delete needs a session's id");
    }

    @Test
    void reportsAndRecoversDamage() throws IOException {
        Path log = state.resolve("storage/session/lead.jsonl");
        Files.writeString(log, Files.readString(log).replace("Hello", "Jello"));

        assertThat(sessions().status()).isOne();
        assertThat(sessions("lead").err()).contains("damaged at line 2");
        assertThat(sessions("recover", "lead").out()).contains("Lost: line 2", "has 1 messages");
        assertThat(sessions().status()).isZero();
    }

    @Test
    void aDeletedSessionLeavesNothingForTheNextOfItsId() throws IOException {
        StateFolder folder = new StateFolder(state);
        folder.memory().put(MemoryScope.session("lead"), "The user is called Ann");
        Notes notes = new Notes(folder.serve().resolve("session-notes"));
        notes.put("lead", Json.object().put("sourceKind", "bot"));

        assertThat(sessions("delete", "lead").status()).isZero();

        assertThat(folder.memory().list(MemoryScope.session("lead"))).isEmpty();
        assertThat(notes.find("lead")).isEmpty();
        assertThat(folder.sessions().find("child")).isEmpty();
    }

    private Notes oldNotes() throws IOException {
        Notes old = new Notes(state.resolve("serve/sessions"));
        ObjectNode note = Json.object()
                .put("directory", "/shop/sub")
                .put("archived", true)
                .put("sourceKind", "bot");
        note.putArray("permission")
                .addObject()
                .put("permission", "raed")
                .put("pattern", "a")
                .put("action", "deny");
        old.put("lead", note);
        return old;
    }

    @Test
    void anOldNotesRulesMoveIntoTheSessionAndReachItsChildrenAndForks() throws IOException {
        Notes old = oldNotes();

        String fork = sessions("fork", "child").out().strip();

        for (String id : List.of("lead", "child", fork)) {
            assertThat(sessions(id).out()).contains("directory: /shop/sub", "rule: deny raed(a)");
        }
        assertThat(sessions(fork).out())
                .as("the lead's agent still restricts it")
                .contains("parent: lead");
        assertThat(old.ids()).isEmpty();
        Notes notes = new Notes(state.resolve("serve/session-notes"));
        assertThat(notes.find("lead").orElseThrow()).hasToString("{\"archived\":true,\"sourceKind\":\"bot\"}");
        assertThat(notes.find(fork).orElseThrow()).hasToString("{\"sourceKind\":\"bot\"}");
    }

    @Test
    void anOldNoteWaitsForItsDamagedSessionToBeRecovered() throws IOException {
        oldNotes();
        Path log = state.resolve("storage/session/lead.jsonl");
        Files.writeString(log, Files.readString(log).replace("Hello", "Jello"));

        assertThat(sessions("fork", "child").status()).isOne();
        sessions("recover", "lead");

        assertThat(new StateFolder(state).sessions().access("lead").rules()).hasSize(1);
    }

    @Test
    void aSessionWhoseOldNoteIsDamagedIsNotUsedWithoutItsRules() throws IOException {
        oldNotes();
        Files.writeString(state.resolve("serve/sessions/6c656164.json"), "{");

        assertThat(sessions("fork", "child").err()).contains("Error: Session 'lead' cannot be used", "6c656164.json");
        assertThat(sessions().out()).hasLineCount(3);
    }
}
