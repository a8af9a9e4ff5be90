package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.ECHO;
import static dev.tandem.testkit.run.Runs.call;
import static dev.tandem.testkit.run.Runs.events;
import static dev.tandem.testkit.run.Runs.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.message.Message;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Limits;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.SessionStore;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import dev.tandem.testkit.model.SeenRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a run still knows once its window has cut it. */
class LongRunTest {
    private static final String TASK = "Move every handler to the new billing API";
    private static final String FILLER = "some more words here ".repeat(40);

    @TempDir
    Path root;

    private final SessionStore sessions = SessionStore.inMemory();

    private Tandem.Builder builder(ScriptedModel model, int window) {
        return Tandem.builder(model)
                .workspace(root)
                .sessions(sessions)
                .tool(ECHO)
                .approver(Approver.ALLOW_ALL)
                .limits(Limits.standard().withSteps(2000))
                .contextWindow(window);
    }

    private static ScriptedModel model(List<Reply> first, int steps, IntFunction<Reply> step, Reply... last) {
        List<Reply> replies = new ArrayList<>(first);
        IntStream.range(0, steps).mapToObj(step).forEach(replies::add);
        replies.addAll(List.of(last));
        return ScriptedModel.of(replies.toArray(Reply[]::new));
    }

    private static Reply filler(int step) {
        return call("echo", Runs.text(step + " " + FILLER));
    }

    private static String folder(int file) {
        return "services/billing/src/main/java/com/acme/area" + file / 10 + "/";
    }

    private static String name(int file) {
        return "InvoiceHandler" + file + ".java";
    }

    private static SeenRequest last(ScriptedModel model) {
        return model.requests().get(model.requests().size() - 1);
    }

    private static String recap(SeenRequest request) {
        return request.messages().get(1).text();
    }

    @Test
    void after300StepsTheRequestHasTheTaskTheFilesAndTheOpenItems() {
        Reply todo = call("todo", "{'items':[{'text':'Read the API','done':true},{'text':'Update the changelog'}]}");
        IntFunction<Reply> write =
                i -> call("write", "{'path':'" + folder(i) + name(i) + "','content':'" + FILLER + "'}");
        ScriptedModel model = model(List.of(todo), 300, write, DONE);
        results(builder(model, 16_000), RunRequest.of(TASK).inSession("s"));

        // Another process goes on, and has only the log.
        ScriptedModel next = model(List.of(), 25, LongRunTest::filler, DONE);
        results(builder(next, 16_000), RunRequest.of("Continue").inSession("s"));

        for (SeenRequest request : List.of(last(model), next.requests().get(0), last(next))) {
            assertThat(request.messages().toString())
                    .contains(TASK, "Update the changelog")
                    .doesNotContain("Read the API")
                    .contains(IntStream.range(200, 300)
                            .mapToObj(LongRunTest::name)
                            .toList())
                    .contains(IntStream.range(0, 300)
                            .mapToObj(LongRunTest::folder)
                            .toList());
        }
        assertThat(recap(last(next))).contains(TASK);
    }

    @Test
    void betweenCutsARequestOnlyGrowsSoThat97PercentOfItIsReused() {
        IntFunction<Reply> step =
                i -> i % 20 == 0 ? call("write", "{'path':'" + name(i) + "','content':'x'}") : filler(i);
        ScriptedModel model = model(List.of(), 600, step, DONE);
        int cuts;
        try (Tandem tandem = builder(model, 128_000).build()) {
            cuts = events(tandem.start(RunRequest.of(TASK)), RunEvent.WindowCut.class)
                    .size();
        }
        int rewrites = 0;
        long reused = 0;
        long sent = 0;
        for (int i = 1; i < model.requests().size(); i++) {
            List<Message> before = model.requests().get(i - 1).messages();
            List<Message> now = model.requests().get(i).messages();
            boolean grew =
                    now.size() > before.size() && now.subList(0, before.size()).equals(before);
            rewrites += grew ? 0 : 1;
            if (rewrites > 0) {
                reused += grew ? before.size() : 0;
                sent += now.size();
            }
        }
        assertThat(rewrites).isEqualTo(cuts).isGreaterThan(3);
        assertThat((double) reused / sent).isGreaterThan(0.97);
        assertThat(recap(last(model))).contains(name(0));
    }

    @Test
    void namesWhatCommandsAndSubagentsChangedButNotWhatFailed() {
        List<Reply> first = List.of(
                call("bash", "{'command':'echo > generated.txt; touch \\u0027<b>\\u0027'}"),
                call("task", "{'agent':'general','prompt':'Write'}"),
                call("write", "{'path':'delegated.txt','content':'x'}"),
                DONE,
                call("edit", "{'path':'missing.txt','old_string':'a','new_string':'b'}"),
                call("todo", "{'items':[{'text':'Kept'}]}"),
                call("todo", "{'items':[{'text':'" + "Refused ".repeat(50) + "'}]}"));
        ScriptedModel model = model(first, 20, LongRunTest::filler, DONE);
        results(builder(model, 8000));
        assertThat(recap(last(model)))
                .contains("generated.txt", "delegated.txt", "&lt;b>", "Kept")
                .doesNotContain("missing.txt", "Refused");
    }

    @Test
    void keepsALaterTaskWhenANewerMessageTakesItsPlace() throws InterruptedException {
        ScriptedModel model = model(List.of(DONE, DONE), 20, LongRunTest::filler, DONE);
        try (Tandem tandem = builder(model, 8000).build()) {
            for (String prompt : List.of("Hello", TASK, "Continue")) {
                tandem.run(RunRequest.of(prompt).inSession("s"));
            }
        }
        assertThat(recap(last(model))).containsSubsequence("Hello", TASK).doesNotContain("Continue");
    }

    @Test
    void searchesWhatWasCutFromItsOwnSessionAlone() {
        results(builder(ScriptedModel.of(DONE), 8000), RunRequest.of("The staging port is 1111"));
        Reply search = call("session_search", "{'query':'Staging port'}");
        Reply fact = call("echo", Runs.text(FILLER + "the staging port is 8443 " + FILLER));
        ScriptedModel model = model(List.of(search, fact), 20, LongRunTest::filler, search, DONE);
        List<String> results = results(builder(model, 8000));
        assertThat(results.get(0)).isEqualTo("No message has been omitted.");
        assertThat(model.requests().get(22).messages().toString()).doesNotContain("8443");
        assertThat(results.get(22))
                .startsWith("Message 4, result:")
                .contains("port is 8443")
                .doesNotContain("1111", "session_search");
    }

    @Test
    void recallsAgainAtACutForWhatTheRunIsDoingThen() {
        MemoryStore memory = MemoryStore.inMemory();
        memory.put(MemoryScope.project("tenant:acme"), "Kafka topics are named in kebab case");
        ScriptedModel model = model(List.of(), 20, i -> filler(i).andText("Now the Kafka topics"), DONE);
        try (Tandem tandem = builder(model, 8000).memory(memory).build()) {
            Run run = tandem.start(RunRequest.of(TASK).withTenant("acme"));
            assertThat(events(run, RunEvent.WindowCut.class)).isNotEmpty();
        }
        assertThat(model.requests())
                .allMatch(request -> request.messages().toString().contains("kebab")
                        == request.messages().get(0).text().contains("omitted"));
    }
}
