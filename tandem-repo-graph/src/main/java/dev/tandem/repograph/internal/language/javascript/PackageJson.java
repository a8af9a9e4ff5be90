package dev.tandem.repograph.internal.language.javascript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.repograph.internal.language.layout.BuildFiles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a {@code package.json} says about resolution. Targets are relative to its folder. */
record PackageJson(int file, String folder, JsonNode json) {
    private static final List<String> TYPED_ENTRIES = List.of("types", "typings", "main", "module", "source");
    private static final List<String> PLAIN_ENTRIES = List.of("main", "module", "source", "types", "typings");

    String name() {
        return json.path("name").asText("");
    }

    boolean hasExports() {
        return json.hasNonNull("exports");
    }

    List<String> exported(String subpath, Set<String> conditions) {
        JsonNode exports = json.path("exports");
        boolean bySubpath =
                exports.properties().stream().anyMatch(entry -> entry.getKey().startsWith("."));
        if (bySubpath) {
            return SubpathMap.targets(exports, subpath, conditions);
        }
        return subpath.equals(PackageSpecifier.ROOT) ? SubpathMap.expand(exports, "", conditions) : List.of();
    }

    List<String> imported(String specifier, Set<String> conditions) {
        return SubpathMap.targets(json.path("imports"), specifier, conditions);
    }

    List<String> entryPoints(boolean typed) {
        return (typed ? TYPED_ENTRIES : PLAIN_ENTRIES)
                .stream()
                        .flatMap(field -> BuildFiles.strings(json.path(field)).stream())
                        .toList();
    }

    /** The version or protocol under which it depends on a package. */
    Optional<String> dependency(String name) {
        return Stream.of("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
                .flatMap(section -> BuildFiles.strings(json.path(section).path(name)).stream())
                .findFirst();
    }
}
