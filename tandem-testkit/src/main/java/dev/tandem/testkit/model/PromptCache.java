package dev.tandem.testkit.model;

import dev.tandem.core.model.Usage;
import java.util.LinkedHashSet;
import java.util.Set;

/** Mimics the vendors' prompt caches, which match an exact prefix, so that usage shows whether a client suits them. */
final class PromptCache {
    private static final int MIN_TOKENS = 1024;
    private static final int LOOK_BACK_BLOCKS = 20;
    private static final int CAPACITY = 10_000;

    private final Set<Long> hashes = new LinkedHashSet<>();

    /** Anthropic caches at the client's breakpoints; OpenAI caches every prompt. */
    synchronized Usage charge(Api api, Prompt prompt, long outputTokens) {
        boolean explicit = api == Api.MESSAGES;
        if (!explicit) {
            prompt.markBreakpoint();
        }
        int read = 0;
        int cached = 0;
        for (int breakpoint : prompt.breakpoints) {
            for (int i = breakpoint; i > (explicit ? Math.max(0, breakpoint - LOOK_BACK_BLOCKS) : 0); i--) {
                if (hashes.contains(prompt.prefixes.get(i).hash())) {
                    read = Math.max(read, prompt.prefixes.get(i).tokens());
                }
            }
        }
        for (int breakpoint : prompt.breakpoints) {
            Prompt.Prefix prefix = prompt.prefixes.get(breakpoint);
            if (prefix.tokens() >= MIN_TOKENS) {
                cached = prefix.tokens();
                if (hashes.add(prefix.hash()) && hashes.size() > CAPACITY) {
                    hashes.remove(hashes.iterator().next());
                }
            }
        }
        return Usage.of(prompt.prefix().tokens(), outputTokens).withCache(read, explicit ? cached - read : 0);
    }
}
