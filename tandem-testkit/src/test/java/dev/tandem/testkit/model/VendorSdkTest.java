package dev.tandem.testkit.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.helpers.MessageAccumulator;
import com.anthropic.models.messages.MessageCreateParams;
import com.fasterxml.jackson.databind.JsonNode;
import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.helpers.ChatCompletionAccumulator;
import com.openai.helpers.ResponseAccumulator;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.chat.completions.ChatCompletionStreamOptions;
import com.openai.models.responses.ResponseCreateParams;
import dev.tandem.core.model.Usage;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The vendors' own SDKs read the server's streams, and check each event against their types. */
@Tag("external")
class VendorSdkTest {
    private static final String TEXT = "Let me look at that 😀 file for you.";
    private static final String ARGUMENTS = "{\"path\":\"src/Main.java\"}";

    private final ModelServer server = ModelServer.start(
            Reply.reasoning("A file is wanted.")
                    .andText(TEXT)
                    .andCall("read", ARGUMENTS)
                    .withUsage(Usage.of(30, 12)),
            Reply.text("So far").thenFail("Overloaded"),
            Reply.overflow());

    @AfterEach
    void stop() {
        server.close();
        assertThat(server.rejections()).isEmpty();
    }

    @Test
    void anthropicReadsMessages() {
        AnthropicClient client = AnthropicOkHttpClient.builder()
                .baseUrl(server.baseUrl(Api.MESSAGES).toString())
                .apiKey("key")
                .maxRetries(0)
                .build();
        var request = MessageCreateParams.builder()
                .model("scripted")
                .maxTokens(100)
                .addUserMessage("Hi")
                .build();
        MessageAccumulator whole = MessageAccumulator.create();
        try (var stream = client.messages().createStreaming(request)) {
            stream.stream().forEach(event -> whole.accumulate(event.validate()));
        }
        var message = whole.message();
        assertThat(message.content().get(0).asThinking().thinking()).isEqualTo("A file is wanted.");
        assertThat(message.content().get(0).asThinking().signature()).isNotEmpty();
        assertThat(message.content().get(1).asText().text()).isEqualTo(TEXT);
        assertThat(message.content().get(2).asToolUse()._input().convert(JsonNode.class))
                .hasToString(ARGUMENTS);
        assertThat(message.stopReason().orElseThrow().asString()).isEqualTo("tool_use");
        assertThat(List.of(message.usage().inputTokens(), message.usage().outputTokens()))
                .containsExactly(30L, 12L);
        try (var stream = client.messages().createStreaming(request)) {
            assertThatThrownBy(() -> stream.stream().forEach(event -> {})).hasMessageContaining("Overloaded");
        }
        assertThatThrownBy(() -> client.messages().create(request))
                .isInstanceOf(com.anthropic.errors.BadRequestException.class)
                .hasMessageContaining("prompt is too long");
        client.close();
    }

    @Test
    void openAiReadsChatCompletions() {
        OpenAIClient client = openAi();
        var request = ChatCompletionCreateParams.builder()
                .model("scripted")
                .addUserMessage("Hi")
                .streamOptions(
                        ChatCompletionStreamOptions.builder().includeUsage(true).build())
                .build();
        ChatCompletionAccumulator whole = ChatCompletionAccumulator.create();
        try (var stream = client.chat().completions().createStreaming(request)) {
            stream.stream().forEach(chunk -> whole.accumulate(chunk.validate()));
        }
        var message = whole.chatCompletion().choices().get(0).message();
        assertThat(message.content()).contains(TEXT);
        assertThat(message.toolCalls()
                        .orElseThrow()
                        .get(0)
                        .asFunction()
                        .function()
                        .arguments())
                .isEqualTo(ARGUMENTS);
        assertThat(whole.chatCompletion().usage().orElseThrow().totalTokens()).isEqualTo(42);
        try (var stream = client.chat().completions().createStreaming(request)) {
            assertThatThrownBy(() -> stream.stream().forEach(event -> {})).hasMessageContaining("Overloaded");
        }
        assertThatThrownBy(() -> client.chat().completions().create(request))
                .isInstanceOfSatisfying(
                        com.openai.errors.BadRequestException.class,
                        refusal -> assertThat(refusal.code()).contains("context_length_exceeded"));
        client.close();
    }

    @Test
    void openAiReadsResponses() {
        OpenAIClient client = openAi();
        var request =
                ResponseCreateParams.builder().model("scripted").input("Hi").build();
        ResponseAccumulator whole = ResponseAccumulator.create();
        try (var stream = client.responses().createStreaming(request)) {
            stream.stream().forEach(event -> whole.accumulate(event.validate()));
        }
        var output = whole.response().output();
        assertThat(output.get(0).asReasoning().summary().get(0).text()).isEqualTo("A file is wanted.");
        assertThat(output.get(1).asMessage().content().get(0).asOutputText().text())
                .isEqualTo(TEXT);
        assertThat(output.get(2).asFunctionCall().arguments()).isEqualTo(ARGUMENTS);
        assertThat(whole.response().usage().orElseThrow().totalTokens()).isEqualTo(42);
        try (var stream = client.responses().createStreaming(request)) {
            assertThat(stream.stream()
                            .flatMap(event -> event.failed().stream())
                            .map(failed ->
                                    failed.response().error().orElseThrow().message()))
                    .containsExactly("Overloaded");
        }
        client.close();
    }

    private OpenAIClient openAi() {
        return OpenAIOkHttpClient.builder()
                .baseUrl(server.baseUrl(Api.RESPONSES).toString())
                .apiKey("key")
                .maxRetries(0)
                .build();
    }
}
