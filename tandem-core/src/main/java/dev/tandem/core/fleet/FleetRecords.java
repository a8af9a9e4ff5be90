package dev.tandem.core.fleet;

import dev.tandem.core.fleet.internal.store.Journal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads a fleet's folder without opening it, so also while another host has it open. Each call reads it anew. */
public final class FleetRecords {
    private final Path agents;

    private FleetRecords(Path folder) {
        this.agents = folder.resolve(Fleet.AGENTS);
    }

    public static FleetRecords in(Path folder) {
        return new FleetRecords(folder);
    }

    /** The agents as their host last recorded them, oldest first, without process ids. Unreadable ones are left out. */
    public List<AgentStatus> agents() {
        return Fleet.list(agents).stream()
                .flatMap(FleetRecords::status)
                .sorted(AgentStatus.BY_AGE)
                .toList();
    }

    /** An agent's events so far. Waiting on this log brings no more. */
    public EventLog events(String agentId) {
        Path home = Fleet.find(agents, agentId).orElseThrow(() -> Fleet.noAgent(agentId));
        try {
            return new EventLog(journal(home));
        } catch (IOException e) {
            throw new FleetException("read the agent's events", e);
        }
    }

    private static Stream<AgentStatus> status(Path home) {
        try {
            return Stream.of(AgentLoop.stored(AgentRecord.read(home), journal(home)));
        } catch (IOException unreadable) {
            return Stream.empty();
        }
    }

    private static Journal journal(Path home) throws IOException {
        try (Journal journal = new Journal(home.resolve(AgentLoop.EVENTS), Long.MAX_VALUE)) {
            return journal;
        }
    }
}
