package dev.tandem.engine.sessions;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.core.session.SessionPage;
import dev.tandem.core.session.StoredMessage;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How the {@code sessions} command shows what it finds. */
final class SessionViews {
    private SessionViews() {}

    private static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    static List<List<String>> rows(SessionPage page) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("ID", "AGENT", "MESSAGES", "UPDATED", "TITLE")));
        for (Session session : page.sessions()) {
            rows.add(List.of(
                    session.id(),
                    session.agent(),
                    String.valueOf(session.messageCount()),
                    time(session.updated()),
                    session.title()));
        }
        return rows;
    }

    static ObjectNode json(SessionPage page) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        ArrayNode sessions = json.putArray("sessions");
        for (Session session : page.sessions()) {
            sessions.addObject()
                    .put("id", session.id())
                    .put("title", session.title())
                    .put("agent", session.agent())
                    .put("parent_id", session.parentId().orElse(null))
                    .put("created", session.created().toString())
                    .put("updated", session.updated().toString())
                    .put("message_count", session.messageCount());
        }
        page.problems().forEach(json.put("next", page.next().orElse(null)).putArray("problems")::add);
        return json;
    }

    static String heading(Session session, SessionAccess access, List<Session> children) {
        StringBuilder text = new StringBuilder((session.id() + "  " + session.title()).strip());
        text.append("\nagent: ").append(session.agent());
        access.directory().ifPresent(folder -> text.append("\ndirectory: ").append(folder));
        access.rules().forEach(rule -> text.append("\nrule: ").append(rule));
        session.parentId().ifPresent(parent -> text.append("\nparent: ").append(parent));
        children.forEach(child -> text.append("\nchild: ").append(child.id()));
        return text.toString();
    }

    static String text(StoredMessage stored) {
        String role = stored.message().role().name().toLowerCase(Locale.ROOT);
        StringBuilder text = new StringBuilder("\n[%s] %s, %s".formatted(stored.position(), role, time(stored.time())));
        stored.message().parts().forEach(part -> text.append('\n').append(part));
        return text.toString();
    }
}
