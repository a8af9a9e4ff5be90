package dev.tandem.core.policy;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import java.util.List;
import java.util.Locale;

/**
 * One thing that a call does, as rules' patterns see it: a path, a simple command, or a tool's main argument.
 *
 * @param texts the spellings that a pattern which allows may match; none if no pattern can vouch for it
 * @param aliases the spellings that a pattern which asks or denies may match, in any letter case
 */
record Subject(List<String> texts, List<String> aliases, Guard guard) {
    /** Why a call asks even though its tool is allowed. */
    enum Guard {
        NONE,
        SECRET,
        PROTECTED
    }

    static Subject of(String text) {
        return new Subject(List.of(text), List.of(text), Guard.NONE);
    }

    boolean isCoveredBy(PermissionRule rule) {
        String pattern = rule.argumentPattern();
        if (pattern.equals("*")) {
            return true;
        }
        if (rule.permission() == Permission.ALLOW) {
            return texts.stream().anyMatch(text -> matches(pattern, text));
        }
        String lowered = pattern.toLowerCase(Locale.ROOT);
        return aliases.stream().anyMatch(text -> matches(lowered, text.toLowerCase(Locale.ROOT)));
    }

    /** {@code git log *} also covers a bare {@code git log}, and a leading {@code **}{@code /} also covers no folder. */
    private static boolean matches(String pattern, String text) {
        return matchesStars(pattern, text)
                || (pattern.endsWith(" *") && matchesStars(pattern.substring(0, pattern.length() - 2), text))
                || (pattern.contains("**/") && matchesStars(pattern.replace("**/", ""), text));
    }

    private static boolean matchesStars(String pattern, String text) {
        String[] pieces = pattern.split("\\*", -1);
        if (pieces.length == 1 || !text.startsWith(pieces[0])) {
            return text.equals(pattern);
        }
        int at = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            at = text.indexOf(pieces[i], at);
            if (at < 0) {
                return false;
            }
            at += pieces[i].length();
        }
        String last = pieces[pieces.length - 1];
        return text.length() - last.length() >= at && text.endsWith(last);
    }
}
