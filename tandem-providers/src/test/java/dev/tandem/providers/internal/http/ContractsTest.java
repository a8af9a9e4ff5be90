package dev.tandem.providers.internal.http;

import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.tandem.core.model.Model;
import dev.tandem.providers.langchain4j.LangChain4jModel;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelContract;
import dev.tandem.testkit.model.Script;
import org.junit.jupiter.api.Nested;

class ContractsTest {
    abstract static class OverHttp extends ModelContract {
        private final Api api;

        OverHttp(Api api) {
            this.api = api;
        }

        @Override
        protected Model model(Script script) {
            return Wire.model(api, Wire.settings(api, serve(script)).with("TANDEM_MODEL_RETRIES", "0"));
        }
    }

    @Nested
    class Messages extends OverHttp {
        Messages() {
            super(Api.MESSAGES);
        }
    }

    @Nested
    class ChatCompletions extends OverHttp {
        ChatCompletions() {
            super(Api.CHAT_COMPLETIONS);
        }
    }

    @Nested
    class Responses extends OverHttp {
        Responses() {
            super(Api.RESPONSES);
        }
    }

    @Nested
    class LangChain4j extends ModelContract {
        @Override
        protected Model model(Script script) {
            return LangChain4jModel.streaming(OpenAiStreamingChatModel.builder()
                    .baseUrl(serve(script).baseUrl(Api.CHAT_COMPLETIONS).toString())
                    .apiKey(Wire.KEY)
                    .modelName("scripted")
                    .build());
        }
    }
}
