package dev.tandem.core.run;

import java.util.List;
import java.util.stream.Stream;

/**
 * Who may start whom with the {@code task} tool, and how large a team may grow. A team is a run that the host started,
 * with all its descendants. Of the rules that match two agents, the last wins; {@code *} stands for any agent. Immutable.
 */
public final class SpawnPolicy {
    /** What a policy says of one agent starting another. */
    enum Decision {
        DENY,
        /** The child can do only what both it and its parent may. */
        ALLOW,
        /** The child is free of this parent's restrictions, though not of the host's or of those further up. */
        ALLOW_WIDER
    }

    private record Rule(String parent, String child, Decision decision) {}

    private static final String ANY = "*";

    private final List<Rule> rules;
    final int maxDepth;
    final int maxAgents;
    final int maxConcurrent;

    private SpawnPolicy(List<Rule> rules, int maxDepth, int maxAgents, int maxConcurrent) {
        if (maxDepth < 1 || maxAgents < 1 || maxConcurrent < 1) {
            throw new IllegalArgumentException(
                    "A team's limits must be positive. To allow no team, use SpawnPolicy.none().");
        }
        this.rules = List.copyOf(rules);
        this.maxDepth = maxDepth;
        this.maxAgents = maxAgents;
        this.maxConcurrent = maxConcurrent;
    }

    /** Any agent may start any subagent: 2 levels deep, 16 in all, 4 at once. */
    public static SpawnPolicy standard() {
        return none().allow(ANY, ANY);
    }

    /** The standard limits, and no agent may start another until a rule says so. */
    public static SpawnPolicy none() {
        return new SpawnPolicy(List.of(), 2, 16, 4);
    }

    public SpawnPolicy allow(String parent, String child) {
        return with(new Rule(parent, child, Decision.ALLOW));
    }

    /** Lets the child do what this parent may not, as for a lead that only reads and workers that edit. */
    public SpawnPolicy allowWider(String parent, String child) {
        return with(new Rule(parent, child, Decision.ALLOW_WIDER));
    }

    public SpawnPolicy deny(String parent, String child) {
        return with(new Rule(parent, child, Decision.DENY));
    }

    private SpawnPolicy with(Rule rule) {
        return new SpawnPolicy(
                Stream.concat(rules.stream(), Stream.of(rule)).toList(), maxDepth, maxAgents, maxConcurrent);
    }

    /** How many levels of subagents there may be. */
    public SpawnPolicy withMaxDepth(int levels) {
        return new SpawnPolicy(rules, levels, maxAgents, maxConcurrent);
    }

    /** How many subagents one team may start in all. */
    public SpawnPolicy withMaxAgents(int count) {
        return new SpawnPolicy(rules, maxDepth, count, maxConcurrent);
    }

    /** How many of a team's subagents work at once. The others wait. One that awaits its own children does not count. */
    public SpawnPolicy withMaxConcurrent(int count) {
        return new SpawnPolicy(rules, maxDepth, maxAgents, count);
    }

    Decision decide(String parent, String child) {
        Decision decision = Decision.DENY;
        for (Rule rule : rules) {
            if (names(rule.parent(), parent) && names(rule.child(), child)) {
                decision = rule.decision();
            }
        }
        return decision;
    }

    private static boolean names(String pattern, String agent) {
        return pattern.equals(ANY) || pattern.equalsIgnoreCase(agent);
    }
}
