package dev.tandem.benchmarks.ctags;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the {@code ctags} on the path, which must be Universal Ctags built with JSON output. */
final class Ctags {
    /** Its name for each of our languages. */
    static final Map<String, String> LANGUAGES = Map.ofEntries(
            Map.entry("java", "Java"),
            Map.entry("kotlin", "Kotlin"),
            Map.entry("python", "Python"),
            Map.entry("javascript", "JavaScript"),
            Map.entry("typescript", "TypeScript"),
            Map.entry("tsx", "TypeScript"),
            Map.entry("go", "Go"),
            Map.entry("rust", "Rust"),
            Map.entry("c", "C"),
            Map.entry("cpp", "C++"),
            Map.entry("csharp", "C#"),
            Map.entry("ruby", "Ruby"),
            Map.entry("php", "PHP"));

    private Ctags() {}

    /** The tags of each file, without the names that Ctags makes up for anonymous things. */
    static Map<String, List<Tag>> read(Path root, String language, List<String> paths)
            throws IOException, InterruptedException {
        Path list = Files.createTempFile("ctags", ".txt");
        try {
            Files.write(list, paths.stream().map(path -> "./" + path).toList());
            Process process = new ProcessBuilder(
                            "ctags",
                            "--quiet",
                            "--options=NONE",
                            "--language-force=" + LANGUAGES.get(language),
                            "--kinds-C=+p",
                            "--kinds-C++=+p",
                            "--extras=-{anonymous}",
                            "--fields=NFKn",
                            "--sort=no",
                            "--output-format=json",
                            "-L",
                            list.toString())
                    .directory(root.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) {
                throw new IOException("ctags exited with " + process.exitValue());
            }
            return parse(output);
        } finally {
            Files.delete(list);
        }
    }

    private static Map<String, List<Tag>> parse(String jsonLines) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Map<String, List<Tag>> tags = new HashMap<>();
        for (String line : jsonLines.lines().toList()) {
            JsonNode tag = json.readTree(line);
            String name = tag.path("name").asText();
            if (tag.path("_type").asText().equals("tag") && !name.startsWith("__anon")) {
                tags.computeIfAbsent(tag.path("path").asText().substring("./".length()), key -> new ArrayList<>())
                        .add(new Tag(
                                name,
                                tag.path("kind").asText(),
                                tag.path("line").asInt()));
            }
        }
        return tags;
    }
}
