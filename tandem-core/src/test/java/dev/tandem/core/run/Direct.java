package dev.tandem.core.run;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;

/** Calls tools without a model. */
final class Direct {
    private Direct() {}

    static Tandem.Builder in(Path workspace) {
        return Tandem.builder((request, listener) -> {
                    throw new AssertionError("No model is needed");
                })
                .window(request -> {
                    throw new AssertionError("No window is needed");
                })
                .workspace(workspace);
    }

    /** An object from names and values by turns. */
    static String json(Object... members) {
        ObjectNode node = JsonNodeFactory.instance.objectNode();
        for (int i = 0; i < members.length; i += 2) {
            node.putPOJO((String) members[i], members[i + 1]);
        }
        return node.toString();
    }
}
