package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tool {@code write} never replaces text that the model has not seen. */
@Timeout(60)
class OverwritingTest {
    private static final Reply READ = call("read", "{'path':'./a.txt'}");
    private static final Reply WRITE = call("write", "{'path':'a.txt','content':'model'}");
    private static final Reply EDIT = call("edit", "{'path':'a.txt','old_string':'one','new_string':'1'}");

    @TempDir
    Path root;

    @TempDir
    Path state;

    private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();
    private Path file;
    private Tandem tandem;

    @BeforeEach
    void open() throws IOException {
        file = Files.writeString(root.resolve("a.txt"), "one\r\n2\ttwo\r\n");
        tandem = build();
    }

    @AfterEach
    void close() {
        tandem.close();
    }

    private Tandem build() {
        return Tandem.builder(ScriptedModel.of(request -> replies.isEmpty() ? DONE : replies.remove()))
                .workspace(root)
                .sessions(FileSessionStore.open(state))
                .agents(Agents.builder()
                        .add(Agent.builder("writer").tools("write").build())
                        .build())
                .policy(Policy.standard().allow("write").allow("edit"))
                .build();
    }

    /** Runs the calls in one session, and gives the last one's result. */
    private String run(String agent, Reply... calls) {
        replies.addAll(List.of(calls));
        List<String> results = Runs.results(
                tandem, tandem.start(RunRequest.of("Go").withAgent(agent).inSession("s")));
        return results.get(results.size() - 1);
    }

    private String run(Reply... calls) {
        return run("build", calls);
    }

    @Test
    void aFileThatWasNeverReadIsKept() {
        assertThat(run(WRITE)).startsWith("error: a.txt exists, and may hold text that you have not seen");
        assertThat(file).content().startsWith("one");
        assertThat(run(READ, WRITE)).isEqualTo("Replaced a.txt.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPersonsEditIsKeptEvenAfterTheModelEditsBesideIt(boolean restart) throws IOException {
        run(READ);
        Files.writeString(file, "one\r\nperson\r\n");
        if (restart) {
            tandem.close();
            tandem = build();
        }
        assertThat(run(WRITE)).contains("Nothing was written", restart ? "Read it first" : "Read it again");
        assertThat(run(EDIT, WRITE)).contains("Nothing was written");
        assertThat(file).hasContent("1\nperson");
        assertThat(run(READ, WRITE)).isEqualTo("Replaced a.txt.");
    }

    @Test
    void everyLineMustHaveBeenShown() throws IOException {
        Reply firstLine = call("read", "{'path':'a.txt','limit':1}");
        Reply theRest = call("read", "{'path':'a.txt','offset':2}");
        run(READ);
        Files.writeString(file, "one\nperson\n");

        assertThat(run(firstLine, WRITE)).contains("Nothing was written. Read on from line 2");
        assertThat(run(theRest, WRITE)).isEqualTo("Replaced a.txt.");
    }

    @Test
    void theModelsOwnChangesNeedNoSecondReading() {
        run(READ, EDIT);
        assertThat(run(WRITE)).isEqualTo("Replaced a.txt.");
        assertThat(run(call("write", "{'path':'a.txt','content':'again'}"))).isEqualTo("Replaced a.txt.");
    }

    @Test
    void aLeadKeepsWhatItsSubagentWrote() {
        Reply task = call("task", "{'agent':'general','prompt':'Edit'}");
        assertThat(run(READ, task, EDIT, DONE, WRITE)).startsWith("error: a.txt has changed");
        assertThat(file).content().startsWith("1\r\n");
    }

    @Test
    void anAgentWithNoReadToolCanWriteButKeepsLaterChanges() throws IOException {
        assertThat(run("writer", WRITE)).isEqualTo("Replaced a.txt.");
        Files.writeString(file, "person");
        assertThat(run("writer", WRITE)).startsWith("error: a.txt has changed");
        assertThat(file).hasContent("person");
    }
}
