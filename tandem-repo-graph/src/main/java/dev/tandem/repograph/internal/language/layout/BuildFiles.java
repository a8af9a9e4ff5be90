package dev.tandem.repograph.internal.language.layout;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tandem.repograph.internal.language.facts.Sources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/** Reads JSON, YAML and TOML build files, each once. A broken one is noted, and reads as if it were empty. */
public final class BuildFiles {
    private final Sources sources;
    private final Map<Integer, JsonNode> tables = new ConcurrentHashMap<>();
    private final Set<String> problems = new ConcurrentSkipListSet<>();

    public BuildFiles(Sources sources) {
        this.sources = sources;
    }

    /** The file's top-level table, or a missing node. */
    public JsonNode read(int file) {
        return file == Sources.NO_FILE ? MissingNode.getInstance() : tables.computeIfAbsent(file, this::parse);
    }

    /** The strings of a setting that may be one string or a list of them. */
    public static List<String> strings(JsonNode setting) {
        List<String> strings = new ArrayList<>();
        for (JsonNode each : setting.isArray() ? setting : List.of(setting)) {
            if (each.isTextual()) {
                strings.add(each.asText());
            }
        }
        return strings;
    }

    /** Reads every file of this name, so that each broken one is reported. */
    public void readAll(String fileName) {
        for (int file : sources.filesNamed(fileName)) {
            read(file);
        }
    }

    public void report(int file, String cause) {
        problems.add(sources.path(file) + ": " + cause);
    }

    /** What was wrong with the files read so far, sorted. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    private JsonNode parse(int file) {
        Optional<String> text = sources.text(file);
        if (text.isEmpty()) {
            report(file, "cannot be read");
            return MissingNode.getInstance();
        }
        BuildSyntax syntax = BuildSyntax.of(sources.path(file));
        try {
            JsonNode top = syntax.parse(text.get());
            if (top.isObject() || top.isMissingNode()) {
                return top;
            }
            report(file, "expected an object at the top level");
        } catch (IOException | IllegalArgumentException | StackOverflowError e) {
            // The parser's own message may quote the file, and with it a secret.
            JsonLocation at = e instanceof JacksonException located ? located.getLocation() : null;
            report(file, "is not valid " + syntax + (at == null ? "" : " at line " + at.getLineNr()));
        }
        return MissingNode.getInstance();
    }
}
