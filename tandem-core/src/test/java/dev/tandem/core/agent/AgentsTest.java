package dev.tandem.core.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentsTest {
    private static final String READER = "---\ntools: [read]\n---\nRead.";

    @TempDir
    Path root;

    private Path write(String path, String text) throws IOException {
        Path file = root.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    @Test
    void planAndExploreCannotChangeFiles() {
        Agents agents = Agents.builtIn();

        assertThat(agents.list()).map(Agent::name).containsExactly("build", "explore", "general", "plan");
        assertThat(agents.primary(Agents.DEFAULT).tools()).isEmpty();
        for (String name : List.of("plan", "explore")) {
            assertThat(List.of("read", "repo.search", "write", "edit", "bash", "repo.index", "deploy"))
                    .filteredOn(agents.get(name)::allowsTool)
                    .containsExactly("read", "repo.search");
        }
    }

    @Test
    void enforcesModes() {
        assertThatThrownBy(() -> Agents.builtIn().primary("explore"))
                .hasMessage("'explore' is a subagent, and cannot lead a session; choose from [build, plan]");
        assertThatThrownBy(() -> Agents.builtIn().subagent("build")).hasMessageContaining("is a primary agent");
        assertThatThrownBy(() -> Agents.builtIn().get("biuld"))
                .hasMessage("No agent is named 'biuld'; found [build, explore, general, plan]");
    }

    @Test
    void findsAgentsByTheirFilesNames() throws IOException {
        write(".tandem/agent/review/security.md", "# Security\n\nLook for holes.");
        write(".tandem/agents/planner.agent.md", "---\ntools: [edit]\nuser-invocable: false\n---\nPlan.");
        write(".tandem/agent/NOTES.MD.txt", READER);
        write(".tandem/agent/general.md", "---\ndisable: true\n---");
        for (String other : List.of("README.md", "._security.md", "~$curity.md", "logo.png")) {
            write(".tandem/agent/" + other, READER);
        }
        Agents agents = Agents.load(root);

        assertThat(agents.problems()).isEmpty();
        assertThat(agents.list())
                .map(Agent::name)
                .containsExactly("build", "explore", "NOTES", "plan", "planner", "security");
        assertThat(agents.subagent("planner").tools()).hasValue(List.of("edit", "write"));
        assertThat(agents.get("planner").mode()).isEqualTo(AgentMode.SUBAGENT);
        assertThatThrownBy(() -> agents.get("general")).hasMessageContaining("it is disabled");
    }

    @Test
    void readsAFileInShiftJis() throws IOException {
        Files.write(
                write("a.md", ""),
                "---\ndescription: レビュー担当\nmode: primary\n---\n差分を表示する\n".getBytes(Charset.forName("Shift_JIS")));

        Agents agents = Agents.builder().folder(root).build();

        assertThat(agents.problems()).isEmpty();
        assertThat(agents.primary("a").description()).isEqualTo("レビュー担当");
        assertThat(agents.primary("a").prompt()).isEqualTo("差分を表示する");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
    void readsAFileAsWindowsSavesIt(String charset, boolean bom) throws IOException {
        String text =
                "---\r\ndescription: Checks ticket: 12, café\r\nMode: Primary\r\ntools: [“Read”]\r\n---\r\nA\r\nB\r\n";
        Files.write(write("a.md", ""), ((bom ? "\uFEFF" : "") + text).getBytes(Charset.forName(charset)));

        Agent agent = Agents.builder().folder(root).build().primary("a");

        assertThat(agent.description()).isEqualTo("Checks ticket: 12, café");
        assertThat(agent.tools()).hasValue(List.of("read"));
        assertThat(agent.prompt()).isEqualTo("A\nB");
    }

    @Test
    void aBrokenFileCostsOnlyItselfAndNothingAnswersInItsPlace() throws IOException {
        write("good.md", READER);
        Path broken = write("mine.md", "---\nname: build\ntools: {bash: maybe}\n---\nBuild.");
        write("huge.md", "x".repeat((1 << 20) + 1));
        Files.write(root.resolve("binary.md"), new byte[] {0, (byte) 0xff, 1, 2, 0, 0, 3});
        write("twin.md", "---\nname: Good\n---\nAnything goes.");
        Agents agents =
                Agents.builder().folder(root).folder(root.resolve("absent")).build();

        assertThat(agents.get("good").tools()).hasValue(List.of("read"));
        assertThat(agents.problems())
                .allMatch(Problem::isError)
                .map(Problem::message)
                .containsExactly(
                        "it is not a text file",
                        "it is larger than the limit of 1 MiB",
                        "bash is \"maybe\"; expected true or false",
                        "the name 'Good' is already taken by " + root.resolve("good.md"),
                        "it does not exist");
        assertThatThrownBy(() -> agents.get("build")).hasMessageContaining(broken + ":3: bash is");
        assertThatThrownBy(() -> agents.get("mine")).hasMessageContaining(broken + ":3: bash is");
    }

    @Test
    void followsLinksOnlyWithinTheWorkspace() throws IOException {
        Path secret = write("secret.txt", "hunter2");
        Path shared = write("project/.claude/agents/shared.md", READER).getParent();
        Path folder = Files.createDirectories(root.resolve("project/.tandem/agent"));
        Files.createSymbolicLink(folder.resolve("claude"), shared);
        Files.createSymbolicLink(folder.resolve("loop"), folder);
        Files.createSymbolicLink(folder.resolve("leak.md"), secret);
        Agents agents = Agents.load(root.resolve("project"));

        assertThat(agents.get("shared").prompt()).isEqualTo("Read.");
        assertThat(agents.problems())
                .map(Problem::message)
                .containsExactly("it is a link that leads outside the workspace");
    }

    @Test
    void aLaterSourceWinsAndOnlyANamedFolderIsTrusted() throws IOException {
        write("plan.md", READER);

        assertThat(Agents.builder().folder(root).build().get("plan").isTrusted())
                .isFalse();
        assertThat(Agents.builder()
                        .text("plan", "Mine.")
                        .trustedFolder(root)
                        .build()
                        .get("plan"))
                .matches(Agent::isTrusted)
                .extracting(Agent::prompt)
                .isEqualTo("Read.");
    }

    @Test
    void loadsFromJarsAndDirectoriesOnTheClassPath() throws IOException {
        write("classes/team/loose.md", READER);
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(root.resolve("my team.jar")))) {
            for (String name :
                    List.of("team/", "team/packed.md", "teamster/other.md", "skills/", "skills/go/SKILL.md")) {
                jar.putNextEntry(new JarEntry(name));
                jar.write(name.endsWith("/") ? new byte[0] : READER.getBytes(UTF_8));
            }
        }
        URL[] urls = {
            root.resolve("classes").toUri().toURL(),
            root.resolve("my team.jar").toUri().toURL()
        };
        try (URLClassLoader loader = new URLClassLoader(urls, null)) {
            Agents agents = Agents.builder()
                    .classPath(loader, "/team/")
                    .classPath(loader, "absent")
                    .build();

            assertThat(agents.list())
                    .map(Agent::name)
                    .contains("loose", "packed")
                    .doesNotContain("other");
            assertThat(agents.get("packed").source()).isEqualTo("classpath:team/packed.md");
            assertThat(agents.problems())
                    .map(Object::toString)
                    .containsExactly("classpath:absent:1: it is not on the class path");
            assertThat(Agents.builder()
                            .classPath(loader, "teamster/other.md")
                            .build()
                            .get("other")
                            .prompt())
                    .isEqualTo("Read.");
            assertThat(Skills.builder()
                            .classPath(loader, "skills")
                            .build()
                            .get("go")
                            .instructions())
                    .isEqualTo("Read.");
        }
    }

    @Test
    void loadsSkillsTheSameWay() throws IOException {
        Path file = write(
                ".tandem/skills/release/SKILL.md", "\uFEFF---\r\ndescription: Use when: shipping\r\n---\r\nTag it.");
        write(".tandem/skills/release/notes.md", "Not a skill.");
        write(".tandem/skill/Open/skill.md", "---\ndescription: Never closed\nText.");
        Skills skills = Skills.load(root);

        Skill release = skills.get("Release");
        assertThat(skills.list()).containsExactly(release);
        assertThat(release.description()).isEqualTo("Use when: shipping");
        assertThat(release.instructions()).isEqualTo("Tag it.");
        assertThat(release.folder()).hasValue(file.getParent());
        assertThatThrownBy(() -> skills.get("open"))
                .hasMessageContaining("skill.md:1: the front matter is never closed");
    }
}
