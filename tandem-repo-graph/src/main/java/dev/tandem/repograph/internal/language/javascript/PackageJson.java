package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.language.layout.Setting;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a {@code package.json} says about resolution. Targets are relative to its folder. */
record PackageJson(int file, String folder, Setting json) {
    private static final List<String> TYPED_ENTRIES = List.of("types", "typings", "main", "module", "source");
    private static final List<String> PLAIN_ENTRIES = List.of("main", "module", "source", "types", "typings");

    String name() {
        return json.get("name").text();
    }

    boolean hasExports() {
        return json.has("exports");
    }

    List<String> exported(String subpath, Set<String> conditions) {
        Setting exports = json.get("exports");
        boolean bySubpath = exports.entries().keySet().stream().anyMatch(key -> key.startsWith("."));
        if (bySubpath) {
            return SubpathMap.targets(exports, subpath, conditions);
        }
        return subpath.equals(PackageSpecifier.ROOT) ? SubpathMap.expand(exports, "", conditions) : List.of();
    }

    List<String> imported(String specifier, Set<String> conditions) {
        return SubpathMap.targets(json.get("imports"), specifier, conditions);
    }

    List<String> entryPoints(boolean typed) {
        return (typed ? TYPED_ENTRIES : PLAIN_ENTRIES)
                .stream().flatMap(field -> json.get(field).strings().stream()).toList();
    }

    /** The version or protocol under which it depends on a package. */
    Optional<String> dependency(String name) {
        return Stream.of("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
                .flatMap(section -> json.get(section).get(name).strings().stream())
                .findFirst();
    }
}
