package dev.tandem.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;

/** What a reader of some JSON may rely on, whatever the values are. */
public final class JsonShape {
    private JsonShape() {}

    /** The path and type of every value that is not null, such as {@code .agents[].name: STRING}. */
    public static Set<String> of(String json) throws IOException {
        Set<String> shape = new TreeSet<>();
        add("", new ObjectMapper().readTree(json), shape);
        return shape;
    }

    private static void add(String path, JsonNode node, Set<String> shape) {
        if (!node.isNull()) {
            shape.add(path + ": " + node.getNodeType());
        }
        if (node.isArray()) {
            node.forEach(item -> add(path + "[]", item, shape));
        }
        node.properties().forEach(field -> add(path + "." + field.getKey(), field.getValue(), shape));
    }
}
