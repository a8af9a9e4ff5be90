package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.internal.scan.RelativePaths;
import dev.tandem.repograph.internal.scan.Scope;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What one query may read, and a count of what it was denied. */
final class ReadScope {
    private static final String INVALID = "invalid_envelope:readable_paths";
    private static final String PATH_DENIED = "path_denied";
    private static final String TOOL_DENIED = "tool_denied";

    private final RelativePaths paths;
    private final List<String> scope = new ArrayList<>();
    private final Set<String> reasons = new LinkedHashSet<>();
    private int denials;

    ReadScope(Operation operation, Arguments arguments, RelativePaths paths) {
        this.paths = paths;
        String asked = arguments.text(Parameter.PATH_SCOPE).orElse(".");
        List<String> written =
                arguments.has(Parameter.READABLE_PATHS) ? arguments.texts(Parameter.READABLE_PATHS) : List.of(asked);
        List<String> readable =
                written.stream().map(this::clean).flatMap(Optional::stream).toList();
        if (readable.isEmpty() || readable.size() < written.size()) {
            deny(INVALID, 1);
        } else if (arguments.has(Parameter.ALLOWED_TOOLS)
                && !allows(arguments.texts(Parameter.ALLOWED_TOOLS), operation)) {
            deny(TOOL_DENIED, 1);
        } else {
            clean(asked).ifPresent(folder -> narrow(readable, folder));
            deny(PATH_DENIED, scope.isEmpty() ? 1 : 0);
        }
    }

    /** A scope such as {@code /src/} means the folder {@code src}, if the repository has one. */
    private Optional<String> clean(String written) {
        return paths.tryClean(written)
                .or(() -> paths.tryClean(written.replaceFirst("^/+", ""))
                        .filter(path -> paths.workspace().stat(path).isPresent()));
    }

    private static boolean allows(List<String> tools, Operation operation) {
        return tools.contains(operation.toolName())
                || (operation == Operation.TEST_TARGETS && tools.contains(Operation.IMPACT.toolName()));
    }

    private void narrow(List<String> readable, String folder) {
        if (new Scope(Set.copyOf(readable)).covers(folder)) {
            scope.add(folder);
        } else {
            readable.stream().filter(new Scope(Set.of(folder))::covers).forEach(scope::add);
        }
    }

    boolean allowsNothing() {
        return scope.isEmpty();
    }

    Scope scope() {
        return new Scope(Set.copyOf(scope));
    }

    /** The given paths that may be read. The others are counted as denied. */
    List<String> admit(List<String> written) {

        List<String> admitted = written.stream()
                .flatMap(path -> paths.tryClean(path).stream())
                .filter(scope()::covers)
                .toList();
        denyPaths(written.size() - admitted.size());
        return admitted;
    }

    void denyPaths(int count) {
        deny(PATH_DENIED, count);
    }

    private void deny(String reason, int count) {
        if (count > 0) {
            denials += count;
            reasons.add(reason);
        }
    }

    List<String> gaps() {
        if (denials == 0) {
            return List.of();
        }
        String denied = "%s denied: %s.".formatted(denials, String.join(", ", reasons));
        return reasons.contains(INVALID)
                ? List.of(
                        denied, "Give readable_paths inside the workspace, or leave it out and pass path_scope:\".\".")
                : List.of(denied);
    }

    ObjectNode report() {
        ObjectNode report = JsonNodeFactory.instance.objectNode().put("denied_count", denials);
        reasons.forEach(report.putArray("denied_reasons")::add);
        return report;
    }
}
