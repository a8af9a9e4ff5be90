import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;

class ModelScenes {
    private static String answer(Model model) throws InterruptedException {
        return model.call(ModelRequest.of("", List.of(Message.user("Hello"))), ModelListener.NONE)
                .message()
                .text();
    }

    @Test
    void providers() throws Exception {
        // docs/reference/providers.md java 1
        assertThat(answer(claude)).isEqualTo(ANSWER);
        assertThat(answer(local)).isEqualTo(ANSWER);
    }

    @Test
    void langChain4j() throws Exception {
        String apiKey = "a-secret-key";
        try (ModelServer server = ModelServer.start(Reply.text("Hello"))) {
            StreamingChatModel streamingChatModel = OpenAiStreamingChatModel.builder()
                    .baseUrl(server.baseUrl(Api.CHAT_COMPLETIONS).toString())
                    .apiKey(apiKey)
                    .modelName("scripted")
                    .build();
            // docs/reference/providers.md java 2
            assertThat(answer(model)).isEqualTo("Hello");
            assertThat(model.redact(apiKey)).doesNotContain(apiKey);
        }
    }

    /** The block has its own assertion. */
    @Test
    void aScriptedModel(@TempDir Path project) throws Exception {
        // docs/reference/testkit.md java 1
    }

    /** The block has its own assertion. */
    @Test
    void theLoopbackServer() throws Exception {
        // docs/reference/testkit.md java 2
    }
}
