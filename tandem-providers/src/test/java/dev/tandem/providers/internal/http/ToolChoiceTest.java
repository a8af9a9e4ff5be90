package dev.tandem.providers.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.tandem.core.message.Message;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.providers.langchain4j.LangChain4jModel;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ToolChoiceTest {
    private final ModelServer server = ModelServer.start(Reply.call("look", "{}"), Reply.text("Done"));

    @AfterEach
    void stop() {
        server.close();
    }

    /** The body of a request that requires a call. One that does not must leave the choice out. */
    private String forcedBody(Model model) throws InterruptedException {
        ModelRequest request = ModelRequest.of("", List.of(Message.user("Hi")))
                .withTools(List.of(ToolSpec.of("look", "Looks.", "{\"type\":\"object\",\"properties\":{}}")));
        model.call(request.withToolChoice(ToolChoice.REQUIRED), ModelListener.NONE);
        model.call(request, ModelListener.NONE);
        assertThat(server.requests().get(1).body()).doesNotContain("tool_choice");
        return server.requests().get(0).body().replaceAll("\\s", "");
    }

    @ParameterizedTest
    @EnumSource(names = {"CHAT_COMPLETIONS", "RESPONSES"})
    void openAiIsToldThatACallIsRequired(Api api) throws Exception {
        assertThat(forcedBody(Wire.model(api, server))).contains("\"tool_choice\":\"required\"");
    }

    @Test
    void anthropicIsNotAskedToThinkBeforeAForcedCall() throws Exception {
        Model model =
                Wire.model(Api.MESSAGES, Wire.settings(Api.MESSAGES, server).with("TANDEM_REASONING", "2048"));
        assertThat(forcedBody(model))
                .contains("\"tool_choice\":{\"type\":\"any\"}")
                .doesNotContain("thinking");
        assertThat(server.requests().get(1).body()).contains("thinking");
    }

    @Test
    void langChain4jIsToldThatACallIsRequired() throws Exception {
        Model model = LangChain4jModel.streaming(OpenAiStreamingChatModel.builder()
                .baseUrl(server.baseUrl(Api.CHAT_COMPLETIONS).toString())
                .apiKey(Wire.KEY)
                .modelName("scripted")
                .build());
        assertThat(forcedBody(model)).contains("\"tool_choice\":\"required\"");
    }
}
