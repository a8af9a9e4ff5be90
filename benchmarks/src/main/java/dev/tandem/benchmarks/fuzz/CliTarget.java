package dev.tandem.benchmarks.fuzz;

import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliDriver;
import dev.tandem.core.fleet.CliOutput;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.providers.CliProvider;
import dev.tandem.providers.Providers;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A driver reads any output of its CLI without an exception, and reports no null and no negative count. The first line
 * names the driver. The same text is also stderr, and the file in which Codex keeps its thread.
 */
public final class CliTarget {
    private static final Providers PROVIDERS = Providers.discover(CliTarget.class.getClassLoader());
    private static final Path HOME = Scratch.empty("cli");

    private CliTarget() {}

    static List<String> seeds() {
        return Input.json("""
                claude
                {'type':'system','subtype':'init','session_id':'s','model':'m'}
                {'type':'stream_event','event':{'delta':{'type':'text_delta','text':'a'}}}
                {'type':'assistant','parent_tool_use_id':'p','message':{'content':[{'type':'text','text':'a'},\
                {'type':'tool_use','id':'c','name':'Edit','input':{}}],'usage':{'input_tokens':9}}}
                {'type':'user','isReplay':true,'message':{'content':[{'type':'tool_result','tool_use_id':'c',\
                'content':[{'type':'image'}]}]},'tool_use_result':{'structuredPatch':[],'filePath':'f','type':'create'}}
                """, """
                claude
                {'type':'control_request','request_id':'r','request':{'subtype':'can_use_tool','tool_name':'t','input':{}}}
                {'type':'system','subtype':'api_retry','attempt':1,'error_status':500}
                {'type':'result','is_error':false,'errors':[],'result':'a','origin':{'kind':'human'},'api_error_status':401,\
                'usage':{'output_tokens':3},'modelUsage':{'':{'contextWindow':9}},'permission_denials':[{'tool_name':'t'}]}
                """, """
                codex
                {'type':'thread.started','thread_id':'t'}
                {'type':'event_msg','payload':{'type':'token_count','info':{'model_context_window':9,\
                'total_token_usage':{},'last_token_usage':{'input_tokens':3}}}}
                {'type':'item.completed','item':{'type':'file_change','status':'completed','changes':[{'path':'f','kind':'add'}]}}
                {'type':'item.started','item':{'id':'i','type':'command_execution','command':'c','exit_code':1}}
                {'type':'item.completed','item':{'type':'mcp_tool_call','arguments':{},'result':{'content':[{'text':'a'}]}}}
                {'type':'turn.failed','error':{'message':'status 401'},'usage':{'input_tokens':9}}
                """, """
                opencode
                {'type':'step_start','sessionID':'s'}
                {'type':'text','part':{'text':'a','synthetic':false}}
                {'type':'tool_use','part':{'tool':'write','callID':'c','state':{'status':'completed','input':{},\
                'metadata':{'filepath':'f','exit':0}}}}
                {'type':'step_finish','part':{'reason':'stop','tokens':{'input':9,'output':3,'cache':{'read':1}}}}
                {'type':'error','error':{'name':'n','data':{'message':'m','statusCode':401}}}
                p/m
                {'limit':{'context':9}
                }
                """);
    }

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Input input = Input.of(OddValues.into(data));
        if (!PROVIDERS.ids(CliProvider.class).contains(input.name())) {
            return;
        }
        Scratch.write(HOME.resolve("sessions/2026/01/05/rollout-t.jsonl"), input.utf8());
        CliDriver driver = PROVIDERS.get(CliProvider.class, input.name()).driver();
        CliRequest request = CliRequest.of(
                AgentSpec.of("a", input.name(), HOME).withModel("p/m"),
                HOME.resolve("instructions.md"),
                Map.of("CODEX_HOME", HOME.toString()));
        read(driver.run(data.length % 2 == 0 ? request : request.resuming("t")), input.text());
        driver.probe(request).ifPresent(probe -> read(probe, input.text()));
    }

    private static void read(CliRun run, String output) {
        CliOutput checked = checkedOutput(run);
        output.lines().forEach(line -> run.read(line, checked));
        run.ended(OptionalInt.of(0), output, checked);
    }

    private static CliOutput checkedOutput(CliRun run) {
        return (CliOutput) Proxy.newProxyInstance(
                CliOutput.class.getClassLoader(), new Class<?>[] {CliOutput.class}, (proxy, method, arguments) -> {
                    for (Object argument : arguments == null ? new Object[0] : arguments) {
                        if (argument == null || (argument instanceof Long count && count < 0)) {
                            throw new AssertionError(method.getName() + " was given " + argument);
                        }
                    }
                    if (arguments != null && method.getName().equals("approvalRequested")) {
                        run.answer((String) arguments[0], (String) arguments[2], true);
                    }
                    return method.getName().equals("subAgent") ? proxy : null;
                });
    }
}
