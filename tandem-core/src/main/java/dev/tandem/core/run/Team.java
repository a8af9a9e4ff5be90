package dev.tandem.core.run;

import dev.tandem.core.change.internal.ChangeFolder;
import dev.tandem.core.change.internal.ChangeTracker;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** What a run that the host started shares with all its descendants. */
final class Team {
    final RunRequest request;
    final Roster roster;
    final RunAccess access;
    final Limits limits;
    final Optional<Approver> approver;
    final List<Hook> hooks;
    final Set<String> grants;
    final List<MemoryScope> memoryScopes;

    /** Empty without a workspace. */
    final Optional<ChangeTracker> changes;

    /** One for each subagent that may work at once. */
    final Semaphore slots;

    final AtomicInteger spawned = new AtomicInteger();

    Team(Setup setup, Roster roster, RunRequest request, RunAccess access, Session session) {
        this.roster = roster;
        this.request = request;
        this.access = access;
        this.limits = request.limits.orElse(setup.limits);
        this.approver = request.approver.or(() -> setup.approver);
        this.grants = setup.notes(session).grants;
        this.changes = roster.workspace()
                .map(root -> new ChangeTracker(
                        root, setup.changeDirectory.map(folder -> new ChangeFolder(folder, session.id()))));
        this.slots = new Semaphore(setup.spawnPolicy.maxConcurrent, true);
        this.hooks = Stream.concat(setup.hooks.stream(), request.hooks.stream()).toList();
        List<MemoryScope> wider = request.memoryScopes.orElseGet(() -> Optional.ofNullable(
                        request.attributes.get(RunRequest.TENANT))
                .map(tenant -> "tenant:" + tenant)
                .or(() -> roster.workspace().map(workspace -> workspace.root().toString()))
                .map(MemoryScope::project)
                .stream()
                .toList());
        this.memoryScopes = Stream.concat(wider.stream(), Stream.of(MemoryScope.session(session.id())))
                .toList();
    }
}
