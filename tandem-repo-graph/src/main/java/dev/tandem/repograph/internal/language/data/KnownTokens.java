package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.base.NameSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the tokens whose own form gives them away, such as {@code ghp_…}, whatever name they stand under. */
final class KnownTokens {
    /** How each form in {@link #TOKEN} begins. */
    static final Set<String> PREFIXES = NameSet.of("""
            sk_live_ sk_test_ rk_live_ whsec_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xox xapp- sk- npm_ hf_ pypi-
            akia asia aiza sg. eyj hooks.slack.com/ bearer basic identified
            """);

    /** The group that matches is the secret. A lookahead for a capital or digit spares names such as {@code ghp_import}. */
    private static final Pattern TOKEN = Pattern.compile("""
            (?<![\\w-]) (?:
                ( (?: [sr]k_live_ | sk_test_ | whsec_ | gh[pousr]_ | github_pat_ | glpat- | xox[abpsr]- | xapp-
                    | sk-ant- | sk-proj- ) (?=[\\w-]*[A-Z0-9]) [\\w-]{4,}+
                | sk- (?=[\\w-]*[A-Z0-9]) [\\w-]{32,}+
                | (?: npm_ | hf_ | pypi- ) [A-Za-z0-9]{30} [\\w-]*+
                | (?: AKIA | ASIA ) [A-Z0-9]{16} \\b
                | AIza [\\w-]{35}
                | SG\\. [\\w-]{22} \\. [\\w-]{43}
                | eyJ [\\w-]{8,}+ \\. eyJ [\\w-]{8,}+ \\. [\\w-]*+ )
              | hooks\\.slack\\.com/services/ ( [A-Za-z0-9/]{8,}+ )
              | Bearer \\x20 (?=[\\w.~+/-]+[A-Z0-9]) ( [\\w.~+/=-]{4,}+ )
              | (?<=Authorization:\\x20) Basic \\x20 ( [A-Za-z0-9+/=]{4,}+ )
              | (?i: identified \\x20 (?: with \\x20 \\w+ \\x20 )? by ) \\x20 ' ( [^'\\n{$%]++ ) '
            )
            """, Pattern.COMMENTS);

    private KnownTokens() {}

    static void findAt(Text text, int position, Ranges secrets) {
        text.match(TOKEN, position).ifPresent(token -> {
            for (int group = 1; group <= token.groupCount(); group++) {
                secrets.add(token.start(group), token.end(group));
            }
        });
    }
}
