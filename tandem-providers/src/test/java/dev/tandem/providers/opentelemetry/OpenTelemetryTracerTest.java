package dev.tandem.providers.opentelemetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.model.Model;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Providers;
import dev.tandem.providers.Settings;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class OpenTelemetryTracerTest {
    @RegisterExtension
    static final OpenTelemetryExtension OTEL = OpenTelemetryExtension.create();

    record Query(String text) {}

    private static final Reply LOOK = Reply.call("look", "{\"text\":\"PRIVATE argument\"}");

    private final OpenTelemetryTracer tracer = OpenTelemetryTracer.of(OTEL.getOpenTelemetry());
    private final Tool look = Tools.readOnly("look", "", Query.class, query -> {
        start("query by " + Baggage.current().getEntryValue("user")).end();
        return "PRIVATE output";
    });

    private static Span start(String name) {
        return OTEL.getOpenTelemetry().getTracer("host").spanBuilder(name).startSpan();
    }

    private Tandem.Builder builder(Model model) {
        return Tandem.builder(model).tracer(tracer).tool(look);
    }

    /** Each span's name after those of its ancestors, in the order in which the spans ended. */
    private static List<String> paths() {
        return OTEL.getSpans().stream().map(OpenTelemetryTracerTest::path).toList();
    }

    private static String path(SpanData span) {
        return OTEL.getSpans().stream()
                        .filter(parent -> parent.getSpanId().equals(span.getParentSpanId()))
                        .findAny()
                        .map(parent -> path(parent) + " > ")
                        .orElse("")
                + span.getName();
    }

    private static SpanData span(String name) {
        return OTEL.getSpans().stream()
                .filter(span -> span.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Map<String, Object> attributes(String name) {
        Map<String, Object> attributes = new TreeMap<>();
        span(name).getAttributes().forEach((key, value) -> attributes.put(key.getKey(), value));
        return attributes;
    }

    @Test
    void spansNestUnderTheCallersAcrossThreadsAndSubagents() throws InterruptedException {
        Model model = ScriptedModel.of(
                Reply.call("task", "{\"agent\":\"general\",\"prompt\":\"Look\"}"),
                LOOK,
                Reply.text("Seen"),
                Reply.text("Done"),
                Reply.text("Again"));
        try (Tandem tandem = builder(model).build()) {
            Span request = start("request");
            try (Scope scope = Context.root()
                    .with(request)
                    .with(Baggage.builder().put("user", "u1").build())
                    .makeCurrent()) {
                tandem.run("Go");
            }
            request.end();
            tandem.run("Unrelated");
        }

        String lead = "request > invoke_agent build";
        String child = lead + " > execute_tool task > invoke_agent general";
        assertThat(paths())
                .containsExactly(
                        lead + " > chat",
                        child + " > chat",
                        child + " > execute_tool look > query by u1",
                        child + " > execute_tool look",
                        child + " > chat",
                        child,
                        lead + " > execute_tool task",
                        lead + " > chat",
                        lead,
                        "request",
                        "invoke_agent build > chat",
                        "invoke_agent build");
    }

    @Test
    void attributesFollowTheConventionsAndHoldNoContent() throws InterruptedException {
        try (ModelServer server = ModelServer.start(
                LOOK.withUsage(Usage.of(30, 4).withCache(20, 0)), Reply.httpError(400, "PRIVATE error"))) {
            Settings settings = Settings.of(Map.of(
                    "OPENAI_BASE_URL", server.baseUrl(Api.CHAT_COMPLETIONS).toString()));
            Model model =
                    Providers.discover().get(ModelProvider.class, "openai").create(settings.withModel("m"));
            try (Tandem tandem = builder(model).instructions("PRIVATE rules").build()) {
                tandem.run(RunRequest.of("PRIVATE prompt").inSession("s"));
            }
        }

        assertThat(span("chat m").getKind()).isEqualTo(SpanKind.CLIENT);
        assertThat(attributes("chat m"))
                .containsEntry("gen_ai.operation.name", "chat")
                .containsEntry("gen_ai.provider.name", "openai")
                .containsEntry("gen_ai.request.model", "m")
                .containsEntry("gen_ai.request.max_tokens", 8000L)
                .containsEntry("gen_ai.conversation.id", "s")
                .containsEntry("gen_ai.response.finish_reasons", List.of("tool_call"))
                .containsEntry("gen_ai.usage.input_tokens", 30L)
                .containsEntry("gen_ai.usage.cache_read.input_tokens", 20L);
        assertThat(attributes("execute_tool look"))
                .containsEntry("gen_ai.tool.name", "look")
                .containsKey("gen_ai.tool.call.id");
        assertThat(attributes("invoke_agent build")).containsEntry("error.type", "model_error");
        assertThat(OTEL.getSpans())
                .filteredOn(span -> span.getStatus().getStatusCode() == StatusCode.ERROR)
                .map(SpanData::getName)
                .containsExactly("chat m", "invoke_agent build");
        assertThat(OTEL.getSpans().toString()).contains("error.type=rejected").doesNotContain("PRIVATE");
    }

    @Test
    void contentIsRecordedOnRequest() throws InterruptedException {
        try (Tandem tandem = builder(ScriptedModel.of(LOOK, Reply.text("Done")))
                .tracer(tracer.withContent())
                .build()) {
            tandem.run("Go");
        }

        assertThat(attributes("invoke_agent build"))
                .containsEntry(
                        "gen_ai.input.messages",
                        "[{'role':'user','parts':[{'type':'text','content':'Go'}]}]".replace('\'', '"'))
                .containsEntry(
                        "gen_ai.output.messages",
                        "[{'role':'assistant','parts':[{'type':'text','content':'Done'}],'finish_reason':'stop'}]"
                                .replace('\'', '"'));
        assertThat(attributes("chat").get("gen_ai.output.messages")).asString().contains("\"arguments\":{\"text\":");
        assertThat(attributes("execute_tool look")).containsEntry("gen_ai.tool.call.result", "PRIVATE output");
    }

    @Test
    void aDeniedCallAndACancelledRunEndTheirSpans() throws InterruptedException {
        Model model = ScriptedModel.of(
                Reply.call("act", "{\"text\":\"\"}"), Reply.text("So far").thenFallSilent());
        try (Tandem tandem = builder(model)
                .tool(Tools.of("act", "", Query.class, Query::text))
                .build()) {
            Run run = tandem.start(RunRequest.of("Go"));
            for (RunEvent event : run.events()) {
                if (event instanceof RunEvent.TextDelta) {
                    run.cancel();
                }
            }
            run.await();
        }

        assertThat(OTEL.getSpans())
                .map(SpanData::getName)
                .containsExactly("chat", "execute_tool act", "chat", "invoke_agent build");
        assertThat(attributes("execute_tool act")).containsEntry("error.type", "tool_error");
        assertThat(attributes("invoke_agent build")).containsEntry("tandem.run.stop_reason", "cancelled");
    }
}
