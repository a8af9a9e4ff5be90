package dev.tandem.core.session;

import java.util.List;
import java.util.Optional;

/** Some of a store's sessions, newest first. */
public final class SessionPage {
    private final List<Session> sessions;
    private final Optional<String> next;
    private final List<String> problems;

    private SessionPage(List<Session> sessions, Optional<String> next, List<String> problems) {
        this.sessions = List.copyOf(sessions);
        this.next = next;
        this.problems = List.copyOf(problems);
    }

    public static SessionPage of(List<Session> sessions, Optional<String> next) {
        return new SessionPage(sessions, next, List.of());
    }

    public SessionPage withProblems(List<String> problems) {
        return new SessionPage(sessions, next, problems);
    }

    public List<Session> sessions() {
        return sessions;
    }

    /** The cursor for {@link SessionQuery#after}, unless this is the last page. */
    public Optional<String> next() {
        return next;
    }

    /** One line for each session that belongs here but could not be read. */
    public List<String> problems() {
        return problems;
    }
}
