package dev.tandem.repograph.internal.rank.task;

import dev.tandem.repograph.internal.scan.FileRole;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells from a title whether the work is on something other than the source. */
final class Topics {
    private static final String WORK =
            "\\b(add|write|fix|update|improve|clarify|correct|rewrite|remove|find|where|which|missing|outdated|typo)\\b.{0,40}";

    private static final Pattern TESTS = pattern("^tests?\\b|\\b(flaky|failing|broken|unit|integration) tests?\\b|"
            + "\\btests? (for|of|coverage|is flaky)\\b|" + WORK + "\\b(tests?|specs|fixtures?)\\b");

    private static final Map<FileRole, Pattern> BY_ROLE = Map.of(
            FileRole.TEST, TESTS,
            FileRole.TEST_SUPPORT, TESTS,
            FileRole.DOC,
                    pattern("^(docs?|document(ation)?)\\b|\\b(readme|changelog)\\b|" + WORK
                            + "\\b(docs?|documentation|guide|tutorial|manual)\\b"),
            FileRole.EXAMPLE, pattern("^(examples?|demo)\\b|" + WORK + "\\b(examples?|demos?|benchmarks?)\\b"),
            FileRole.CONFIG,
                    pattern(
                            "^(ci|build)[:(]|\\b(bump|upgrade)\\b.{0,60}\\d|\\b(ci|github) (workflow|job|actions?|pipeline)|\\bconfig(uration)? (file|key|value)"),
            FileRole.VENDORED, pattern("\\b(vendored|third.party (code|copy))\\b"),
            FileRole.GENERATED, pattern("\\b(regenerate|generated (files?|sources?)|lock ?file)\\b"));

    private Topics() {}

    static Set<FileRole> of(String title) {
        Set<FileRole> roles = EnumSet.of(FileRole.SOURCE);
        BY_ROLE.forEach((role, pattern) -> {
            if (pattern.matcher(title).find()) {
                roles.add(role);
            }
        });
        return roles;
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }
}
