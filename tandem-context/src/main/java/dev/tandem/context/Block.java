package dev.tandem.context;

import dev.tandem.core.message.Message;
import java.util.List;

/**
 * Messages that stay or go together, as they are sent: a request from the user, or a round, which is a message from the
 * model with the results of its calls.
 */
record Block(long position, boolean isRequest, List<Message> messages, long tokens, int shortenedResults) {}
