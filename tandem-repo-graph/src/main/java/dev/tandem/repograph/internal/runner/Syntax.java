package dev.tandem.repograph.internal.runner;

import java.util.List;
import java.util.stream.Stream;

/** How a runner is told which tests to run. */
enum Syntax {
    OPERANDS,
    SUREFIRE,
    FAILSAFE,
    GRADLE,
    ANDROID_DEVICE,
    GO,
    CARGO_TARGETS;

    /** Past this length a pattern of names helps no reader, and the whole package is run. */
    private static final int MAX_GO_PATTERN_CHARS = 600;

    private static final String SUREFIRE_MAY_FIND_NONE = "-Dsurefire.failIfNoSpecifiedTests=false";

    List<String> arguments(List<String> modules, List<String> tests) {
        String names = String.join(",", tests);
        return switch (this) {
            case OPERANDS -> tests;
            case SUREFIRE -> maven(modules, List.of("-Dtest=" + names), List.of(SUREFIRE_MAY_FIND_NONE));
            case FAILSAFE ->
                maven(
                        modules,
                        List.of("-Dit.test=" + names, "-Dtest=none", SUREFIRE_MAY_FIND_NONE),
                        List.of("-Dfailsafe.failIfNoSpecifiedTests=false"));
            case GRADLE -> each("--tests", tests);
            case ANDROID_DEVICE -> List.of("-Pandroid.testInstrumentationRunnerArguments.class=" + names);
            case GO ->
                names.length() > MAX_GO_PATTERN_CHARS
                        ? List.of()
                        : List.of("-run", "^(" + String.join("|", tests) + ")$");
            case CARGO_TARGETS -> each("--test", tests);
        };
    }

    /** The modules that the chosen ones need are built too, and have none of the tests. */
    private static List<String> maven(List<String> modules, List<String> always, List<String> withModules) {
        return modules.isEmpty()
                ? always
                : Stream.of(List.of("-pl", String.join(",", modules), "-am"), always, withModules)
                        .flatMap(List::stream)
                        .toList();
    }

    private static List<String> each(String option, List<String> values) {
        return values.stream().flatMap(value -> Stream.of(option, value)).toList();
    }
}
