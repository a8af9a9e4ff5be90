package dev.tandem.core.session;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.internal.storage.StoredJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a session's agents work, and the rules that they work under. It is stored with the session, so it holds
 * whichever host runs the session, and passes to its forks and children. Immutable.
 *
 * <pre>{@code
 * SessionAccess.NONE.withDirectory(folder).withRules(Policy.standard().deny("read", "customers").rules())
 * }</pre>
 */
public final class SessionAccess {
    /** No directory and no rules: the session runs wherever, and however, its host says. */
    public static final SessionAccess NONE = new SessionAccess(new Stored(null, List.of(), true, List.of()));

    final Stored stored;

    /** The JSON form, which is part of every store's format. */
    record Stored(
            @JsonProperty(required = true) @JsonSetter(nulls = Nulls.SET) @Nullable
            String directory,

            List<Rule> rules,
            boolean checked,
            List<List<Rule>> inherited) {}

    record Rule(String tool, String pattern, String permission) {}

    private SessionAccess(Stored stored) {
        this.stored = stored;
    }

    /** Ties the session to one folder. A host with another workspace refuses to run it. */
    public SessionAccess withDirectory(Path folder) {
        String directory = folder.toAbsolutePath().toString();
        return new SessionAccess(new Stored(directory, stored.rules(), stored.checked(), stored.inherited()));
    }

    /**
     * Sets the session's own rules. They outrank the host's policy, but lift none of its denials. A run is refused if one
     * of them could never apply.
     */
    public SessionAccess withRules(List<PermissionRule> rules) {
        return new SessionAccess(new Stored(stored.directory(), write(rules), true, stored.inherited()));
    }

    /** Like {@link #withRules}, for imported rules: one that could never apply is a warning in each run. */
    public SessionAccess withUncheckedRules(List<PermissionRule> rules) {
        return new SessionAccess(new Stored(stored.directory(), write(rules), false, stored.inherited()));
    }

    /** Adds a list to the {@linkplain #inherited inherited} ones. */
    public SessionAccess inheriting(List<PermissionRule> rules) {
        List<List<Rule>> inherited = Stream.concat(stored.inherited().stream(), Stream.of(write(rules)))
                .toList();
        return new SessionAccess(new Stored(stored.directory(), stored.rules(), stored.checked(), inherited));
    }

    public Optional<Path> directory() {
        return Optional.ofNullable(stored.directory()).map(Path::of);
    }

    public List<PermissionRule> rules() {
        return read(stored.rules());
    }

    /** False if the rules came from {@link #withUncheckedRules}. */
    public boolean areRulesChecked() {
        return stored.checked();
    }

    /**
     * The restrictions of the run and the agents that started a subagent's session. A call must pass every list: in each
     * the last matching rule counts, and one that allows only means that the list has no objection.
     */
    public List<List<PermissionRule>> inherited() {
        return stored.inherited().stream().map(SessionAccess::read).toList();
    }

    private static List<Rule> write(List<PermissionRule> rules) {
        return rules.stream()
                .map(rule -> new Rule(
                        rule.toolPattern(),
                        rule.argumentPattern(),
                        rule.permission().name().toLowerCase(Locale.ROOT)))
                .toList();
    }

    private static List<PermissionRule> read(List<Rule> rules) {
        return rules.stream()
                .map(rule -> PermissionRule.of(
                        rule.tool(),
                        rule.pattern(),
                        Permission.valueOf(rule.permission().toUpperCase(Locale.ROOT))))
                .toList();
    }

    /** One line of JSON, for a store to keep. */
    public String toJson() {
        return StoredJson.write(stored);
    }

    /**
     * Reads what {@link #toJson} wrote.
     *
     * @throws IllegalArgumentException if the text is anything else
     */
    public static SessionAccess fromJson(String json) {
        return of(StoredJson.bind(StoredJson.read(json), Stored.class));
    }

    static SessionAccess of(Stored stored) {
        // Reading the rules refuses an unknown permission now, and not in the middle of a run.
        Stream.concat(Stream.of(stored.rules()), stored.inherited().stream()).forEach(SessionAccess::read);
        return new SessionAccess(stored);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SessionAccess that && stored.equals(that.stored);
    }

    @Override
    public int hashCode() {
        return stored.hashCode();
    }

    @Override
    public String toString() {
        return toJson();
    }
}
