package dev.tandem.engine.serve.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestBinderTest {
    enum Action {
        ALLOW,
        DENY
    }

    record Rule(String tool, Action action) {}

    @JsonIgnoreProperties("legacy")
    private record Request(
            @JsonAlias("label") String name,
            @MayBeBlank Optional<String> title,
            Optional<String> agent,
            Optional<Long> limit,
            Optional<Boolean> archived,
            List<Rule> rules,
            Optional<List<String>> tools,
            Optional<ObjectNode> args) {}

    private static Request bind(String json) {
        return RequestBinder.bind(Json.readRequest(json.replace('\'', '"').getBytes(UTF_8)), Request.class);
    }

    @Test
    void bindsWhatFitsAndWritesItBack() {
        Request request = bind("""
                {'label': 'a', 'title': '', 'agent': ' ', 'limit': null, 'legacy': 1, '__root': 2, 'args': {'x': null},
                 'rules': [{'tool': 'read', 'action': 'Deny', '__note': 3}]}""");

        assertThat(new String(Json.bytes(request), UTF_8).replace('"', '\''))
                .isEqualTo("{'name':'a','title':'','rules':[{'tool':'read','action':'deny'}],'args':{'x':null}}");
        assertThat(bind("{'name': 'a'}").rules()).isEmpty();
        assertThat(bind("{'name': 'a'}").args()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            []                                                    | The body must be a JSON object; found array
            {}                                                    | name is required
            {'name': ' '}                                         | name is required
            {'nmae': 'a'}                                         | Unknown field nmae; expected name, title, agent,
            {'name': 'a', 'label': 'b'}                           | label is also given under another name
            {'name': 1}                                           | name must be a string; found 1
            {'name': true}                                        | name must be a string; found true
            {'name': {}}                                          | name must be a string; found object
            {'name': 'a', 'limit': '5'}                           | limit must be a whole number; found "5"
            {'name': 'a', 'limit': ''}                            | limit must be a whole number
            {'name': 'a', 'limit': 1.5}                           | limit must be a whole number; found 1.5
            {'name': 'a', 'limit': 99999999999999999999}          | limit must be a whole number
            {'name': 'a', 'archived': 1}                          | archived must be true or false; found 1
            {'name': 'a', 'archived': 'true'}                     | archived must be true or false
            {'name': 'a', 'tools': 'read'}                        | tools must be an array
            {'name': 'a', 'tools': ['read', 2]}                   | tools[1] must be a string; found 2
            {'name': 'a', 'tools': [null]}                        | tools[0] must not be null
            {'name': 'a', 'args': []}                             | args must be an object; found array
            {'name': 'a', 'rules': {}}                            | rules must be an array; found object
            {'name': 'a', 'rules': ['x']}                         | rules[0] must be an object
            {'name': 'a', 'rules': [null]}                        | rules[0] must not be null
            {'name': 'a', 'rules': [{'tool': 'x'}]}               | rules[0].action is required
            {'name': 'a', 'rules': [{'tol': 'x'}]}                | Unknown field rules[0].tol; expected tool, action
            {'name': 'a', 'rules': [{'tool': 'x', 'action': 'n'}]} | rules[0].action must be one of allow, deny
            {'name': 'a', 'rules': [{'tool': 'x', 'action': 0}]}  | rules[0].action must be one of allow, deny
            """)
    void namesWhatDoesNotFit(String body, String message) {
        assertThatThrownBy(() -> bind(body)).isInstanceOf(ApiException.class).hasMessageStartingWith(message);
    }
}
