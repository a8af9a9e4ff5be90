package dev.tandem.context;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.window.Cut;
import java.util.List;

/** The stretch of a conversation that a window was given, addressed by position. */
record HistorySlice(List<Message> messages, long first) {
    long end() {
        return first + messages.size();
    }

    Message at(long position) {
        return messages.get((int) (position - first));
    }

    boolean isRequest(long position) {
        return position >= first && position < end() && at(position).role() == Role.USER;
    }

    /** The message at a position, with the tool results that follow it. */
    List<Message> roundAt(long position) {
        int start = (int) (position - first);
        int stop = start + 1;
        while (stop < messages.size() && messages.get(stop).role() == Role.TOOL) {
            stop++;
        }
        return messages.subList(start, stop);
    }

    /**
     * The cut to start from. It is the given one, unless that would lose the live request, or open the conversation on
     * something other than a request.
     */
    Cut resume(Cut cut) {
        if (cut.position() > end()) {
            throw new IllegalArgumentException(
                    "The cut (%s) lies past the history, which ends at %s".formatted(cut, end()));
        }
        long position = Math.max(cut.position(), first);
        if (cut.request() < cut.position() && isRequest(cut.request())) {
            return cut;
        }
        for (long next = position; next < end(); next++) {
            if (isRequest(next)) {
                return Cut.at(position == 0 ? next : position);
            }
        }
        for (long earlier = position - 1; earlier >= first; earlier--) {
            if (isRequest(earlier)) {
                return Cut.of(earlier, position);
            }
        }
        throw new IllegalArgumentException("The history has no message from the user, so there is nothing to answer");
    }
}
