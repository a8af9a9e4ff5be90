package dev.tandem.engine.run;

import dev.tandem.core.run.RunRequest;
import dev.tandem.engine.support.TextInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that give one run its instructions, its attributes and the form of its answer. */
final class SteeringOptions {
    @Option(names = "--instructions", paramLabel = "TEXT", description = "Text to add to the system prompt.")
    private String instructions = "";

    @Option(
            names = "--attribute",
            paramLabel = "NAME=VALUE",
            description = "A value for the tools of plugins. A tenant has a memory of its own.")
    private Map<String, String> attributes = new LinkedHashMap<>();

    @Option(
            names = "--answer-schema",
            paramLabel = "FILE",
            description = "A JSON Schema that the answer must fit. Only that JSON is printed.")
    private @Nullable Path answerSchema;

    boolean wantsJsonAnswer() {
        return answerSchema != null;
    }

    RunRequest applyTo(RunRequest plain) throws IOException {
        RunRequest request = plain.withInstructions(instructions);
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            request = request.withAttribute(attribute.getKey(), attribute.getValue());
        }
        return answerSchema == null ? request : request.withAnswerSchema(TextInput.fromFile(answerSchema));
    }
}
