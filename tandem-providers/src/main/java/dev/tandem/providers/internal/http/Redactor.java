package dev.tandem.providers.internal.http;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Blanks a model's keys out of text and exceptions. */
public record Redactor(List<String> keys) {
    private static final int MIN_KEY_CHARS = 8;
    private static final int MAX_CAUSES = 16;

    /** Local servers take any word for a key, and "placeholder" is also a word of the files that an agent edits. */
    private static final Pattern ORDINARY_WORD = Pattern.compile("[A-Z]?[a-z]{1,12}");

    public Redactor plus(String key) {
        return new Redactor(Stream.concat(keys.stream(), Stream.of(key)).toList());
    }

    /** For prompts, answers and tools' output. A key that is an ordinary word stays. */
    public String content(String text) {
        return redact(text, true);
    }

    String error(String text) {
        return redact(text, false);
    }

    private String redact(String text, boolean keepWords) {
        String clean = text;
        for (String key : keys) {
            if (key.length() >= MIN_KEY_CHARS
                    && clean.contains(key)
                    && !(keepWords && ORDINARY_WORD.matcher(key).matches())) {
                clean = clean.replace(key, "[redacted]");
            }
        }
        return clean;
    }

    /** The exception itself if no key shows in its stack trace. Otherwise a copy of it and its causes without the keys. */
    Throwable cause(Throwable failure) {
        List<Throwable> chain = Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .limit(MAX_CAUSES)
                .toList();
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        if (error(trace.toString()).equals(trace.toString())) {
            return failure;
        }
        Throwable copy = null;
        for (int i = chain.size() - 1; i >= 0; i--) {
            copy = new RuntimeException(error(chain.get(i).toString()), copy);
            copy.setStackTrace(chain.get(i).getStackTrace());
        }
        return Objects.requireNonNull(copy);
    }

    @Override
    public String toString() {
        return "Redactor";
    }
}
