package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.List;
import java.util.Map;

/** Finds the file that a path means, by trying the extensions that a module specifier may leave out or stand for.
 *
 * @param typed whether it sees files as the TypeScript compiler does, or else as Node.js and bundlers do
 */
record FileProbe(Sources sources, boolean typed) {
    private static final List<String> TYPED_FIRST =
            List.of(".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".json", ".vue", ".svelte");
    private static final List<String> PLAIN_FIRST =
            List.of(".js", ".jsx", ".ts", ".tsx", ".mjs", ".cjs", ".mts", ".cts", ".json", ".vue", ".svelte", ".d.ts");

    /** An import names the file that the compiler will write, which may not exist yet. */
    private static final Map<String, List<String>> COMPILED_FROM = Map.of(
            ".js", List.of(".ts", ".tsx", ".d.ts", ".js", ".jsx"),
            ".jsx", List.of(".tsx", ".ts", ".d.ts", ".jsx"),
            ".mjs", List.of(".mts", ".d.mts", ".mjs"),
            ".cjs", List.of(".cts", ".d.cts", ".cjs"),
            ".ts", List.of(".ts", ".tsx", ".d.ts"));

    static boolean isTypeScript(String path) {
        return path.endsWith(".ts") || path.endsWith(".tsx") || path.endsWith(".mts") || path.endsWith(".cts");
    }

    int file(String path) {
        int exact = sources.file(path);
        if (exact != Sources.NO_FILE && !typed) {
            return exact;
        }
        int dot = path.lastIndexOf('.');
        List<String> inputs = dot < 0 ? null : COMPILED_FROM.get(path.substring(dot));
        int input = inputs == null ? exact : first(path.substring(0, dot), inputs);
        return input != Sources.NO_FILE ? input : first(path, typed ? TYPED_FIRST : PLAIN_FIRST);
    }

    int index(String folder) {
        return file(RepoPaths.child(folder, "index"));
    }

    int fileOrIndex(String path) {
        int file = file(path);
        return file != Sources.NO_FILE ? file : index(path);
    }

    private int first(String stem, List<String> extensions) {
        for (String extension : extensions) {
            int file = sources.file(stem + extension);
            if (file != Sources.NO_FILE) {
                return file;
            }
        }
        return Sources.NO_FILE;
    }
}
