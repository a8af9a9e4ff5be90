package dev.tandem.core.run;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.run.internal.policy.Authority;
import dev.tandem.core.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One run of a team, with its agent, model, permissions and budget. */
final class Member {
    final Setup setup;
    final Team team;
    final Run run;
    final Agent agent;
    final Model model;
    final Budget budget;
    final Authority authority;
    final int depth;
    final SessionNotes notes;
    final Optional<Member> parent;
    final RunJournal journal;

    /** The agents above it whose restrictions hold for it too. */
    private final List<Agent> inherited;

    /** Set before the run's thread starts. */
    Tracer.Span<RunResult> span = new Tracer.Span<>() {};

    /** Touched only by the run's own thread. */
    private boolean holdsSlot;

    private Member(
            Setup setup,
            Team team,
            Session session,
            Agent agent,
            Model model,
            List<Agent> inherited,
            Optional<Member> parent,
            Optional<StoredRun> earlier) {
        this.setup = setup;
        this.team = team;
        this.run = new Run(
                earlier.map(StoredRun::id).orElseGet(() -> "run_" + Ids.next()),
                session.id(),
                agent.name(),
                parent.map(above -> above.run),
                team.limits.time.minusMillis(
                        earlier.map(before -> before.progress().elapsedMs()).orElse(0L)),
                setup.threads,
                team.request.attributes);
        this.agent = agent;
        this.notes = setup.notes(session);
        this.model = model;
        this.inherited = inherited;
        this.budget = new Budget(team.limits, parent.map(above -> above.budget));
        earlier.ifPresent(budget::restore);
        this.parent = parent;
        this.journal = new RunJournal(this, earlier);
        this.depth = parent.map(above -> above.depth + 1).orElse(0);
        this.authority = team.roster.authority(team.access.rules(), plus(inherited, agent));
    }

    static Member lead(Setup setup, Roster roster, RunRequest request, RunAccess access, Session session, Agent agent) {
        List<Agent> narrowing = request
                .allowedTools
                .map(names -> Agent.builder("this run")
                        .tools(names.toArray(String[]::new))
                        .build())
                .stream()
                .toList();
        Model model = request.model.or(() -> setup.modelFor(agent)).orElse(setup.model);
        return new Member(
                setup,
                new Team(setup, roster, request, access, session),
                session,
                agent,
                model,
                narrowing,
                Optional.empty(),
                request.resumption.map(Resumption::run));
    }

    Member child(Session session, Agent child, boolean wider, Optional<StoredRun> earlier) {
        return new Member(
                setup,
                team,
                session,
                child,
                setup.modelFor(child).orElse(model),
                handedDown(wider),
                Optional.of(this),
                earlier);
    }

    /** The agents whose restrictions hold for a child of this one. */
    List<Agent> handedDown(boolean wider) {
        return wider ? inherited : plus(inherited, agent);
    }

    private static List<Agent> plus(List<Agent> agents, Agent last) {
        return Stream.concat(agents.stream(), Stream.of(last)).toList();
    }

    /** The host's choice holds for the lead's first step. */
    ToolChoice toolChoice(int step) {
        return depth == 0 && step == 1 ? team.request.toolChoice : ToolChoice.AUTO;
    }

    /** The host's format holds for the lead's answer. */
    Optional<AnswerFormat> answerFormat() {
        return team.request.answerFormat.filter(format -> depth == 0);
    }

    /** The request's own, or else the builder's. */
    Optional<Workspace> workspace() {
        return team.roster.workspace();
    }

    /** Waits until a subagent may work. The lead needs no slot. */
    void acquireSlot() throws InterruptedException {
        if (depth > 0 && !holdsSlot) {
            team.slots.acquire();
            holdsSlot = true;
        }
    }

    void releaseSlot() {
        if (holdsSlot) {
            holdsSlot = false;
            team.slots.release();
        }
    }

    String redact(String text) {
        return model.redact(setup.redact(text));
    }

    void warn(String message) {
        run.emit(new RunEvent.Warning(redact(message)));
    }
}
