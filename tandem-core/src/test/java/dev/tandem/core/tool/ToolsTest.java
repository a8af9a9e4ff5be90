package dev.tandem.core.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolsTest {
    enum Urgency {
        LOW,
        HIGH
    }

    record Line(String item, int count) {
        Line {
            if (count < 1) {
                throw new IllegalArgumentException("count must be positive");
            }
        }
    }

    record Order(
            @Description("What to send") List<Line> lines,
            Optional<Urgency> urgency,
            @Nullable String note,
            Optional<Map<String, BigDecimal>> prices) {}

    record Tree(List<Tree> children) {}

    record Localized(Locale locale) {}

    private static final Tool ORDER = Tools.of("order", "Orders.", Order.class, Order::toString);

    private static ToolResult call(String json) throws InterruptedException {
        return ORDER.execute(ToolRequest.of(json.replace('\'', '"')));
    }

    @Test
    void bindsARecord() throws Exception {
        assertThat(call("{'lines':[{'item':'a','count':2}],'urgency':'HIGH','note':null,'prices':{'a':0.10}}")
                        .output())
                .isEqualTo(
                        "Order[lines=[Line[item=a, count=2]], urgency=Optional[HIGH], note=null, prices=Optional[{a=0.10}]]");
        assertThat(ORDER.spec().inputSchema())
                .contains(
                        "\"description\":\"What to send\"", "\"enum\":[\"LOW\",\"HIGH\"]", "\"required\":[\"lines\"]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'lines':|not valid JSON
            {'lines':[]} {}|not valid JSON
            []|must be a JSON object
            {}|required properties [lines]
            {'lines':[],'urgncy':'LOW'}|This tool takes [lines, urgency, note, prices]
            {'lines':[],'urgncy':'LOW'}|/urgncy is not allowed
            {'lines':[],'urgency':1e99999999}|out of range
            {'lines':[],'urgency':'soon'}|HIGH
            {'lines':[{'item':1,'count':1}]}|/lines/0/item
            {'lines':[{'item':'a','count':99999999999}]}|too large
            {'lines':[{'item':'a','count':0}]}|count must be positive
            """)
    void saysWhatIsWrongWithArguments(String json, String message) throws Exception {
        assertThat(call(json)).matches(ToolResult::isError).asString().contains(message);
    }

    @Test
    void refusesDeepNesting() throws Exception {
        assertThat(call("{'lines':" + "[".repeat(100_000)).output()).contains("nesting depth");
    }

    @Test
    void refusesARecordThatJsonCannotCarry() {
        assertThatThrownBy(() -> Tools.of("t", "", Tree.class, Tree::toString)).hasMessageContaining("holds itself");
        assertThatThrownBy(() -> Tools.of("t", "", Localized.class, Localized::toString))
                .hasMessageContaining("java.util.Locale");
    }
}
