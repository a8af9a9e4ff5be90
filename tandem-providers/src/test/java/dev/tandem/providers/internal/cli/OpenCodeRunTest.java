package dev.tandem.providers.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import java.io.File;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenCodeRunTest {
    static final String START = event("step_start", "");
    static final String REFUSED = event(
            "tool_use",
            "'tool':'write','callID':'c1','state':{'status':'error','input':{},'error':'The user rejected permission for it'}");

    private final CliRequest request = Reports.request(Reports.agent().withModel("local/big"), Map.of());
    private final Reports reports = new Reports(new BuiltInCli.OpenCode(), request);

    static String event(String type, String part) {
        return "{'type':'%s','sessionID':'s1','part':{%s}}".formatted(type, part);
    }

    static String text(String text) {
        return event("text", "'text':'%s'".formatted(text));
    }

    static String finish(String reason, int input) {
        return event(
                "step_finish",
                "'reason':'%s','tokens':{'input':%d,'output':%d,'reasoning':0,'cache':{'read':%d,'write':0}}"
                        .formatted(reason, input, input / 10, input * 4));
    }

    private List<String> read(String... lines) {
        return reports.read(lines).stream()
                .filter(call -> !call.equals("session s1"))
                .toList();
    }

    @Test
    void aStepsCostIsKeptUnlessItsModelHasNoPrice() {
        assertThat(read(
                        event("step_finish", "'cost':0.25,'tokens':{'input':1}"),
                        event("step_finish", "'cost':0,'tokens':{'input':2}")))
                .contains("usage 1 in, 0 out, 0 cached, $0.25", "usage 2 in, 0 out, 0 cached");
    }

    @Test
    void theTurnEndsWithTheProcess() {
        assertThat(reports.read(START)).containsExactly("session s1", "toolsMayRun true");
        assertThat(read(text("Hello"), finish("stop", 100)))
                .containsExactly(
                        "text Hello",
                        "usage 500 in, 10 out, 400 cached",
                        "contextUsed 500",
                        "toolsMayRun false",
                        "exitExpected");
        assertThat(reports.exit(0, "")).containsExactly("turnEnded COMPLETED | Hello |");
    }

    @Test
    void toolsAreToldOfWhenTheyEnd() {
        assertThat(
                        read(
                                event(
                                        "tool_use",
                                        "'tool':'write','callID':'c1','state':{'status':'completed','input':{'n':1},'output':'Made','metadata':{'filepath':'/project/a','exists':false}}"),
                                event(
                                        "tool_use",
                                        "'tool':'task','callID':'c2','state':{'status':'completed','input':{},'output':'Found','metadata':{'sessionId':'child'}}")))
                .containsExactly(
                        "toolStarted c1 | write | {'n':1}",
                        "toolFinished c1 | Made | false",
                        "fileChanged /project/a | CREATED",
                        "toolStarted c2 | task | {}",
                        "toolFinished c2 | Found | false");
    }

    @Test
    void compactionGivesSeveralStopsAndOnlyTheLastIsTheAnswer() {
        assertThat(read(
                        START,
                        text("Long"),
                        finish("stop", 9000),
                        START,
                        text("Summary"),
                        finish("stop", 0),
                        event("text", "'text':'Go on','synthetic':true"),
                        START,
                        text("Short"),
                        finish("stop", 20)))
                .filteredOn(call -> call.startsWith("context") || call.startsWith("text") || call.startsWith("turn"))
                .containsExactly("text Long", "contextUsed 45000", "text Summary", "text Short", "contextUsed 100");
        assertThat(reports.exit(0, "")).containsExactly("turnEnded COMPLETED | Short |");
    }

    @Test
    void aBrokenStreamIsNoPartOfTheAnswer() {
        assertThat(read(START, text("Hal"), finish("unknown", 0), START, text("Whole"), finish("stop", 20)))
                .contains("warning The model's answer broke off")
                .doesNotContain("contextUsed 0");
        assertThat(reports.exit(0, "")).containsExactly("turnEnded COMPLETED | Whole |");
    }

    @Test
    void aRefusalBlocksTheTurnThoughItExitsWithZero() {
        read(START, REFUSED, finish("tool-calls", 20));
        assertThat(reports.exit(0, "")).containsExactly("turnEnded BLOCKED |  | Permission was refused for write");
    }

    @Test
    void aKillEndsNoTurnEvenAfterAnEarlierStop() {
        read(START, text("Long"), finish("stop", 9000), START, text("Half"));
        assertThat(reports.exit(137, "")).isEmpty();
        read(finish("tool-calls", 20));
        assertThat(reports.exit(137, "")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"401,misconfigured", "500,turnEnded FAILED |  |"})
    void anErrorSaysWhetherTheSetUpIsWrong(int status, String verdict) {
        read("{'type':'error','error':{'name':'APIError','data':{'message':'No','statusCode':%d}}}".formatted(status));
        assertThat(reports.exit(1, "")).containsExactly(verdict + " APIError: No");
    }

    @Test
    void theWindowComesFromItsListOfModels() {
        Reports models = new Reports(new BuiltInCli.OpenCode().probe(request).orElseThrow());
        models.read(
                "local/bigger",
                "{",
                "  'limit': {'context': 9}",
                "}",
                "local/big",
                "{",
                "  'limit': {",
                "    'context': 64000",
                "  }",
                "}",
                "local/last",
                "{",
                "}");
        assertThat(models.exit(0, "")).containsExactly("contextWindow 64000");
    }

    @Test
    void theHostsSettingsAreKeptButCannotWidenPermissions() {
        Map<String, String> host = Map.of(
                "OPENCODE_CONFIG_CONTENT",
                Reports.json("{'instructions':['a.md'], /* note */ 'permission':{'bash':'allow','*':'allow'},}"));
        CliRun run = new BuiltInCli.OpenCode()
                .run(Reports.request(Reports.agent().withInstructions("Be brief"), host)
                        .resuming("s1"));

        assertThat(run.arguments())
                .containsExactly("run", "--format", "json", "--dir", Reports.PROJECT.toString(), "-s", "s1");
        assertThat(run.environment().get("OPENCODE_CONFIG_CONTENT"))
                .isEqualTo(Reports.json(
                                "{'instructions':['a.md','/state/instructions.md'],'permission':{'*':'allow','edit':'ask','bash':'ask','webfetch':'ask'}}")
                        .replace("/", File.separator.replace("\\", "\\\\")));
        assertThatThrownBy(() -> new BuiltInCli.OpenCode()
                        .run(Reports.request(Reports.agent(), Map.of("OPENCODE_CONFIG_CONTENT", "{secret"))))
                .hasMessage("OPENCODE_CONFIG_CONTENT is not valid JSON");
    }
}
