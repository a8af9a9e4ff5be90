package dev.tandem.core.run;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.model.Usage;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.core.session.SessionExistsException;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.session.SessionStoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Starts runs, tracks the active ones, and releases the session of each when it ends. */
final class Launcher {
    private static final System.Logger LOG = System.getLogger(Launcher.class.getName());
    private static final int MAX_TITLE_CHARS = 80;

    private final Setup setup;
    private final Map<String, Run> bySession = new ConcurrentHashMap<>();
    private volatile boolean closed;

    private record Start(Member member, Message prompt) {}

    Launcher(Setup setup) {
        this.setup = setup;
    }

    Run start(RunRequest request) {
        requireOpen();
        if (request.resumes()) {
            return resume(request);
        }
        Message prompt = redacted(
                request.prompt, text -> request.model.orElse(setup.model).redact(setup.redact(text)));
        Roster roster = setup.roster(request);
        Optional<Agent> chosen = request.agent.map(roster.agents()::primary);
        RunAccess access = new RunAccess(setup, roster, request);
        String id = open(
                request.sessionId,
                request.workspace
                        .map(own -> SessionAccess.NONE.withDirectory(own.root()))
                        .orElse(SessionAccess.NONE),
                NewSession.of(chosen.map(Agent::name).orElse(Agents.DEFAULT)).withTitle(title(prompt)));
        return launch(id, () -> {
            Session session = setup.sessions.get(id);
            if (session.parentId().isPresent() && chosen.isEmpty()) {
                throw new IllegalArgumentException(
                        "The session '%s' is a subagent's. Name an agent to go on with it.".formatted(id));
            }
            RunRequest forTenant = SessionTenant.applyTo(request, setup.sessions, session);
            Agent agent = chosen.orElseGet(() -> roster.agents().primary(session.agent()));
            access.checkSpelling(agent);
            access.enter(session);
            if (!agent.name().equals(session.agent())) {
                setup.sessions.switchAgent(id, agent.name());
            }
            if (session.title().isEmpty() && session.messageCount() == 0) {
                setup.sessions.rename(id, title(prompt));
            }
            return new Start(Member.lead(setup, roster, forTenant, access, session, agent), prompt);
        });
    }

    private Run resume(RunRequest given) {
        String id = given.sessionId.orElseThrow();
        return launch(id, () -> {
            Resumption resumption = Resumption.read(setup.sessions, id);
            RunRequest request = resumption.request(given, setup);
            Roster roster = setup.roster(request);
            Agent agent = roster.agents().primary(resumption.run().agent());
            Session session = setup.sessions.get(id);
            RunAccess access = new RunAccess(setup, roster, request);
            access.checkSpelling(agent);
            access.enter(session);
            resumption.first().restrict(access, agent);
            return new Start(Member.lead(setup, roster, request, access, session, agent), request.prompt);
        });
    }

    Run resumeChild(Member parent, Agent agent, boolean wider, StoredRun earlier, Message prompt) {
        requireOpen();
        String id = earlier.sessionId();
        return launch(
                id, () -> new Start(parent.child(setup.sessions.get(id), agent, wider, Optional.of(earlier)), prompt));
    }

    Run startChild(Member parent, Agent agent, boolean wider, Message prompt) {
        requireOpen();
        parent.team.access.checkSpelling(agent);
        Session session = create(
                NewSession.of(agent.name()).withParent(parent.run.sessionId()).withTitle(title(prompt)),
                parent.team.access.handedDown(parent.handedDown(wider)));
        return launch(session.id(), () -> new Start(parent.child(session, agent, wider, Optional.empty()), prompt));
    }

    private Session create(NewSession start, SessionAccess access) {
        try {
            return setup.sessions.create(start, access, List.of());
        } catch (UnsupportedOperationException keepsNoAccess) {
            // This run has the restrictions in memory, and a later one takes them from the sessions above.
            return setup.sessions.create(start);
        }
    }

