package dev.tandem.providers.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.core.fleet.Permissions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodexRunTest {
    static final String STARTED = "{'type':'thread.started','thread_id':'s1'}";
    static final String COMPLETED =
            "{'type':'turn.completed','usage':{'input_tokens':900000,'cached_input_tokens':500,'output_tokens':70}}";

    @TempDir
    Path home;

    static String message(String text) {
        return "{'type':'item.completed','item':{'id':'i0','type':'agent_message','text':'%s'}}".formatted(text);
    }

    static String tokenCount(int last, int total) {
        return Reports.json(
                "{'type':'event_msg','payload':{'type':'token_count','info':{'total_token_usage':{'input_tokens':%d},'last_token_usage':{'input_tokens':%d,'cached_input_tokens':100,'output_tokens':5},'model_context_window':50000}}}\n"
                        .formatted(total, last));
    }

    private CliRequest request() {
        return Reports.request(Reports.agent(), Map.of("HOME", home.toString()));
    }

    private Reports started(CliRequest request) {
        Reports reports = new Reports(new BuiltInCli.Codex(), request);
        assertThat(reports.read(STARTED, "{'type':'turn.started'}")).containsExactly("session s1", "progress");
        return reports;
    }

    @Test
    void withoutItsSessionFileTheMeterIsUnknown() {
        Reports reports = started(request());
        assertThat(reports.read(message("Hello"), COMPLETED))
                .containsExactly("text Hello", "contextUsed 0", "exitExpected");
        assertThat(reports.exit(0, ""))
                .containsExactly(
                        "contextUsed 0", "usage 900000 in, 70 out, 500 cached", "turnEnded COMPLETED | Hello |");
    }

    @Test
    void aResumedTurnCountsOnlyItsOwnRequests() throws IOException {
        String turn = Reports.json("{'type':'event_msg','payload':{'type':'task_started'}}\n");
        Path day = Files.createDirectories(home.resolve(".codex/sessions/2031/01/02"));
        Files.writeString(day.resolve("rollout-9-other.jsonl"), tokenCount(1, 1));
        String third = tokenCount(3000, 6000);
        Path file = Files.writeString(
                day.resolve("rollout-1-s1.jsonl"),
                turn + tokenCount(1000, 1000) + turn + "x".repeat(100_000) + "\n"
                        + tokenCount(2000, 3000).repeat(2) + third.substring(0, 40));
        Reports reports = started(request().resuming("s1"));

        assertThat(reports.read(message("Back"), COMPLETED)).contains("contextWindow 50000", "contextUsed 2000");
        Files.writeString(file, third.substring(40), StandardOpenOption.APPEND);
        assertThat(reports.exit(0, "")).contains("contextUsed 3000", "usage 5000 in, 10 out, 200 cached");
    }

    private List<String> endOfTurn(Permissions permissions, String sessionFile) throws IOException {
        Path day = Files.createDirectories(home.resolve(".codex/sessions/2031/01/02"));
        Files.writeString(day.resolve("rollout-1-s1.jsonl"), Reports.json(sessionFile));
        Reports reports =
                started(Reports.request(Reports.agent().withPermissions(permissions), Map.of("HOME", home.toString())));
        reports.read(message("Sorry"), COMPLETED);
        return reports.exit(0, "");
    }

    private static String toolOutput(String output) {
        return "{'type':'response_item','payload':{'type':'function_call_output','output':'%s'}}\n".formatted(output);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ASK|BLOCKED|patch rejected: writing is blocked by read-only sandbox
            EDIT|BLOCKED|patch rejected: writing outside of the project
            EDIT|BLOCKED|approval policy is Never; reject command
            BYPASS|BLOCKED|exec_command failed: CreateProcess { message: Rejected(rm -rf) }
            ASK|BLOCKED|Process exited with code 1\\nOutput:\\nbash: a.txt: Read-only file system\\n
            EDIT|BLOCKED|Exit code: 1\\nOutput:\\ntouch: /a: Operation not permitted
            BYPASS|COMPLETED|Process exited with code 1\\nOutput:\\nbash: a.txt: Read-only file system\\n
            ASK|COMPLETED|Process exited with code 0\\nOutput:\\nExit code: 1\\nRead-only file system, patch rejected:
            ASK|COMPLETED|Process exited with code 1\\nOutput:\\nSandboxTest failed
            """)
    void aRefusalThatOnlyTheSessionFileShowsBlocksTheTurn(Permissions permissions, String outcome, String output)
            throws IOException {
        assertThat(endOfTurn(permissions, toolOutput(output))).last().asString().startsWith("turnEnded " + outcome);
    }

    @Test
    void aRefusalAtTheEndOfLongOutputIsFound() throws IOException {
        String output = "Process exited with code 1\\nOutput:\\n" + "ok\\n".repeat(10_000) + "a: Read-only file system";
        assertThat(endOfTurn(Permissions.ASK, toolOutput(output)))
                .endsWith("turnEnded BLOCKED | Sorry | Codex refused a tool call: a: Read-only file system");
    }

    @Test
    void aRefusalInAnEarlierTurnDoesNotCount() throws IOException {
        String nextTurn = "{'type':'event_msg','payload':{'type':'task_started'}}\n";
        assertThat(endOfTurn(Permissions.ASK, toolOutput("patch rejected: no") + nextTurn))
                .endsWith("turnEnded COMPLETED | Sorry |");
    }

    @Test
    void aRefusalOnStdoutNeedsNoSessionFile() {
        Reports reports = started(request());
        reports.read(
                "{'type':'item.completed','item':{'id':'i','type':'command_execution','aggregated_output':'a: Read-only file system','exit_code':1}}",
                COMPLETED);
        assertThat(reports.exit(0, "")).last().asString().startsWith("turnEnded BLOCKED");
    }

    @Test
    void patchesAndCommandsAreTools() {
        String patch =
                "{'type':'item.%s','item':{'id':'i1','type':'file_change','changes':[{'path':'/project/a','kind':'add'}],'status':'%s'}}";
        String command =
                "{'type':'item.%s','item':{'id':'i2','type':'command_execution','command':'ls','aggregated_output':'No','exit_code':%s}}";
        assertThat(started(request())
                        .read(
                                patch.formatted("started", "in_progress"),
                                patch.formatted("completed", "completed"),
                                command.formatted("started", "null"),
                                command.formatted("completed", "2")))
                .filteredOn(call -> !call.startsWith("context"))
                .containsExactly(
                        "toolStarted i1 | apply_patch | {'changes':[{'path':'/project/a','kind':'add'}]}",
                        "toolFinished i1 |  | false",
                        "fileChanged /project/a | CREATED",
                        "toolStarted i2 | shell | {'command':'ls'}",
                        "toolFinished i2 | No | true");
    }

    @Test
    void errorEventsAndItemsAreOnlyWarnings() {
        Reports reports = started(request());
        assertThat(reports.read(
                        "{'type':'error','message':'Reconnecting'}",
                        "{'type':'item.completed','item':{'type':'error','message':'No metadata'}}",
                        message("Whole"),
                        COMPLETED))
                .containsSubsequence("warning Reconnecting", "warning No metadata", "text Whole");
        assertThat(reports.exit(0, "")).endsWith("turnEnded COMPLETED | Whole |");
    }

    @ParameterizedTest
    @CsvSource({
        "unexpected status 401 Unauthorized,misconfigured",
        "last status: 429 Too Many Requests,turnEnded FAILED |  |"
    })
    void aFailedTurnSaysWhetherTheSetUpIsWrong(String cause, String verdict) {
        Reports reports = started(request());
        reports.read("{'type':'turn.failed','error':{'message':'%s'}}".formatted(cause));
        assertThat(reports.exit(1, "")).endsWith(verdict + " " + cause);
    }

    @Test
    void anExitWithoutATerminalEventEndsNoTurn() {
        Reports reports = started(request());
        reports.read(message("Half"));
        assertThat(reports.exit(0, "")).containsExactly("contextUsed 0");
    }

    @Test
    void aFailedResumeIsToldFromABusyOne() {
        Reports reports = new Reports(new BuiltInCli.Codex(), request().resuming("s1"));
        assertThat(reports.exit(1, "Error: no rollout found for thread id s1")).containsExactly("sessionLost");
        assertThat(reports.exit(1, "thread s1 already has an active writer"))
                .singleElement()
                .asString()
                .startsWith("crashed");
        assertThat(reports.exit(2, "unexpected argument")).isEmpty();
    }

    @Test
    void aResumeRepeatsItsOptionsFirst() {
        AgentSpec agent = Reports.agent().withModel("big").withInstructions("\"é\"\n😀\\");
        assertThat(new BuiltInCli.Codex()
                        .run(Reports.request(agent, Map.of()).resuming("s1"))
                        .arguments())
                .containsSubsequence("-C", Reports.PROJECT.toString(), "-s", "read-only", "-m", "big")
                .contains("developer_instructions=\"\\u0022\\u00e9\\u0022\\u000a\\U0001f600\\u005c\"")
                .endsWith("resume", "s1", "-");
    }

    @Test
    void instructionsTooLongForAnOptionOpenTheSession() {
        String instructions = "Be brief. ".repeat(20_000);
        CliRequest request = Reports.request(Reports.agent().withInstructions(instructions), Map.of());
        CliRun first = new BuiltInCli.Codex().run(request);
        assertThat(first.arguments()).allMatch(argument -> argument.length() < 100);
        assertThat(first.prompt("Go")).contains(instructions).endsWith("Go");
        assertThat(new BuiltInCli.Codex().run(request.resuming("s1")).prompt("Go"))
                .isEqualTo("Go");
    }

    @Test
    void aWaitForSubAgentsIsAnOpenTool() {
        String wait =
                "{'type':'item.%s','item':{'id':'i1','type':'collab_tool_call','tool':'wait','prompt':null,'agents_states':{},'status':'%s'}}";
        Reports reports = started(request());
        assertThat(reports.read(wait.formatted("started", "in_progress")))
                .containsExactly("toolStarted i1 | wait | {'prompt':null}");
        assertThat(reports.read(wait.formatted("completed", "failed"))).contains("toolFinished i1 | {} | true");
    }
}
