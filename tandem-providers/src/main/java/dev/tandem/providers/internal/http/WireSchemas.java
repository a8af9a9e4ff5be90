package dev.tandem.providers.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.text.LenientJson;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Rewrites the root of a tool's schema as a plain object with properties, which is all that the APIs accept there. The
 * result may allow more than the original. A run still checks the arguments against the original.
 */
final class WireSchemas {
    private static final List<String> REFUSED_AT_ROOT = List.of("$ref", "allOf", "anyOf", "oneOf", "not", "enum");

    private final JsonNode root;
    private final ObjectNode properties = WireJson.object();
    private final Set<String> followed = new LinkedHashSet<>();

    private WireSchemas(JsonNode root) {
        this.root = root;
    }

    static String plain(String schema) {
        if (!(LenientJson.parse(schema) instanceof ObjectNode root)
                || (root.path("type").asText().equals("object")
                        && root.has("properties")
                        && REFUSED_AT_ROOT.stream().noneMatch(root::has))) {
            return schema;
        }
        WireSchemas merger = new WireSchemas(root);
        Set<String> required = merger.merge(root);
        root.remove(REFUSED_AT_ROOT).put("type", "object").set("properties", merger.properties);
        root.remove("required");
        required.forEach(name -> root.withArrayProperty("required").add(name));
        return root.toString();
    }

    /** Collects the properties of a schema and its branches, and returns the names that every valid object has. */
    private Set<String> merge(JsonNode schema) {
        Set<String> required = new LinkedHashSet<>();
        schema.path("required").forEach(name -> required.add(name.asText()));
        for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
            addProperty(property.getKey(), property.getValue());
        }
        String reference = schema.path("$ref").asText();
        if (reference.startsWith("#/") && followed.add(reference)) {
            required.addAll(merge(root.at(reference.substring(1))));
        }
        schema.path("allOf").forEach(branch -> required.addAll(merge(branch)));
        for (String keyword : List.of("anyOf", "oneOf")) {
            List<Set<String>> branches = new ArrayList<>();
            schema.path(keyword).forEach(branch -> branches.add(merge(branch)));
            if (!branches.isEmpty()) {
                branches.forEach(branches.get(0)::retainAll);
                required.addAll(branches.get(0));
            }
        }
        return required;
    }

    /** Branches may describe one property differently, as they do the one that tells them apart. */
    private void addProperty(String name, JsonNode schema) {
        JsonNode earlier = properties.path(name);
        if (earlier.isMissingNode()) {
            properties.set(name, schema.deepCopy());
        } else if (earlier.size() == 1 && earlier.path("anyOf").isArray()) {
            earlier.withArrayProperty("anyOf").add(schema);
        } else if (!earlier.equals(schema)) {
            properties.putObject(name).putArray("anyOf").add(earlier).add(schema);
        }
    }
}
