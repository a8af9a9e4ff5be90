package dev.tandem.providers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What a host tells a {@link Provider}: a model's name, named values such as {@code ANTHROPIC_API_KEY}, and objects
 * such as a {@code DataSource}. Immutable. Its values never appear in {@link #toString}.
 */
public final class Settings {
    private final String model;
    private final Map<String, String> values;
    private final List<Object> resources;

    private Settings(String model, Map<String, String> values, List<Object> resources) {
        this.model = Objects.requireNonNull(model, "model");
        this.values = Map.copyOf(values);
        this.resources = List.copyOf(resources);
    }

    /** Settings whose values are this process's environment variables. */
    public static Settings fromEnvironment() {
        return of(System.getenv());
    }

    /** Settings with these values alone. */
    public static Settings of(Map<String, String> values) {
        return new Settings("", values, List.of());
    }

    public Settings withModel(String name) {
        return new Settings(name, values, resources);
    }

    public Settings with(String name, String value) {
        Map<String, String> changed = new HashMap<>(values);
        changed.put(name, value);
        return new Settings(model, changed, resources);
    }

    /** Adds an object for the provider to use, such as a {@code DataSource}, a {@code Path} or an {@code HttpClient}. */
    public Settings withResource(Object resource) {
        List<Object> changed = new ArrayList<>(resources);
        changed.add(0, resource);
        return new Settings(model, values, changed);
    }

    /**
     * The model's name.
     *
     * @throws ProviderException if none was given
     */
    public String model() {
        if (model.isBlank()) {
            throw new ProviderException("No model was named. Name one with Settings.withModel.");
        }
        return model.strip();
    }

    /** A value without the white space around it. A blank value counts as absent. */
    public Optional<String> value(String name) {
        return Optional.ofNullable(values.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /**
     * A value that the provider cannot do without.
     *
     * @throws ProviderException naming it, if it is absent
     */
    public String require(String name) {
        return value(name).orElseThrow(() -> new ProviderException(name + " is not set"));
    }

    /** The latest resource of the given type. */
    public <T> Optional<T> resource(Class<T> type) {
        return resources.stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    @Override
    public String toString() {
        return "Settings[model=" + model + "]";
    }
}
