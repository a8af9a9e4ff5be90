package dev.tandem.testkit.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tools;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JSON of messages and run events. */
@Timeout(60)
class JsonTest {
    /** An event's type, a place in its JSON, and the value there. */
    private static final String EXPECTED = """
        started /session_id s
        planned /used_fallback true
        message_stored /message/parts/0/text Go
        window_cut /omitted_messages 2
        step_started /window_source default
        text_delta /text Done
        reasoning_delta /text Hm
        retrying /delay_ms 0
        usage_reported /usage/cache_read_tokens 0
        tool_called /call/name act
        tool_finished /result/output a
        approval_requested /approval/subject a
        approval_resolved /answer once
        subagent_started /child/agent explore
        warning /agent build
        finished /result/reason completed
        """;

    @Test
    void aMessageSurvivesUtf8AndComesBackEqual() {
        for (Message message : List.of(
                Message.user(TextPart.of("a\n\"b\" \0 \uD83D"), ImagePart.of("image/png", new byte[] {1, -1})),
                Message.assistant(ReasoningPart.of("", "f/1", "sig"), ToolCallPart.of("c", "t", "{\"torn")),
                Message.tool(ToolResultPart.error("c", "No")))) {
            String json = new String(message.toJson().getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
            assertThat(json).doesNotContain("\n");
            assertThat(Message.fromJson(json)).isEqualTo(message);
        }
        assertThat(Message.user("Hi").toJson())
                .isEqualTo("{\"role\":\"user\",\"parts\":[{\"type\":\"text\",\"text\":\"Hi\"}]}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{",
                "{'role':'user'}",
                "{'role':'system','parts':[]}",
                "{'role':'user','parts':[null]}",
                "{'role':'tool','parts':[{'type':'text','text':'a'}]}",
                "{'role':'user','parts':[{'type':'video'}]}"
            })
    void whatIsNoMessageIsRefused(String json) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Message.fromJson(json.replace('\'', '"')))
                .withMessageStartingWith("Cannot read the message: ");
    }

    @Test
    void everyKindOfEventHasItsValues(@TempDir Path workspace) throws Exception {
        ScriptedModel model = ScriptedModel.of(
                Reply.text("word ".repeat(9000)),
                Reply.overflow(),
                Reply.reasoning("Hm")
                        .andCall("act", Runs.text("a"))
                        .andCall("task", "{\"agent\":\"explore\",\"prompt\":\"Look\"}"),
                Reply.text("Seen"),
                Reply.text("Done"));
        Map<String, JsonNode> byType = new HashMap<>();
        Set<Class<?>> kinds = new HashSet<>();
        try (Tandem tandem = Tandem.builder(model)
                .workspace(workspace)
                .tool(Tools.of("act", "", Runs.Text.class, Runs.Text::text))
                .approver(Approver.ALLOW_ALL)
                .build()) {
            tandem.run(RunRequest.of("Talk").inSession("s"));
            Run run = tandem.start(RunRequest.of("Go").inSession("s").withPlanning(true));
            for (RunEvent event : run.events()) {
                JsonNode json = new ObjectMapper().readTree(event.toJson());
                assertThat(json.path("run_id").asText()).isEqualTo(run.id());
                assertThat(json.path("sequence").asLong()).isEqualTo(event.sequence());
                assertThat(json.path("time").asText()).isEqualTo(event.time().toString());
                byType.putIfAbsent(json.path("type").asText(), json);
                kinds.add(event.getClass());
            }
        }

        assertThat(kinds)
                .containsAll(Stream.of(RunEvent.class.getClasses())
                        .filter(RunEvent.class::isAssignableFrom)
                        .toList());
        EXPECTED.lines()
                .map(line -> line.split(" ", -1))
                .forEach(row -> assertThat(byType.get(row[0]).at(row[1]).asText())
                        .as(row[0])
                        .isEqualTo(row[2]));
    }
}
