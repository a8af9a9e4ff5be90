package dev.tandem.engine.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A repo tool's answer as lines of {@code path:line what}, which cost a model far fewer tokens than the JSON. */
final class AnswerLines {
    private static final int MAX_SKIPPED = 10;

    private final List<String> lines = new ArrayList<>();

    private AnswerLines() {}

    static String of(String output, JsonNode metadata) {
        JsonNode payload = metadata.path("structured");
        AnswerLines digest = new AnswerLines();
        switch (metadata.path("tool").asText()) {
            case "repo.search", "repo.symbol" ->
                digest.list(payload.path("results"), payload.path("omitted"), AnswerLines::hit);
            case "repo.neighbors" -> digest.list(payload.path("neighbors"), payload.path("omitted"), AnswerLines::edge);
            case "repo.impact" -> digest.impact(payload);
            case "repo.test_targets" ->
                digest.list(payload.at("/impact/likely_test_targets"), payload.path("omitted"), AnswerLines::affected);
            case "repo.index", "repo.update_changed_files" -> digest.summary(payload);
            default -> digest.lines.add(output);
        }
        if (digest.lines.isEmpty()) {
            digest.lines.add("Nothing was found.");
        }
        if (!metadata.path("tool").asText().equals("repo.context_bundle")) {
            payload.path("gaps").forEach(gap -> digest.lines.add(gap.asText()));
        }
        if (payload.has("stale")) {
            digest.lines.add("This is stale: call repo_update_changed_files.");
        }
        return String.join("\n", digest.lines);
    }

    private void list(JsonNode items, JsonNode omitted, Function<JsonNode, String> line) {
        items.valueStream().map(line).forEach(lines::add);
        if (omitted.asInt() > 0) {
            lines.add("%s more were left out; raise limit or set path_scope.".formatted(omitted.asInt()));
        }
    }

    private static String place(JsonNode item) {
        return item.path("file_path").asText() + ":" + item.path("line").asInt();
    }

    private static String hit(JsonNode hit) {
        String signature = hit.path("signature").asText();
        String owner = hit.path("owner").asText();
        if (!hit.has("signature")) {
            return place(hit) + " " + hit.path("reason").asText();
        }
        return "%s %s %s%s"
                .formatted(
                        place(hit),
                        lowerCase(hit.path("kind")),
                        signature.isEmpty() ? hit.path("label").asText() : signature,
                        owner.isEmpty() ? "" : " (in " + owner + ")");
    }

    private static String edge(JsonNode neighbor) {
        JsonNode edge = neighbor.path("edge");
        String from =
                edge.has("source_symbol") ? " " + edge.path("source_symbol").asText() : "";
        String to = edge.path("target_symbol").asText(edge.path("target").asText());
        String line = edge.has("target_line") ? ":" + edge.path("target_line").asInt() : "";
        boolean elsewhere =
                edge.has("target_file") && !edge.path("relation").asText().equals("Defines");
        return "%s:%s%s %s %s%s%s"
                .formatted(
                        edge.path("source").asText(),
                        edge.path("line").asInt(),
                        from,
                        lowerCase(edge.path("relation")),
                        to,
                        elsewhere ? " at " + edge.path("target_file").asText() + line : "",
                        doubt(edge));
    }

    private static String affected(JsonNode file) {
        return place(file) + " " + file.path("reason").asText() + doubt(file);
    }

    private static String doubt(JsonNode item) {
        String confidence = lowerCase(item.path("confidence"));
        return confidence.equals("extracted") ? "" : " (" + confidence + ")";
    }

    private static String lowerCase(JsonNode text) {
        return text.asText().toLowerCase(Locale.ROOT);
    }

    private void impact(JsonNode impact) {
        for (String section :
                List.of("directly_affected", "import_neighbors", "config_or_docs", "likely_test_targets")) {
            if (!impact.path(section).isEmpty()) {
                lines.add(section.replace('_', ' ') + ":");
                list(impact.path(section), impact.path("omitted").path(section), AnswerLines::affected);
            }
        }
    }

    private void summary(JsonNode summary) {
        JsonNode skipped = summary.path("skipped");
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
    }
}
