package dev.tandem.repograph.language.script;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.tandem.repograph.language.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/** Reads JSON and YAML build files, each once. A broken one is noted, and reads as if it were empty. */
public final class BuildFiles {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private final Sources sources;
    private final Map<Integer, JsonNode> trees = new ConcurrentHashMap<>();
    private final Set<String> problems = new ConcurrentSkipListSet<>();

    public BuildFiles(Sources sources) {
        this.sources = sources;
    }

    /** The file's top-level object, or a missing node. */
    public JsonNode read(int file) {
        return file == Sources.NO_FILE ? MissingNode.getInstance() : trees.computeIfAbsent(file, this::parse);
    }

    public void report(int file, String cause) {
        problems.add(sources.path(file) + ": " + cause);
    }

    /** What was wrong with the files read so far, sorted. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    /** The strings of a setting that may be one string or an array of them. */
    public static List<String> strings(JsonNode setting) {
        List<String> strings = new ArrayList<>();
        for (JsonNode element : setting.isArray() ? setting : List.of(setting)) {
            if (element.isTextual()) {
                strings.add(element.asText());
            }
        }
        return strings;
    }

    private JsonNode parse(int file) {
        Optional<String> text = sources.text(file);
        if (text.isEmpty()) {
            report(file, "cannot be read");
            return MissingNode.getInstance();
        }
        boolean yaml = sources.path(file).endsWith(".yaml");
        try {
            JsonNode tree = (yaml ? new YAMLMapper() : JSON).readTree(text.get());
            if (tree.isObject() || tree.isMissingNode()) {
                return tree;
            }
            report(file, "expected an object at the top level");
        } catch (JacksonException e) {
            // The parser's own message may quote the file, and with it a secret.
            JsonLocation at = e.getLocation();
            report(file, "is not valid " + (yaml ? "YAML" : "JSON") + (at == null ? "" : " at line " + at.getLineNr()));
        }
        return MissingNode.getInstance();
    }
}
