package dev.tandem.repograph.internal.language.resolve;

import dev.tandem.repograph.internal.language.uses.Scope;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;

/**
 * When a language may guess, from its name alone, which method is called on a value of unknown type. The values and
 * their meanings are in {@code guess-policies.properties}.
 */
public record GuessPolicy(int maxFiles, int maxCandidates, Set<String> standard) {
    private static final Properties POLICIES = load();

    public static GuessPolicy of(String family) {
        return new GuessPolicy(
                Integer.parseInt(setting(family, "maxFiles")),
                Integer.parseInt(setting(family, "maxCandidates")),
                Set.of(setting(family, "standard").split(" ")));
    }

    /** The definitions of the name in the whole repository; none if the name is standard or too common. */
    public List<Scope> search(Project project, String name) {
        return standard.contains(name) || project.isCommon(name, maxFiles) ? List.of() : project.definitionsNamed(name);
    }

    private static String setting(String family, String key) {
        return Objects.requireNonNull(POLICIES.getProperty(family + "." + key), family + "." + key);
    }

    private static Properties load() {
        try (InputStream in = GuessPolicy.class.getResourceAsStream("guess-policies.properties")) {
            Properties policies = new Properties();
            policies.load(in);
            return policies;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
