package dev.tandem.engine.serve.event;

import dev.tandem.engine.serve.http.Json;

/** The kinds of event. On the wire each is in lower case, with dots between its words. */
public enum EventType {
    SESSION_CREATED,
    SESSION_UPDATED,
    SESSION_DELETED,
    SESSION_STATUS,
    SESSION_CONTEXT,
    SESSION_USAGE,
    SESSION_RETRY,
    SESSION_WARNING,
    SESSION_ERROR,
    SESSION_SUBAGENT_STARTED,
    SESSION_RUN_STARTED,
    SESSION_RUN_CONFLICT,
    SESSION_RUN_FINISHED,
    MESSAGE_UPDATED,
    MESSAGE_PART_UPDATED,
    PERMISSION_ASKED,
    PERMISSION_REPLIED;

    public String wireName() {
        return Json.lowerCase(this).replace('_', '.');
    }
}