    private String open(Optional<String> wanted, SessionAccess access, NewSession start) {
        if (wanted.flatMap(setup.sessions::find).isPresent()) {
            return wanted.orElseThrow();
        }
        try {
            return create(wanted.map(start::withId).orElse(start), access).id();
        } catch (SessionExistsException raced) {
            return wanted.orElseThrow(() -> raced);
        }
    }

    private static Message redacted(Message prompt, UnaryOperator<String> redact) {
        return Message.of(
                Role.USER,
                prompt.parts().stream()
                        .map(part -> part instanceof TextPart text ? TextPart.of(redact.apply(text.text())) : part)
                        .toList());
    }

    private static String title(Message prompt) {
        return Clip.head(prompt.text().strip().lines().findFirst().orElse(""), MAX_TITLE_CHARS);
    }

    private Run launch(String sessionId, Supplier<Start> underLease) {
        SessionLease lease = setup.sessions.lease(sessionId);
        Member member = null;
        try {
            Start start = underLease.get();
            member = start.member();
            begin(member, lease, start.prompt());
            return member.run;
        } catch (RuntimeException | Error e) {
            if (member != null) {
                StopReason reason =
                        e instanceof SessionStoreException ? StopReason.STORAGE_ERROR : StopReason.INTERNAL_ERROR;
                finish(member, lease, new RunResult(reason, "The run could not start", "", 0, Usage.NONE));
            }
            lease.close();
            throw e;
        }
    }

    private void begin(Member member, SessionLease lease, Message prompt) {
        Run run = member.run;
        member.span = setup.tracer.startRun(run, member.model, prompt);
        run.emit(new RunEvent.Started());
        if (member.depth == 0) {
            member.team.access.warnings().forEach(member::warn);
            member.team.changes.ifPresent(tracker -> tracker.start(run.id(), member.journal.isResumed(), member::warn));
        }
        Transcript transcript = new Transcript(run, setup.sessions, lease, member.notes);
        member.journal.begin(lease, transcript);
        RunLoop loop = new RunLoop(member, transcript, prompt.text());
        if (!member.journal.isResumed()) {
            loop.storePrompt(prompt);
        }
        Duration time = member.team.limits.time;
        Future<?> deadline = setup.threads.after(
                Duration.between(Instant.now(), run.deadline()),
                () -> run.stop(
                        new Run.Stop(StopReason.TIME_LIMIT, "The run used its %d ms".formatted(time.toMillis()))));
        bySession.put(run.sessionId(), run);
        run.parent().ifPresent(parent -> parent.adopt(run));
        setup.listeners.forEach(run::subscribe);
        if (closed) {
            run.suspend();
        }
        setup.threads.execute(() -> {
            RunResult result = loop.run();
            deadline.cancel(false);
            finish(member, lease, result);
        });
    }

    /** The session is free before anyone learns of the result. */
    private void finish(Member member, SessionLease lease, RunResult result) {
        try (lease) {
            member.journal.end(result);
            if (member.depth == 0) {
                member.team.changes.ifPresent(tracker -> result.setChanges(tracker.finish(member::warn)));
            }
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.WARNING, "Could not release the session " + member.run.sessionId(), e);
        } finally {
            bySession.remove(member.run.sessionId(), member.run);
            member.run.finish(result, member.span);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("This Tandem is closed");
        }
    }

    Optional<Run> active(String sessionId) {
        return Optional.ofNullable(bySession.get(sessionId));
    }

    List<Run> active() {
        return bySession.values().stream()
                .sorted(Comparator.comparing(Run::started))
                .toList();
    }

    /** Suspends every run, and waits up to this long for them to end. */
    void close(Duration timeout) throws InterruptedException {
        closed = true;
        long deadline = System.nanoTime() + timeout.toNanos();
        List<Run> runs = active();
        runs.forEach(Run::suspend);
        for (Run run : runs) {
            run.awaitResult(Duration.ofNanos(deadline - System.nanoTime()));
        }
    }
}
