package dev.tandem.testkit.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each broken request is a sound one with a single change, so a rejection can only be for that change. */
class ModelServerTest {
    private static final String MESSAGES = """
            {'model':'m','max_tokens':9,'tools':[{'name':'t','input_schema':{'type':'object'}}],'messages':[\
            {'role':'user','content':'hi'},\
            {'role':'assistant','content':[{'type':'tool_use','id':'a','name':'t','input':{}}]},\
            {'role':'user','content':[{'type':'tool_result','tool_use_id':'a','content':'ok'}]}]}""";
    private static final String CHAT = """
            {'model':'m','tools':[{'function':{'name':'t'}}],'messages':[{'role':'user','content':'hi'},\
            {'role':'assistant','tool_calls':[{'id':'a','function':{'name':'u','arguments':'{}'}}]},\
            {'role':'tool','tool_call_id':'a','content':'ok'}]}""";
    private static final String RESPONSES = """
            {'model':'m','tools':[{'type':'function','name':'t'}],'input':[{'role':'user','content':'hi'},\
            {'type':'function_call','call_id':'a','name':'u','arguments':'{}'},\
            {'type':'function_call_output','call_id':'a','output':'ok'}]}""";

    private static final ModelServer SERVER =
            ModelServer.builder().contextWindow(1000).start(request -> Reply.text("Fine"));
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            MESSAGES|'tool_use_id':'a'|'tool_use_id':'b'|has no call
            MESSAGES|{'type':'tool_result'|{'type':'text','text':'x'},{'type':'tool_result'|followed at once
            MESSAGES|{'type':'tool_result','tool_use_id':'a','content':'ok'}|{'type':'text','text':'x'}|followed at once
            MESSAGES|{'role':'user','content':'hi'}|{'role':'assistant','content':'hi'}|first message
            MESSAGES|{'role':'user','content':'hi'}|{'role':'system','content':'hi'}|first message
            MESSAGES|'ok'}]}|'ok'}]},{'role':'assistant','content':'x'}|end with a user
            MESSAGES|'hi'|' '|non-whitespace
            MESSAGES|'hi'|'\\ud83d'|surrogate
            MESSAGES|'name':'t','input_s|'name':'repo.index','input_s|name must match
            MESSAGES|'max_tokens':9|'max_tokens':999|prompt is too long
            MESSAGES|{'type':'tool_use'|{'type':'thinking','thinking':'x','signature':'y'},{'type':'tool_use'|changed or moved
            MESSAGES|{'type':'tool_use'|{'type':'thinking','thinking':'','signature':'sig/0/0/1'},{'type':'tool_use'|different conversation
            CHAT_COMPLETIONS|'tool_call_id':'a'|'tool_call_id':'b'|has no call
            CHAT_COMPLETIONS|{'role':'tool'|{'role':'user','content':'x'},{'role':'tool'|followed at once
            CHAT_COMPLETIONS|'hi'}|'hi'},{'role':'assistant'}|needs content
            CHAT_COMPLETIONS|'name':'u'|'name':'repo.index'|name must match
            CHAT_COMPLETIONS|'model':'m'|'model':'m','max_tokens':999|context_length_exceeded
            RESPONSES|'call_id':'a','output'|'call_id':'b','output'|has no call
            RESPONSES|{'type':'function_call_output','call_id':'a','output':'ok'}|{'role':'user','content':'x'}|followed at once
            RESPONSES|'ok'}|'ok'},{'type':'reasoning','summary':[],'encrypted_content':'encrypted/1'}|following item
            RESPONSES|'hi'}|'hi'},{'type':'reasoning','summary':[],'id':'rs_1'}|could not be verified
            RESPONSES|'name':'t'|'name':'repo.index'|name must match
            RESPONSES|'model':'m'|'model':'m','max_output_tokens':999|context_length_exceeded
            """)
    void rejectsWhatTheRealApiRejects(Api api, String sound, String broken, String complaint) throws Exception {
        String body = switch (api) {
            case MESSAGES -> MESSAGES;
            case CHAT_COMPLETIONS -> CHAT;
            case RESPONSES -> RESPONSES;
        };
        assertThat(post(api, body).statusCode()).isEqualTo(200);
        HttpResponse<String> refused = post(api, body.replace(sound, broken));
        assertThat(refused.statusCode()).isEqualTo(400);
        assertThat(refused.body()).contains(complaint);
    }

    @Test
    void allowsFourCacheBreakpoints() throws Exception {
        String block = "{'type':'text','text':'x','cache_control':{'type':'ephemeral'}}";
        IntFunction<String> with = count ->
                MESSAGES.replace("'hi'", Collections.nCopies(count, block).toString());
        assertThat(post(Api.MESSAGES, with.apply(4)).statusCode()).isEqualTo(200);
        assertThat(post(Api.MESSAGES, with.apply(5)).body()).contains("Too many cache_control");
    }

    private static HttpResponse<String> post(Api api, String body) throws Exception {
        String path = switch (api) {
            case MESSAGES -> "/v1/messages";
            case CHAT_COMPLETIONS -> "/chat/completions";
            case RESPONSES -> "/responses";
        };
        return CLIENT.send(
                HttpRequest.newBuilder(URI.create(SERVER.baseUrl(api) + path))
                        .header("anthropic-version", "2023-06-01")
                        .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
