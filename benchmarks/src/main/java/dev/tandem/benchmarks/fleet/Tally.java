package dev.tandem.benchmarks.fleet;

import dev.tandem.core.fleet.AgentEvent;
import dev.tandem.core.fleet.TurnOutcome;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** One agent's listener, which checks that it gets every event once and in order. */
final class Tally {
    private final Map<String, Integer> lastByProcess = new HashMap<>();
    private final Set<String> openMessages = new HashSet<>();
    private long seen;
    private long faults;
    private long outcomes;

    synchronized long seen() {
        return seen;
    }

    synchronized void take(AgentEvent event, Delays delays) {
        faults += event.sequence() == seen + 1 ? 0 : 1;
        seen = event.sequence();
        if (event instanceof AgentEvent.TextDelta delta) {
            FakeAgent.Stamp stamp = FakeAgent.Stamp.parse(delta.text());
            delays.add(stamp);
            faults += stamp.number() == lastByProcess.getOrDefault(stamp.process(), 0) + 1 ? 0 : 1;
            lastByProcess.put(stamp.process(), stamp.number());
        } else if (event instanceof AgentEvent.Queued) {
            openMessages.add(event.turnId().orElseThrow());
        } else if (event instanceof AgentEvent.TurnEnded end) {
            outcomes++;
            faults += openMessages.remove(end.turnId().orElseThrow()) ? 0 : 1;
            if (end.outcome() == TurnOutcome.COMPLETED) {
                delays.add(FakeAgent.Stamp.parse(end.answer()));
            }
        }
    }

    /** Events that were skipped or repeated, and messages without exactly one outcome. */
    synchronized long faults() {
        return faults + openMessages.size();
    }

    synchronized long outcomes() {
        return outcomes;
    }

    synchronized int deltasFrom(String process) {
        return lastByProcess.getOrDefault(process, 0);
    }
}
