package dev.tandem.core.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.run.internal.plan.Planner;
import dev.tandem.core.run.internal.plan.PlanningFiles;
import dev.tandem.core.run.internal.plan.RepoContext;
import dev.tandem.core.run.internal.policy.Authority;
import dev.tandem.core.run.internal.policy.Verdict;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolResult;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Runs the {@link Planner} for a run: calls the graph's tools under the policy, and stores the record. */
final class Planning {
    private static final String PLANNING_AGENT = "plan";
    private static final int MAX_BUNDLE_CHARS = 16_000;

    private final Member member;
    private Optional<PlanningFiles> record = Optional.empty();

    Planning(Member member) {
        this.member = member;
    }

    /**
     * What to show the model beside its task, if this run plans.
     *
     * @param roomTokens the tokens that a request may hold. As many characters fill about a quarter of them
     */
    Optional<String> gather(String task, int roomTokens) throws InterruptedException {
        if (member.depth > 0
                || !member.team.request.planning.orElse(member.agent.name().equalsIgnoreCase(PLANNING_AGENT))) {
            return Optional.empty();
        }
        Setup setup = member.setup;
        record = setup.runDirectory.map(
                folder -> new PlanningFiles(folder, member.run.id(), member.run.sessionId(), member::warn));
        RepoContext context = new Planner(member.workspace(), this::call, member.authority::mayRead)
                .gather(task, Math.min(MAX_BUNDLE_CHARS, roomTokens));
        JsonNode json = context.toJson(record.flatMap(files -> context.bundle().flatMap(files::saveBundle)));
        record.ifPresent(files -> files.start(json));
        member.run.emit(new RunEvent.Planned(context.usedFallback(), json.toString()));
        return Optional.of(context.text()).filter(text -> !text.isBlank());
    }

    /** Indexing is judged by the host's rules alone, so it works for an agent that may not write. It never asks. */
    private ToolResult call(String name, ObjectNode arguments) throws InterruptedException, Planner.Unavailable {
        Setup setup = member.setup;
        Tool tool = setup.hostTools.stream()
                .filter(each -> each.spec().name().equals(name))
                .findFirst()
                .orElseThrow(() -> new Planner.Unavailable(name + " is not available"));
        Authority authority = name.equals(Planner.INDEX)
                ? member.team.roster.authority(member.team.access.rules(), List.of())
                : member.authority;
        JsonNode main = arguments.path(setup.schema(tool.spec()).mainArgument());
        Verdict verdict = authority.judge(name, main, Permission.ALLOW);
        if (!verdict.isAllowed()) {
            throw new Planner.Unavailable(name + " is denied, because " + verdict.reason());
        }
        CheckedCall call = hooked(new CheckedCall(tool, arguments, main, authority, verdict));
        Tracer.Span<ToolResult> span =
                setup.tracer.startToolCall(member.run, ToolCallPart.of("", name, call.argumentsJson()));
        ToolJob job = ToolJob.start(
                setup.threads,
                name,
                member.team.limits.toolTime,
                ToolJob.within(span, () -> new Hooks(member).execute("", call)));
        ToolResult result = ToolResult.error(Transcript.INTERRUPTED);
        try {
            result = job.awaitRedacted(member::redact);
            return result;
        } finally {

            span.end(result);
        }
    }

    private CheckedCall hooked(CheckedCall planned) throws InterruptedException, Planner.Unavailable {
        CheckedCall call;
        try {
            call = new Hooks(member).beforeTool("", planned);
        } catch (IllegalArgumentException e) {
            throw new Planner.Unavailable(planned.name() + ": " + e.getMessage());
        }
        if (!call.verdict().isAllowed()) {
            throw new Planner.Unavailable(
                    call.name() + " is denied, because " + call.verdict().reason());
        }
        return call;
    }

    void end(StopReason reason) {
        record.ifPresent(files -> files.end(reason.name().toLowerCase(Locale.ROOT)));
    }
}
