package dev.tandem.benchmarks.fuzz;

import dev.tandem.core.message.Message;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Providers;
import dev.tandem.providers.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Any response of a model API is an answer or a {@link ModelException}, whatever the pieces that it arrives in, and
 * an answer can be sent back. The first line has the provider, and may add a status, and a header's name and value.
 */
public final class StreamTarget {
    private static final Providers PROVIDERS = Providers.discover(StreamTarget.class.getClassLoader());
    private static final Settings SETTINGS = Settings.of(Map.of(
                    "ANTHROPIC_BASE_URL", "http://model.invalid",
                    "OPENAI_BASE_URL", "http://model.invalid",
                    "TANDEM_MODEL_RETRIES", "0"))
            .withModel("m");

    private StreamTarget() {}

    static List<String> seeds() {
        return Input.json(
                events(
                        "anthropic",
                        "{'type':'message_start','message':{'usage':{'input_tokens':9,'cache_read_input_tokens':1000000000000000000}}}",
                        "{'type':'content_block_start','index':0,'content_block':{'type':'thinking','thinking':'t','signature':'s'}}",
                        "{'type':'content_block_start','index':1,'content_block':{'type':'text','text':'é'}}",
                        "{'type':'content_block_start','index':2,'content_block':{'type':'tool_use','id':'c','name':'n','input':{}}}",
                        "{'type':'content_block_delta','index':2,'delta':{'partial_json':'{}'}}",
                        "{'type':'content_block_start','index':3,'content_block':{'type':'redacted_thinking','data':'d'}}",
                        "{'type':'message_delta','delta':{'stop_reason':'max_tokens'},'usage':{'output_tokens':3}}",
                        "{'type':'message_stop'}"),
                events(
                        "openai",
                        "{'choices':[{'delta':{'content':'a','reasoning':'r','refusal':null}}]}",
                        "{'choices':[{'delta':{'tool_calls':[{'index':0,'id':'c','function':{'name':'n','arguments':'{}'}}]}}]}",
                        "{'choices':[{'finish_reason':'length'}],'usage':{'prompt_tokens':9,'prompt_tokens_details':{'cached_tokens':2}}}",
                        "[DONE]"),
                events(
                        "openai-responses",
                        "{'type':'response.output_text.delta','delta':'a'}",
                        "{'type':'response.output_item.done','item':{'type':'reasoning','summary':[{'text':'s'}],'encrypted_content':'e'}}",
                        "{'type':'response.output_item.done','item':{'type':'message','content':[{'text':'a'}]}}",
                        "{'type':'response.output_item.done','item':{'type':'function_call','call_id':'c','name':'n','arguments':'{}'}}",
                        "{'type':'response.completed','response':{'status':'completed','output':[],'usage':{'input_tokens':9}}}"),
                events("anthropic", "{'type':'error','error':{'type':'overloaded_error','message':'m','code':429}}"),
                "openai 429 retry-after 1.5\n{'error':{'message':'slow','code':'x','metadata':{'raw':'r'}}}",
                "openai 503 retry-after Mon, 05 Jan 2026 09:00:00 GMT\n<html>",
                "anthropic 400 retry-after-ms 100000000000\n{'error':{'message':'max_tokens: 9000 > 4096, which is the maximum'}}",
                "openai 200 content-type application/json\n{'data':[{'id':'m','max_model_len':9}],'max_input_tokens':9}");
    }

    private static String events(String provider, String... data) {
        return provider + "\n: c\nevent: e\ndata: " + String.join("\n\ndata: ", data) + "\n\n";
    }

    public static void fuzzerTestOneInput(byte[] data) throws InterruptedException {
        Input input = Input.of(OddValues.into(data));
        String[] start = input.name().split(" ", 4);
        if (!PROVIDERS.ids(ModelProvider.class).contains(start[0])) {
            return;
        }
        String whole = outcome(model(start, input.utf8(), 1 << 20));
        String inPieces = outcome(model(start, input.utf8(), 1 + data.length % 61));
        if (!whole.equals(inPieces)) {
            throw new AssertionError("In pieces, " + whole + " became " + inPieces);
        }
    }

    private static Model model(String[] start, byte[] body, int pieceBytes) {
        int status = start.length > 1 && start[1].matches("[1-5]\\d\\d") ? Integer.parseInt(start[1]) : 200;
        Map<String, List<String>> headers =
                start.length > 3 && start[2].matches("[a-z-]+") ? Map.of(start[2], List.of(start[3])) : Map.of();
        return PROVIDERS
                .get(ModelProvider.class, start[0])
                .create(SETTINGS.withResource(new CannedClient(status, headers, body, pieceBytes)));
    }

    private static String outcome(Model model) throws InterruptedException {
        model.contextWindow();
        List<Message> history = new ArrayList<>(List.of(Message.user("Hello")));
        try {
            ModelResponse first = model.call(ModelRequest.of("", history), ModelListener.NONE);
            history.addAll(List.of(first.message(), Message.user("Go on")));
            ModelResponse second = model.call(ModelRequest.of("", history), ModelListener.NONE);
            return first.message().text() + first.finishReason() + first.usage().plus(second.usage());
        } catch (ModelException e) {
            return e.kind().name();
        }
    }
}
