package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.call;
import static dev.tandem.testkit.run.Runs.events;
import static dev.tandem.testkit.run.Runs.finished;
import static dev.tandem.testkit.run.Runs.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Skills;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.Script;
import dev.tandem.testkit.model.ScriptedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs with the real tools, in a scratch repository. */
@Timeout(120)
class CodingTest {
    @TempDir
    Path root;

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
    void mendsAFailingTest() throws Exception {
        Files.writeString(root.resolve("sum.sh"), "sum() {\n  echo $(($1 - $2))\n}\n");
        Files.writeString(
                root.resolve("test.sh"),
                ". ./sum.sh\n[ $(sum 2 3) = 5 ] || { echo \"FAIL: sum gave $(sum 2 3)\"; exit 1; }\necho PASS\n");
        assertThat(new ProcessBuilder("git", "init", "-q")
                        .directory(root.toFile())
                        .start()
                        .waitFor())
                .isZero();
        Reply test = call("bash", "{'command':'sh test.sh'}");
        // Each step follows from what the last tool really said.
        Script engineer = request -> {
            String seen = request.toolResults().isEmpty()
                    ? ""
                    : request.toolResults().get(0).output();
            if (seen.startsWith("FAIL: sum gave -1")) {
                return call("grep", "{'pattern':'^sum[(]'}");
            } else if (seen.contains(":1:sum()")) {
                return call("read", "{'path':'" + seen.substring(0, seen.indexOf(':')) + "'}");
            } else if (seen.contains("$1 - $2")) {
                return call("edit", "{'path':'sum.sh','old_string':'$1 - $2','new_string':'$1 + $2'}");
            }
            return seen.startsWith("PASS") ? DONE : test;
        };
        Run run = finished(Tandem.builder(ScriptedModel.of(engineer))
                .workspace(root)
                .policy(Policy.standard().allow("edit").allow("bash", "sh test.sh")));
        assertThat(run.await()).hasToString("Done");
        assertThat(events(run, RunEvent.ToolCalled.class))
                .extracting(event -> event.call().name())
                .containsExactly("bash", "grep", "read", "edit", "bash");
        assertThat(new ProcessBuilder("sh", "test.sh")
                        .directory(root.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Its bash numbers processes in its own way")
    void cancellingKillsTheProcessTree() throws Exception {
        Path pids = root.resolve("pids");
        ScriptedModel model = ScriptedModel.of(
                call("bash", "{'command':'(sleep 600 & echo $! > p); sleep 600 & echo $! >> p; mv p pids; wait'}"));
        try (Tandem tandem = Tandem.builder(model)
                .workspace(root)
                .approver(Approver.ALLOW_ALL)
                .build()) {
            Run run = tandem.start(RunRequest.of("Go"));
            while (!Files.exists(pids)) {
                Thread.sleep(10);
            }
            List<ProcessHandle> sleepers = Files.readAllLines(pids).stream()
                    .map(pid -> ProcessHandle.of(Long.parseLong(pid)).orElseThrow())
                    .toList();
            run.cancel();
            assertThat(run.await().reason()).isEqualTo(StopReason.CANCELLED);
            while (sleepers.stream()
                    .anyMatch(process -> process.info().command().isPresent())) {
                Thread.sleep(10);
            }
        }
    }

    @Test
    void loadsOnlyTheSkillsThatTheAgentMayUse() throws Exception {
        for (String name : List.of("release", "deploy")) {
            Path folder = Files.createDirectories(root.resolve(".tandem/skills/" + name));
            Files.writeString(folder.resolve("SKILL.md"), "---\ndescription: d\n---\nHow to " + name);
            Files.writeString(folder.resolve("notes.txt"), "Notes");
        }
        ScriptedModel model = ScriptedModel.of(
                call("skill", "{'name':'release'}"),
                call("skill", "{'name':'release','file':'notes.txt'}"),
                call("skill", "{'name':'release','file':'../deploy/SKILL.md'}"),
                call("skill", "{'name':'deploy'}"),
                DONE);
        Agents agents = Agents.builder()
                .add(Agent.builder("build").skills("rel*").build())
                .build();
        assertThat(results(Tandem.builder(model)
                        .workspace(root)
                        .skills(Skills.load(root))
                        .agents(agents)))
                .satisfiesExactly(
                        loaded -> assertThat(loaded).startsWith("How to release"),
                        file -> assertThat(file).isEqualTo("Notes"),
                        escape -> assertThat(escape).contains("outside"),
                        other -> assertThat(other).isEqualTo("error: There is no skill 'deploy'; there are [release]"));
    }
}
