package dev.tandem.repograph.internal.rank.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A model as text, with a line for each signal:
 *
 * <pre>
 * version 2
 * TEXT 2.400
 * IS_TEST -1.029
 * </pre>
 */
public final class ModelFile {
    public static final String VERSION = "version 2";

    private ModelFile() {}

    /** One of the models in the jar. */
    public static Model load(String name, Signal[] signals) {
        try (InputStream in = Objects.requireNonNull(ModelFile.class.getResourceAsStream(name + ".weights"), name)) {
            return parse(new String(in.readAllBytes(), UTF_8), signals);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A signal that the text does not name has no weight, so that a new one can be measured before it is trained. */
    static Model parse(String text, Signal[] signals) {
        List<String> lines = text.lines().toList();
        if (lines.isEmpty() || !lines.get(0).equals(VERSION)) {
            throw new IllegalArgumentException("The weights do not start with \"" + VERSION + "\"");
        }
        Map<String, Double> weights = new HashMap<>();
        for (String line : lines.subList(1, lines.size())) {
            int space = line.indexOf(' ');
            weights.put(line.substring(0, space), Double.parseDouble(line.substring(space + 1)));
        }
        return new Model(Arrays.stream(signals)
                .mapToDouble(signal -> weights.getOrDefault(signal.name(), 0.0))
                .toArray());
    }
}
