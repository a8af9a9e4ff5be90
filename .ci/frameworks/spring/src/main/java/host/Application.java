package host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.providers.postgresql.PostgresSessionStore;
import dev.tandem.spring.ai.RepoContextAdvisor;
import dev.tandem.spring.ai.RepoToolCallbacks;
import dev.tandem.spring.ai.SlidingWindowChatMemory;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.SeenRequest;
import java.util.UUID;
import javax.sql.DataSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.StructuredOutputValidationAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;

/** Runs the guide's Spring examples, on Spring AI's OpenAI client, a loopback model server and PostgreSQL. */
@SpringBootApplication(proxyBeanMethods = false)
public class Application {
    record Count(int entries) {}

    public static void main(String[] args) throws Exception {
        try (ModelServer server = ModelServer.start(Application::reply);
                ConfigurableApplicationContext context = start(server)) {
            String answer = ask(
                    context.getBean(ChatClient.Builder.class),
                    context.getBean(RepoContextAdvisor.class),
                    context.getBean(RepoToolCallbacks.class));
            assertThat(server.requests().get(0).userText()).contains("## Read first", "src/Cache.java");
            assertThat(answer).contains("public long now()");

            runAgent(context);
            remember(context);
            validate(context);
            Object health = context.getBean("repoGraphHealthIndicator");
            assertThat(health).extracting(Application::health).asString().contains("UP");
            assertThat(server.rejections()).isEmpty();
        }
        System.out.println("Passed on Spring Boot " + SpringBootVersion.getVersion());
    }

    private static Reply reply(SeenRequest request) {
        if (request.toolNames().isEmpty()) {
            return Reply.text(request.userText().contains("validation") ? "{\"entries\": 3}" : "{\"entries\": \"three\"}");
        }
        return request.toolResults().isEmpty()
                ? Reply.call("repo_symbol", "{\"query\": \"Clock.now\"}")
                : Reply.text(request.toolResults().get(0).output());
    }

    private static ConfigurableApplicationContext start(ModelServer server) {
        String url = server.baseUrl(Api.CHAT_COMPLETIONS).toString();
        return SpringApplication.run(
                Application.class,
                "--spring.main.web-application-type=none",
                "--logging.level.root=warn",
                "--spring.ai.openai.api-key=made-up-key-1",
                // Spring AI 1.1 adds the /v1 itself.
                "--spring.ai.openai.base-url=" + (SpringBootVersion.getVersion().startsWith("3") ? url.replace("/v1", "") : url),
                "--spring.datasource.url=jdbc:postgresql://localhost:${PGPORT}/postgres",
                "--spring.datasource.username=${PGUSER}",
                "--spring.datasource.password=${PGPASSWORD}",
                "--tandem.workspace=.",
                "--tandem.graph.worker=true",
                "--tandem.sessions=data-source",
                "--tandem.ai.memory-tokens=1000");
    }

    private static String ask(ChatClient.Builder builder, RepoContextAdvisor advisor, RepoToolCallbacks tools) {
        // docs/guide/spring.md java 1
        return answer;
    }

    private static void runAgent(ApplicationContext context) throws InterruptedException {
        String session = UUID.randomUUID().toString();
        String answer = context.getBean(Tandem.class).run(RunRequest.of("What tells the time?").inSession(session)).text();

        assertThat(answer).contains("public long now()");
        assertThat(PostgresSessionStore.open(context.getBean(DataSource.class)).messages(session, 0)).hasSize(4);
    }

    private static void remember(ApplicationContext context) {
        ChatMemory memory = context.getBean(ChatMemory.class);
        ChatClient client = context.getBean(ChatClient.Builder.class)
                .defaultAdvisors(MessageChatMemoryAdvisor.builder(memory).build())
                .build();
        for (int turn = 0; turn < 4; turn++) {
            client.prompt("word ".repeat(300))
                    .advisors(advisors -> advisors.param(ChatMemory.CONVERSATION_ID, "c"))
                    .call()
                    .content();
        }
        assertThat(memory).isInstanceOf(SlidingWindowChatMemory.class);
        assertThat(memory.get("c").get(0).getText()).contains("omitted");
    }

    /** Spring AI's own schema validator must work beside Tandem's: it rejects the first answer, and asks again. */
    private static void validate(ApplicationContext context) {
        Count count = context.getBean(ChatClient.Builder.class)
                .build()
                .prompt("How many?")
                .advisors(StructuredOutputValidationAdvisor.builder().outputType(Count.class).build())
                .call()
                .entity(Count.class);
        assertThat(count).isEqualTo(new Count(3));
    }

    /** The two lines of Spring Boot have their health API in different packages. */
    private static Object health(Object indicator) {
        try {
            return indicator.getClass().getInterfaces()[0].getMethod("health").invoke(indicator);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
