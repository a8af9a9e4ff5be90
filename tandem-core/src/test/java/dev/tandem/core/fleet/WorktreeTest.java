package dev.tandem.core.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real git. A shell does the work that the agents' programs would. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
class WorktreeTest extends SimulatedTest {
    @BeforeEach
    void makeRepository() throws Exception {
        sh(sim.work, """
                git init -qb main; git config user.name t; git config user.email t@example.com
                mkdir app; echo 1 >app/a.txt; printf 'x\\r\\ny\\r\\n' >b.bat; echo '*.bat text eol=crlf' >.gitattributes
                echo '*.log' >.gitignore; git add .; git commit -qm start
                """);
    }

    private static String sh(Path folder, String script) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("bash", "-ec", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().putAll(Map.of("GIT_CONFIG_GLOBAL", "/dev/null", "GIT_CONFIG_NOSYSTEM", "1"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private Worktree worktree(String id) {
        return sim.agent(id).status().worktree().orElseThrow();
    }

    private String spawnWithWorktree() {
        return sim.spawn(sim.spec("chat").withWorktree(true));
    }

    @Test
    void aBosssWorkersEachGetAWorktreeAndTheHostTheirDiffs() throws Exception {
        sh(
                sim.work,
                "echo mine >app/a.txt; printf '#!/bin/sh\\ntouch %s/hooked' >.git/hooks/post-checkout; chmod +x .git/hooks/*"
                        .formatted(sim.work));
        String boss = sim.spawn(sim.spec("chat"));
        String ada = sim.spawn(sim.spec("chat").withBoss(boss));
        String alan =
                sim.spawn(AgentSpec.of("Alan", "chat", sim.work.resolve("app")).withBoss(boss));
        sim.restartHost();
        sim.send(boss, "Lead");
        sim.send(alan, "Work");
        Path alansFolder = sim.program(alan).command.directory();

        sh(worktree(ada).directory(), "echo ada >app/a.txt; git commit -qam ada; sed -i s/y/z/ b.bat; echo S=1 >.env");
        sh(alansFolder, "echo alan >a.txt; touch ../b.bat build.log");

        assertThat(alansFolder).isEqualTo(worktree(alan).directory().resolve("app"));
        assertThat(worktree(ada).changes().diff())
                .contains("# .env was created", "-1\n+ada\n", " x\r\n-y\r\n+z\r\n")
                .doesNotContain("S=1");
        assertThat(worktree(alan).changes().files()).containsExactly("app/a.txt");
        assertThat(sim.agent(boss).status().worktree()).isEmpty();
        assertThat(sim.heard(boss).get(0)).contains(alansFolder + " on its own branch tandem/" + alan);
        assertThat(sh(sim.work, "git status -sb; cat app/a.txt")).isEqualTo("## main\n M app/a.txt\nmine\n");
    }

    @Test
    void theDiffLeavesOutWhatTheSourceHasToo() throws Exception {
        Worktree own = worktree(spawnWithWorktree());
        sh(sim.work, "echo later >later.txt; git add .; git commit -qm later");
        assertThat(own.changes().files()).isEmpty();

        sh(own.directory(), "git merge -q main; git rm -q app/a.txt");

        assertThat(own.changes().files()).containsExactly("app/a.txt");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo 2 >app/a.txt",
                "touch ignored.log",
                "git config status.showUntrackedFiles no; touch new",
                "git commit -q --allow-empty -m work",
                "git checkout -q --detach; git commit -q --allow-empty -m work",
                "git commit -q --allow-empty -m work; git checkout -q --detach main"
            })
    void deletingKeepsUnmergedWork(String work) throws Exception {
        String id = spawnWithWorktree();
        Worktree own = worktree(id);
        String look = "git status -suall --ignored; git rev-parse HEAD " + own.branch();
        String before = sh(own.directory(), work + ";" + look);

        sim.agent(id).delete();

        assertThat(sh(own.directory(), look)).isEqualTo(before);
    }

    @Test
    void deletingKeepsAFolderThatAnotherAgentUses() {
        String owner = spawnWithWorktree();
        Path shared = worktree(owner).directory();
        sim.spawn(AgentSpec.of("Guest", "chat", shared));

        sim.agent(owner).delete();

        assertThat(shared).exists();
    }

    @Test
    void deletingRemovesWhatIsMerged() throws Exception {
        String id = spawnWithWorktree();
        Worktree own = worktree(id);
        sh(own.directory(), "echo 2 >app/a.txt; git commit -qam work");
        sh(sim.work, "git merge -q " + own.branch());

        sim.agent(id).delete();

        assertThatThrownBy(own::changes).hasMessageEndingWith("is gone");
        assertThat(sh(sim.work, "git branch; git worktree list | wc -l")).isEqualTo("* main\n1\n");
    }

    @Test
    void whereThereCanBeNoWorktreeAWorkerSharesAndARequestIsRefused() throws Exception {
        AgentSpec uncommitted = AgentSpec.of("Ada", "chat", Files.createDirectory(sim.work.resolve("new")));
        AgentSpec worker = sim.spec("chat").withBoss(sim.spawn(sim.spec("chat")));

        sim.spawn(uncommitted.withBoss(worker.bossId().orElseThrow()));
        sim.spawn(worker.withWorktree(false));
        sim.spawn(worker.withSession("s1"));
        assertThatThrownBy(() -> sim.spawn(uncommitted.withWorktree(true))).hasMessageContaining("git has no commit");
        sh(sim.work, "git branch tandem");
        assertThatThrownBy(() -> sim.spawn(worker))
                .hasMessageContainingAll("Cannot make a worktree", "refs/heads/tandem");

        assertThat(sim.fleet.agents())
                .hasSize(4)
                .allMatch(agent -> agent.status().worktree().isEmpty());
    }
}
