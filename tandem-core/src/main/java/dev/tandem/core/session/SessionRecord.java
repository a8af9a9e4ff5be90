package dev.tandem.core.session;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.message.internal.MessageJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of a session's log, after its {@link Header}. The components and their order are the stored format. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "message", value = SessionRecord.NewMessage.class),
    @JsonSubTypes.Type(name = "title", value = SessionRecord.NewTitle.class),
    @JsonSubTypes.Type(name = "agent", value = SessionRecord.NewAgent.class),
    @JsonSubTypes.Type(name = "access", value = SessionRecord.NewAccess.class),
    @JsonSubTypes.Type(name = "cut", value = SessionRecord.NewCut.class),
    @JsonSubTypes.Type(name = "entry", value = SessionRecord.NewEntry.class)
})
sealed interface SessionRecord {
    /** Version 1 has no {@code access}. */
    record Header(
            String format,
            int version,
            String id,
            String created,
            String agent,
            String title,
            @JsonSetter(nulls = Nulls.SET) @Nullable String parentId,

            @JsonSetter(nulls = Nulls.SET) @JsonInclude(JsonInclude.Include.NON_NULL)
            SessionAccess.@Nullable Stored access) {}

    record NewMessage(long position, String time, String role, List<MessageJson.PartJson> parts)
            implements SessionRecord {
        static NewMessage of(long position, StoredMessage stored) {
            MessageJson json = MessageJson.of(stored.message());
            return new NewMessage(position, stored.time().toString(), json.role(), json.parts());
        }

        StoredMessage toStored() {
            return StoredMessage.of(position, StoredJson.time(time), new MessageJson(role, parts).toMessage());
        }
    }

    record NewTitle(String title) implements SessionRecord {}

    record NewAgent(String agent) implements SessionRecord {}

    record NewAccess(SessionAccess.Stored access) implements SessionRecord {}

    record NewCut(long request, long position) implements SessionRecord {}

    record NewEntry(SessionEntry.Kind kind, String id, boolean open, ObjectNode value) implements SessionRecord {
        static NewEntry of(SessionEntry entry) {
            return new NewEntry(entry.kind(), entry.id(), entry.isOpen(), (ObjectNode) StoredJson.read(entry.json()));
        }

        SessionEntry toEntry() {
            return SessionEntry.of(kind, id, open, StoredJson.write(value));
        }
    }
}
