package dev.tandem.engine.serve.session;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.engine.serve.http.MayBeBlank;
import java.util.Optional;

/** A rule as the wire has it, where {@code permission} is the tool. */
record WireRule(String permission, @MayBeBlank Optional<String> pattern, Permission action) {
    static WireRule of(PermissionRule rule) {
        return new WireRule(rule.toolPattern(), Optional.of(rule.argumentPattern()), rule.permission());
    }

    PermissionRule toRule() {
        return PermissionRule.of(permission, pattern.orElse("*"), action);
    }
}
