package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.call;
import static dev.tandem.testkit.run.Runs.finished;
import static dev.tandem.testkit.run.Runs.first;
import static dev.tandem.testkit.run.Runs.results;
import static dev.tandem.testkit.run.Runs.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.run.Approval;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Limits;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.Script;
import dev.tandem.testkit.model.ScriptedModel;
import dev.tandem.testkit.run.Runs.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ApprovalTest {
    private static final Tool SEND = Tools.of("send", "Sends.", Text.class, text -> "sent " + text.text());

    @TempDir
    Path root;

    private Tandem.Builder with(Reply... replies) {
        return Tandem.builder(ScriptedModel.of(replies)).workspace(root).tool(SEND);
    }

    private static Agents build(boolean trusted, PermissionRule... rules) {
        Agent.Builder agent = Agent.builder("build").trusted(trusted);
        Arrays.stream(rules).forEach(agent::permission);
        return Agents.builder().add(agent.build()).build();
    }

    @Test
    void withNobodyToAskTheAnswerIsNo() {
        assertThat(results(with(Reply.call("send", text("a")), DONE)))
                .singleElement()
                .asString()
                .contains("nobody to ask");
    }

    @Test
    void anotherThreadAnswersOnce() {
        try (Tandem tandem = with(Reply.call("send", "{\"text\":\"decoy\",\"text\":\"a\"}"), DONE)
                .approver(Approver.DEFERRED)
                .build()) {
            Run run = tandem.start(RunRequest.of("Go"));
            Approval approval = first(run, RunEvent.ApprovalRequested.class).approval();
            assertThat(run.pendingApprovals()).containsExactly(approval);
            assertThat(approval.call().argumentsJson()).isEqualTo(text("a"));
            assertThat(List.of(approval.deny("Use mail."), approval.allow())).containsExactly(true, false);
            assertThat(results(tandem, run)).containsExactly("error: Denied by the user. Use mail.");
        }
    }

    @Test
    void aQuestionEndsWithItsTimeItsRunOrItsApprover() {
        Reply send = Reply.call("send", text("a"));
        assertThat(results(with(send, DONE)
                        .approver(approval -> Runs.block())
                        .limits(Limits.standard().withApprovalTime(Duration.ofMillis(20)))))
                .singleElement()
                .asString()
                .contains("in time");
        assertThat(results(with(send, DONE).approver(approval -> {
                    throw new IllegalStateException();
                })))
                .singleElement()
                .asString()
                .contains("approver failed");
        Run run = finished(with(send).approver(approval -> approval.run().cancel()));
        assertThat(first(run, RunEvent.ApprovalResolved.class).approval().answer())
                .contains(Approval.Answer.EXPIRED);
    }

    @Test
    void alwaysCoversTheToolInOneSessionButOnlyTheSameCommandOrGuardedFile() throws Exception {
        List<String> asked = new CopyOnWriteArrayList<>();
        Script script = request -> !request.toolResults().isEmpty()
                ? DONE
                : switch (request.userText().charAt(0)) {
                    case '$' -> call("bash", "{'command':'" + request.userText().substring(1) + "'}");
                    default -> call("write", "{'path':'" + request.userText() + "','content':''}");
                };
        try (Tandem tandem = Tandem.builder(ScriptedModel.of(script))
                .workspace(root)
                .approver(approval -> {
                    asked.add(approval.toString());
                    approval.allowAlways();
                })
                .build()) {
            for (String prompt : List.of("a", "b", ".git/x", ".git/x", ".git/y", "$true", "$true", "$true; ls")) {
                tandem.run(RunRequest.of(prompt).inSession("s"));
            }
            tandem.run("c");
        }
        assertThat(asked)
                .containsExactly("write a", "write .git/x", "write .git/y", "bash true", "bash true; ls", "write c");
    }

    @Test
    void anAgentOnlyNarrowsUnlessItIsTrustedAndTheHostsDenyIsFinal() {
        PermissionRule all = PermissionRule.of("*", "*", Permission.ALLOW);
        Reply send = Reply.call("send", text("a"));
        assertThat(results(with(send, DONE).agents(build(false, all))).get(0)).contains("needs approval");
        assertThat(results(with(send, DONE).agents(build(true, all)))).containsExactly("sent a");
        assertThat(results(with(call("write", "{'path':'.tandem/agent/x.md','content':''}"), DONE)
                                .agents(build(true, all)))
                        .get(0))
                .contains("needs approval");
        assertThat(results(with(send, DONE)
                        .agents(build(true, all))
                        .approver(Approver.ALLOW_ALL)
                        .policy(Policy.standard().deny("send", "a"))))
                .containsExactly("error: Denied, because the host has the rule deny send(a).");
        Agents narrow = build(
                false,
                PermissionRule.of("send", "*", Permission.DENY),
                PermissionRule.of("send", "b", Permission.ALLOW));
        assertThat(results(with(send.andCall("send", text("b")), DONE)
                        .agents(narrow)
                        .policy(Policy.standard().allow("*"))))
                .containsExactly("error: Denied, because the agent 'build' has the rule deny send(*).", "sent b");
    }

    @Test
    void aToolThatIsNotOfferedCannotBeCalled() {
        ScriptedModel model = ScriptedModel.of(Reply.call("send", text("a")), DONE);
        Tandem.Builder builder = Tandem.builder(model)
                .workspace(root)
                .tool(SEND)
                .approver(Approver.ALLOW_ALL)
                .policy(Policy.standard().deny("grep"));
        assertThat(results(builder, RunRequest.of("Go").withOnlyTools(List.of("read", "g*")))
                        .get(0))
                .contains("may not use this tool");
        assertThat(model.requests().get(0).toolNames()).containsExactly("read", "glob");
    }

    @Test
    void aQuestionExpiresWithItsRunAtTheLatest() {
        for (int minutes : new int[] {1, 60}) {
            try (Tandem tandem = Tandem.builder(ScriptedModel.of(Reply.call("act", Runs.text("a"))))
                    .tool(Tools.of("act", "", Runs.Text.class, Runs.Text::text))
                    .approver(Approver.DEFERRED)
                    .limits(Limits.standard().withTime(Duration.ofMinutes(minutes)))
                    .build()) {
                Run run = tandem.start(RunRequest.of("Go"));
                Approval approval =
                        Runs.first(run, RunEvent.ApprovalRequested.class).approval();
                assertThat(approval.expires())
                        .isEqualTo(
                                minutes == 1
                                        ? run.started().plusSeconds(60)
                                        : approval.requested().plusSeconds(600));
            }
        }
    }
}
