package dev.tandem.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class StarterTest {
    @TempDir
    Path scratch;

    private Path workspace;
    private ApplicationContextRunner application;

    record Ticket(String id) {}

    @BeforeEach
    void makeWorkspace() throws IOException {
        workspace = Files.createDirectory(scratch.resolve("shop"));
        Files.writeString(workspace.resolve("cache.py"), "def resize_cache(entries):\n    return entries[:10]\n");
        application = Applications.withStarter().withPropertyValues("tandem.workspace=" + workspace);
    }

    @Test
    void withNoPropertyItDoesNothing() {
        Applications.withStarter()
                .run(context -> assertThat(context)
                        .hasNotFailed()
                        .doesNotHaveBean(RepoGraph.class)
                        .doesNotHaveBean(Tandem.class)
                        .doesNotHaveBean(ChatMemory.class));
    }

    @Test
    void aWorkspaceGivesAGraphThatNoMcpServerWouldPublish() {
        application.run(context -> {
            assertThat(context.getBean(RepoGraph.class).paths()).containsExactly("cache.py");
            assertThat(context).doesNotHaveBean(Tandem.class).doesNotHaveBean(ToolCallbackProvider.class);
        });
    }

    @Test
    void needsNeitherSpringAiNorActuator() {
        application
                .withClassLoader(new FilteredClassLoader(
                        "org.springframework.ai",
                        "org.springframework.boot.health",
                        "org.springframework.boot.actuate"))
                .run(context -> assertThat(context)
                        .hasSingleBean(RepoGraph.class)
                        .doesNotHaveBean("repoContextAdvisor")
                        .doesNotHaveBean("repoGraphHealthIndicator"));
    }

    @Test
    void healthFollowsTheGraph() {
        application.run(context -> {
            HealthIndicator indicator = context.getBean(HealthIndicator.class);
            assertThat(indicator.health().getStatus()).isEqualTo(Status.UP);
            assertThat(indicator.health().getDetails()).containsEntry("files", 1);

            Files.move(workspace, scratch.resolve("elsewhere"));
            assertThat(indicator.health().getStatus()).isEqualTo(Status.DOWN);
        });
    }

    @Test
    void aModelGivesAnAgentWithThePolicyToolsAndStoreThatAreNamed() {
        Reply calls = Reply.call("write", "{\"path\": \"notes/a.txt\", \"content\": \"A\"}")
                .andCall("write", "{\"path\": \"b.txt\", \"content\": \"B\"}")
                .andCall("ticket", "{\"id\": \"7\"}");
        List<Object> beans = new ArrayList<>();
        try (ModelServer server = ModelServer.start(calls, Reply.text("Done"))) {
            application
                    .withBean(
                            Tool.class,
                            () -> Tools.readOnly("ticket", "Reads one.", Ticket.class, t -> "Ticket " + t.id()))
                    .withBean(TandemCustomizer.class, () -> builder -> builder.instructions("Use tabs."))
                    .withPropertyValues(
                            "tandem.provider=openai-responses",
                            "tandem.model=scripted",
                            "tandem.api-key=made-up-key-1",
                            "tandem.base-url=" + server.baseUrl(Api.RESPONSES),
                            "tandem.sessions=file",
                            "tandem.state-dir=" + scratch.resolve("state"),
                            "tandem.policy[0].tool=write",
                            "tandem.policy[0].pattern=notes/*",
                            "tandem.policy[0].action=allow")
                    .run(context -> {
                        beans.addAll(List.of(context.getBean(Tandem.class), context.getBean(RepoGraph.class)));
                        assertThat(context.getBean(Tandem.class)
                                        .run(RunRequest.of("Go").inSession("s"))
                                        .text())
                                .isEqualTo("Done");
                        assertThat(context.getBean(TandemProperties.class).toString())
                                .doesNotContain("made-up");
                    });
            assertThat(server.requests().get(1).body()).contains("Use tabs.", "Ticket 7");
            assertThat(server.requests().get(1).header("authorization")).hasValue("Bearer made-up-key-1");
        }
        assertThat(workspace.resolve("notes/a.txt")).hasContent("A");
        assertThat(workspace.resolve("b.txt")).doesNotExist();
        assertThat(FileSessionStore.open(scratch.resolve("state")).messages("s", 0))
                .last()
                .asString()
                .contains("Done");
        assertThatThrownBy(() -> ((Tandem) beans.get(0)).run("Again")).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(((RepoGraph) beans.get(1))::paths).isInstanceOf(IllegalStateException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tandem.worksapce=.                                        | tandem.worksapce
            tandem.workspace=/no/such/folder                          | tandem.workspace
            tandem.graph.max-file-size=3GB                            | tandem.graph.max-file-size
            tandem.provider=antropic                                  | Check tandem.provider
            tandem.provider=spring-ai                                 | need tandem.provider
            tandem.model=                                             | tandem.model
            tandem.base-url=localhost                                 | tandem.base-url
            tandem.max-steps=0                                        | tandem.max-steps
            tandem.context-window=big                                 | tandem.context-window
            tandem.sessions=disk                                      | tandem.sessions
            tandem.sessions=file                                      | tandem.state-dir
            tandem.sessions=data-source                               | tandem.sessions
            tandem.policy[0].tool=read                                | tandem.policy[0]
            tandem.policy[0].tool=read tandem.policy[0].action=never  | tandem.policy[0].action
            tandem.policy[0].tool=read tandem.policy[0].patern=a/*    | tandem.policy[0].patern
            tandem.ai.memory-tokens=-1                                | tandem.ai.memory-tokens
            """)
    void aWrongPropertyStopsTheStartAndIsNamed(String wrong, String named) {
        application
                .withPropertyValues("tandem.provider=openai", "tandem.model=m", "tandem.base-url=http://127.0.0.1:1/v1")
                .withPropertyValues(wrong.split(" "))
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining(named));
    }
}
