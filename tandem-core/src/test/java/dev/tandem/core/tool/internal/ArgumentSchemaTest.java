package dev.tandem.core.tool.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.tool.ToolSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentSchemaTest {
    private static ArgumentSchema schema(String header, String argument) {
        String json = "{%s'type':'object','$defs':{'n':{'type':'integer'}},'properties':{'a':%s}}"
                .formatted(header, argument);
        return ArgumentSchema.of(ToolSpec.of("t", "", json.replace('\'', '"')));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `` | {'$ref':'#/$defs/n'}                       | 1      | "1"     | /a Value is [string] but should be [integer]
            `` | {'$ref':'#'}                               | {}     | {"a":1} | /a/a
            `` | {'enum':[0.1]}                             | 0.10   | 0.2     | 0.1
            `` | {'pattern':'^x'}                           | "xy"   | "y"     | ^x
            `` | {'type':'object','default':{'pattern':'*'}}| {}     | 1       | object
            `` | {'type':'string','required':true}          | "x"    | 1       | string
            '$id':'urn:x:y',                                     | {'$ref':'#/$defs/n'}            | 1   | "1"   | integer
            '$schema':'http://json-schema.org/draft-07/schema#', | {'items':[{'type':'integer'}]}  | [1] | ["1"] | /a/0
            """)
    void checksSchemasAsToolsWriteThem(String header, String argument, String good, String bad, String message) {
        ArgumentSchema schema = schema(header, argument);
        assertThat(schema.check("{\"a\":" + good + "}").get("a")).hasToString(good);
        assertThatThrownBy(() -> schema.check("{\"a\":" + bad + "}")).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'$ref':'#/$defs/missing'} | missing
            {'$ref':'other.json'}      | other.json
            {'pattern':'('}            | Unclosed group
            """)
    void refusesABrokenSchemaAtOnce(String argument, String cause) {
        assertThatThrownBy(() -> schema("", argument)).hasMessageContainingAll("'t' has a broken schema", cause);
    }

    @Test
    void doesNotRepeatALongArgument() {
        assertThatThrownBy(() -> schema("", "{'maxLength':5}").check("{\"a\":\"" + "x".repeat(50_000) + "\"}"))
                .message()
                .contains("longer than 5")
                .hasSizeLessThan(1000);
    }
}
