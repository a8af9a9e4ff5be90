package dev.tandem.providers.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.core.fleet.Permissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClaudeRunTest {
    static final String INIT = "{'type':'system','subtype':'init','session_id':'s1','model':'big'}";
    static final String NO_SESSION =
            "{'type':'result','is_error':true,'session_id':'gone','errors':['No conversation found with session ID: gone']}";

    private final CliRun run = new BuiltInCli.Claude().run(Reports.request(Reports.agent(), Map.of()));
    private final Reports reports = new Reports(run);

    static String assistant(String block, int input) {
        return "{'type':'assistant','parent_tool_use_id':null,'message':{'model':'big','content':[%s],'usage':{'input_tokens':%d,'cache_read_input_tokens':7000,'cache_creation_input_tokens':70,'output_tokens':1}}}"
                .formatted(block, input);
    }

    static String result(String fields) {
        return "{'subtype':'success',%s,'type':'result'}".formatted(fields);
    }

    private static String delta(String text) {
        return "{'type':'stream_event','event':{'type':'content_block_delta','delta':{'type':'text_delta','text':'%s'}}}"
                .formatted(text);
    }

    @Test
    void textIsLiveAndThenWhole() {
        assertThat(reports.read(
                        INIT,
                        "{'type':'system','subtype':'status','status':'requesting'}",
                        "{'type':'stream_event','event':{'type':'message_start'}}",
                        delta("Good "),
                        delta("day"),
                        assistant("{'type':'text','text':'Good day'}", 5),
                        result("'result':'Good day'")))
                .containsExactly(
                        "turnStarted",
                        "session s1",
                        "textDelta Good",
                        "textDelta day",
                        "text Good day",
                        "contextUsed 7075",
                        "turnEnded COMPLETED | Good day |");
    }

    @Test
    void theCostIsTheSessionsTotal() {
        assertThat(reports.read(
                        INIT,
                        result("'total_cost_usd':0.0034799999999999996,'usage':{'input_tokens':3,'output_tokens':9}")))
                .contains("usage 3 in, 9 out, 0 cached | 0.00348");
    }

    @Test
    void theMeterIsTheLatestRequestAgainstTheCurrentModelsWindow() {
        reports.read(INIT);
        assertThat(
                        reports.read(
                                assistant("", 1),
                                assistant("", 2),
                                result(
                                        "'result':'Ok','usage':{'input_tokens':3,'cache_read_input_tokens':14000,'cache_creation_input_tokens':140,'output_tokens':9},'modelUsage':{'small':{'contextWindow':1000},'big':{'contextWindow':90000}}"),
                                "{'type':'system','subtype':'compact_boundary','compact_metadata':{'pre_tokens':7072,'post_tokens':50}}"))
                .containsSubsequence(
                        "contextUsed 7071",
                        "contextUsed 7072",
                        "usage 14143 in, 9 out, 14000 cached",
                        "contextWindow 90000",
                        "contextUsed 0")
                .doesNotContain("contextUsed 14143");
    }

    @Test
    void aWriteIsAToolAndAFileChange() {
        assertThat(
                        reports.read(
                                assistant(
                                        "{'type':'tool_use','id':'t1','name':'Write','input':{'file_path':'/project/a'}}",
                                        1),
                                "{'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':'t1','content':'Made'}]},'tool_use_result':{'type':'create','filePath':'/project/a','structuredPatch':[]}}",
                                "{'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':'t2','content':[{'type':'text','text':'Seen'},{'type':'image'}]}]},'tool_use_result':{'filePath':'/project/b','structuredPatch':[{}]}}"))
                .containsExactly(
                        "toolStarted t1 | Write | {'file_path':'/project/a'}",
                        "contextUsed 7071",
                        "toolFinished t1 | Made | false",
                        "fileChanged /project/a | CREATED",
                        "toolFinished t2 | Seen\n[image] | false",
                        "fileChanged /project/b | MODIFIED");
    }

    @Test
    void aBrokenStreamVoidsItsText() {
        assertThat(reports.read(
                        delta("Hal"),
                        "{'type':'stream_event','event':{'type':'message_stop'},'abandoned_blocks':{'from_block_index':0}}",
                        "{'type':'system','subtype':'api_retry','attempt':1,'max_retries':10,'error_status':null,'error':'unknown'}",
                        delta("Whole")))
                .containsSubsequence(
                        "textDelta Hal",
                        "textDiscarded",
                        "warning Retry 1 of 10 after a failed request (unknown)",
                        "textDelta Whole");
    }

    @Test
    void anErrorIsNoSuccessWhateverItsSubtypeSays() {
        assertThat(reports.read(
                        "{'type':'assistant','message':{'model':'<synthetic>','content':[{'type':'text','text':'Bad key'}],'usage':{'input_tokens':0}}}",
                        result("'is_error':true,'api_error_status':401,'result':'Bad key','modelUsage':{}"),
                        result("'is_error':true,'api_error_status':429,'result':'Slow down'")))
                .containsExactly("misconfigured Bad key", "turnEnded FAILED |  | Slow down");
    }

    @Test
    void aRefusedToolBlocksTheTurn() {
        assertThat(reports.read(
                        "{'type':'system','subtype':'permission_denied','message':'Not granted'}",
                        "{'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':'t1','content':'No','is_error':true}]},'tool_use_result':'Error: No'}",
                        result("'result':'Fine','permission_denials':[{'tool_name':'Write'}]")))
                .containsExactly(
                        "warning Not granted",
                        "toolFinished t1 | No | true",
                        "turnEnded BLOCKED | Fine | Permission was refused for Write");
    }

    @Test
    void approvalsAreAskedAnsweredAndWithdrawn() {
        assertThat(reports.read(
                        "{'type':'control_request','request_id':'r1','request':{'subtype':'can_use_tool','tool_name':'Bash','input':{'command':'ls'}}}",
                        "{'type':'control_cancel_request','request_id':'r1'}"))
                .containsExactly("approvalRequested r1 | Bash | {'command':'ls'}", "approvalWithdrawn r1");
        assertThat(run.answer("r1", "{\"command\":\"ls\"}", true))
                .isEqualTo(
                        Reports.json(
                                "{'type':'control_response','response':{'subtype':'success','request_id':'r1','response':{'behavior':'allow','updatedInput':{'command':'ls'}}}}\n"));
        assertThat(run.answer("r1", "{}", false)).contains("\"behavior\":\"deny\"");
    }

    @Test
    void anInterruptIsNoFailure() {
        assertThat(reports.read(
                        "{'type':'control_response','response':{'subtype':'success','request_id':'r1'}}",
                        "{'type':'user','message':{'content':[{'type':'text','text':'[Interrupted]'}]}}",
                        result("'is_error':true,'terminal_reason':'aborted_tools','errors':['diagnostic']")))
                .containsExactly("turnEnded INTERRUPTED |  | The turn was interrupted");
    }

    @Test
    void aKilledProcessEndsNoTurnAndAnUnknownSessionIsNotAdopted() {
        reports.read(INIT, assistant("{'type':'tool_use','id':'t1','name':'Bash','input':{}}", 1));
        assertThat(reports.read("{'type':'tool_progress'}")).isEmpty();
        assertThat(reports.exit(137, "")).isEmpty();
        assertThat(reports.read(NO_SESSION)).containsExactly("sessionLost");
    }

    @Test
    void aSubAgentMovesNoMeterAndLeadsToATurnOfTheProgramsOwn() {
        String own = result("'result':'Noted','origin':{'kind':'task-notification'}");
        assertThat(reports.read(
                        "{'type':'system','subtype':'task_started'}",
                        assistant("{'type':'text','text':'Found'}", 80_000).replace("null", "'t1'"),
                        "{'type':'system','subtype':'task_notification'}",
                        INIT,
                        own))
                .containsExactly("t1: text Found", "turnStarted", "session s1", "ownTurnEnded COMPLETED | Noted |");
        assertThat(reports.read("{'type':'user','isReplay':true,'message':{'content':'Joined in'}}", own, own))
                .containsExactly("turnEnded COMPLETED | Noted |", "ownTurnEnded COMPLETED | Noted |");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Update available",
                "{'type':'novel'}",
                "{'type':'system','subtype':'novel'}",
                "[1]",
                "null",
                "{'type':'result'",
                "{'type':'result'} x"
            })
    void strangeLinesArePassedOn(String line) {
        assertThat(reports.read(line)).containsExactly("unrecognized " + line);
    }

    @ParameterizedTest
    @CsvSource({"ASK,manual", "EDIT,acceptEdits", "BYPASS,bypassPermissions"})
    void permissionsAreAlwaysStated(Permissions permissions, String mode) {
        CliRequest request = Reports.request(Reports.agent().withPermissions(permissions), Map.of());
        assertThat(new BuiltInCli.Claude().run(request).arguments()).containsSequence("--permission-mode", mode);
    }

    @Test
    void noticesThatNeedAnAccountOrHooksAreUnderstood() {
        assertThat(
                        reports.read(
                                "{'type':'rate_limit_event','rate_limit_info':{'status':'allowed'}}",
                                "{'type':'system','subtype':'hook_started'}",
                                "{'type':'system','subtype':'hook_response'}",
                                "{'type':'system','subtype':'thinking_tokens'}",
                                "{'type':'rate_limit_event','rate_limit_info':{'status':'rejected','rateLimitType':'five_hour','resetsAt':1800000000}}"))
                .containsExactly(
                        "progress",
                        "warning The subscription's five_hour limit is reached; it resets at 2027-01-15T08:00:00Z");
    }

    @Test
    void afterAFallbackTheWindowIsTheNewModels() {
        assertThat(reports.read(
                        INIT,
                        "{'type':'system','subtype':'model_refusal_fallback','fallback_model':'small','content':'Switched'}",
                        result("'modelUsage':{'big':{'contextWindow':9},'small':{'contextWindow':5}}")))
                .containsSubsequence("textDiscarded", "warning Switched", "contextWindow 5");
    }

    @Test
    void everyRequestOfTheProgramIsAnswered() {
        String request = "{'type':'control_request','request_id':'r1','request':{'subtype':'%s'}}";
        assertThat(reports.read(request.formatted("elicitation")))
                .endsWith(
                        "reply {'type':'control_response','response':{'subtype':'success','request_id':'r1','response':{'action':'decline'}}}");
        assertThat(reports.read(request.formatted("novel"))).last().asString().contains("reply", "'subtype':'error'");
    }
}
