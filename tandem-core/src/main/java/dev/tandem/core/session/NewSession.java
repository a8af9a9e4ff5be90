package dev.tandem.core.session;

import dev.tandem.core.internal.storage.SessionNames;
import java.util.Optional;

/** What a session starts with. Immutable. */
public final class NewSession {
    private final Optional<String> id;
    private final String agent;
    private final String title;
    private final Optional<String> parentId;

    private NewSession(Optional<String> id, String agent, String title, Optional<String> parentId) {
        this.id = id;
        this.agent = agent;
        this.title = title;
        this.parentId = parentId;
    }

    /** A session with this agent, a random id, no title and no parent. */
    public static NewSession of(String agent) {
        return new NewSession(Optional.empty(), SessionNames.agent(agent), "", Optional.empty());
    }

    /**
     * Gives the session an id of the host's choosing.
     *
     * @throws IllegalArgumentException unless it is 1 to 100 ASCII letters, digits, dots, hyphens and underscores, and
     *     starts with a letter or digit
     */
    public NewSession withId(String id) {
        return new NewSession(Optional.of(SessionNames.sessionId(id)), agent, title, parentId);
    }

    public NewSession withTitle(String title) {
        return new NewSession(id, agent, SessionNames.title(title), parentId);
    }

    /** Makes it the child of the session whose agent started it. */
    public NewSession withParent(String parentId) {
        return new NewSession(id, agent, title, Optional.of(SessionNames.sessionId(parentId)));
    }

    public Optional<String> id() {
        return id;
    }

    public String agent() {
        return agent;
    }

    public String title() {
        return title;
    }

    public Optional<String> parentId() {
        return parentId;
    }
}
