package dev.tandem.repograph.internal.runner;

import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.List;

/**
 * How one test file is run. Files whose invocations have an equal {@code start} share a command.
 *
 * @param module what the command must name besides the tests, such as a Maven module; empty if nothing
 * @param selectors what the runner knows the file's tests by
 */
record Invocation(Start start, String module, List<String> selectors) {
    record Start(String directory, List<String> words, Syntax syntax) {}

    Invocation(String directory, List<String> words, Syntax syntax, String module, List<String> selectors) {
        this(new Start(directory, words, syntax), module, selectors);
    }

    /** A relative path that no program takes for an option or for a file of arguments. */
    static String operand(String folder, String path) {
        String relative = RepoPaths.below(folder, path);
        return Character.isLetterOrDigit(relative.charAt(0)) ? relative : "./" + relative;
    }
}
