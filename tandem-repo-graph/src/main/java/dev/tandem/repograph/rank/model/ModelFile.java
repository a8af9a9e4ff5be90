package dev.tandem.repograph.rank.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;

/**
 * A model as text. Each line is a name, a linear weight, and then a number for each unit:
 *
 * <pre>
 * version 1
 * (weight) 0 0.8 -0.3
 * (bias) 0 -1.1 0.2
 * TEXT 2.4 0.5 0.1
 * </pre>
 */
public final class ModelFile {
    private static final String VERSION = "version 1";
    private static final String WEIGHT = "(weight)";
    private static final String BIAS = "(bias)";

    private ModelFile() {}

    /** One of the models in the jar. */
    public static Model load(String name, Signal[] signals) {
        try (InputStream in = Objects.requireNonNull(ModelFile.class.getResourceAsStream(name + ".weights"), name)) {
            return parse(new String(in.readAllBytes(), UTF_8), signals);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A signal that the text does not name has no weight. */
    public static Model parse(String text, Signal[] signals) {
        if (!text.lines().findFirst().orElse("").equals(VERSION)) {
            throw new IllegalArgumentException("The weights do not start with \"" + VERSION + "\"");
        }
        Map<String, String[]> lines = new HashMap<>();
        text.lines().map(line -> line.split(" ", -1)).forEach(fields -> lines.put(fields[0], fields));
        Model.Unit[] units = new Model.Unit[Objects.requireNonNull(lines.get(BIAS), BIAS).length - 2];
        Arrays.setAll(
                units,
                unit -> new Model.Unit(
                        number(lines, WEIGHT, unit + 2),
                        number(lines, BIAS, unit + 2),
                        column(lines, signals, unit + 2)));
        return new Model(column(lines, signals, 1), units);
    }

    private static Model.Vector column(Map<String, String[]> lines, Signal[] signals, int column) {
        return new Model.Vector(Arrays.stream(signals)
                .mapToDouble(signal -> number(lines, signal.name(), column))
                .toArray());
    }

    private static double number(Map<String, String[]> lines, String name, int column) {
        String[] fields = lines.get(name);
        return fields == null ? 0 : Double.parseDouble(fields[column]);
    }

    public static String format(Model model, Signal[] signals) {
        StringBuilder text = new StringBuilder(VERSION + "\n");
        text.append(line(WEIGHT, 0, model, Model.Unit::weight));
        text.append(line(BIAS, 0, model, Model.Unit::bias));
        for (Signal signal : signals) {
            int i = signal.ordinal();
            text.append(line(
                    signal.name(),
                    model.linear.get(i),
                    model,
                    unit -> unit.inputs().get(i)));
        }
        return text.toString();
    }

    private static String line(String name, double linear, Model model, ToDoubleFunction<Model.Unit> ofUnit) {
        IntToDoubleFunction value = column -> column == 0 ? linear : ofUnit.applyAsDouble(model.units[column - 1]);
        StringBuilder line = new StringBuilder(name);
        for (int column = 0; column <= model.units.length; column++) {
            line.append(String.format(Locale.ROOT, " %.3f", value.applyAsDouble(column)));
        }
        return line.append('\n').toString();
    }
}
