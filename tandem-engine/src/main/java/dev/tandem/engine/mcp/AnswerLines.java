package dev.tandem.engine.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** A repo tool's answer in lines, which cost a model far fewer tokens than the JSON. */
final class AnswerLines {
    private static final int MAX_SKIPPED = 10;

    private AnswerLines() {}

    /** The graph writes a query's lines, and a bundle is Markdown already. */
    static String of(String output, JsonNode metadata) {
        return switch (metadata.path("tool").asText()) {
            case "repo.index", "repo.update_changed_files" -> summary(metadata.path("structured"));
            default -> metadata.path("text").asText(output);
        };
    }

    private static String summary(JsonNode summary) {
        JsonNode skipped = summary.path("skipped");
        List<String> lines = new ArrayList<>();
        lines.add("%s files and %s symbols are indexed; %s files were skipped."
                .formatted(
                        summary.path("files"),
                        summary.path("symbols"),
                        skipped.size() + summary.path("skipped_omitted").asInt()));
        skipped.valueStream()
                .limit(MAX_SKIPPED)
                .forEach(file -> lines.add(
                        file.path("path").asText() + ": " + file.path("reason").asText()));
        summary.path("problems").valueStream().limit(MAX_SKIPPED).forEach(problem -> lines.add(problem.asText()));
        return String.join("\n", lines);
    }
}
