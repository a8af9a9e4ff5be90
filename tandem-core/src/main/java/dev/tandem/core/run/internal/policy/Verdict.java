package dev.tandem.core.run.internal.policy;

import dev.tandem.core.agent.Permission;

/**
 * What the policy says of one call.
 *
 * @param reason why, in words that follow "because"
 * @param grant what an answer of "always" covers: later calls that ask with the same grant are allowed
 */
public record Verdict(Permission permission, String reason, String grant) {
    static final Verdict ALLOWED = new Verdict(Permission.ALLOW, "", "");

    /** The stricter of two. If both ask, a grant must cover both. */
    Verdict and(Verdict other) {
        if (permission == Permission.ASK && other.permission == Permission.ASK && !grant.equals(other.grant)) {
            return new Verdict(permission, reason, grant + "\0" + other.grant);
        }
        return other.permission.compareTo(permission) > 0 ? other : this;
    }

    public boolean isAllowed() {
        return permission == Permission.ALLOW;
    }
}
