package dev.tandem.core.run;

import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.core.tool.internal.ArgumentSchema;
import dev.tandem.core.tool.internal.RecordJson;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The JSON object that a host wants as a run's final answer. */
final class AnswerFormat {
    private static final Pattern FENCED = Pattern.compile("(?ms)^```\\w*+\\R(.*?)^```");

    private final String schemaText;
    private final ArgumentSchema schema;
    private final Optional<Class<? extends Record>> type;

    private AnswerFormat(String schemaText, Optional<Class<? extends Record>> type) {
        this.schemaText = schemaText;
        this.type = type;
        try {
            this.schema = ArgumentSchema.of(ToolSpec.of("answer", "", schemaText));
        } catch (IllegalArgumentException e) {
            Throwable cause = Optional.ofNullable(e.getCause()).orElse(e);
            throw new IllegalArgumentException("The answer's schema is broken: " + cause.getMessage(), e);
        }
    }

    static AnswerFormat of(Class<? extends Record> type) {
        return new AnswerFormat(RecordJson.schema(type), Optional.of(type));
    }

    static AnswerFormat ofSchema(String schemaJson) {
        return new AnswerFormat(schemaJson, Optional.empty());
    }

    String schemaText() {
        return schemaText;
    }

    /** For the system prompt. */
    String instructions() {
        return "A program reads your final answer. When the work is done, answer with nothing but one JSON object"
                + " that fits this JSON Schema:\n" + schemaText.strip();
    }

    /**
     * The answer's object, without the prose or the code fence that models put around it.
     *
     * @throws IllegalArgumentException saying what does not fit, in the schema or in the record's constructor
     */
    String check(String answer) {
        String json = schema.check(objectIn(answer), faults -> faults).toString();
        type.ifPresent(record -> RecordJson.read(record, json, Optional.empty()));
        return json;
    }

    /** From the first brace to the last or, if that is no object, the last fenced block that is. */
    private static String objectIn(String answer) {
        int start = answer.indexOf('{');
        String braced = answer.substring(Math.max(0, start), Math.max(start, answer.lastIndexOf('}') + 1));
        return Stream.concat(FENCED.matcher(answer).results().map(AnswerFormat::content), Stream.of(braced))
                .filter(text -> LenientJson.parse(text).isObject())
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new IllegalArgumentException("it is not a valid JSON object"));
    }

    private static String content(MatchResult fenced) {
        return fenced.group(1);
    }
}
