package dev.tandem.context;

import dev.tandem.core.message.Message;
import java.util.List;

/** The message that follows the omission marker and says what was cut, if any version of it fits. */
record RecapMessage(List<Message> messages, int tokens) {
    static final RecapMessage NONE = new RecapMessage(List.of(), 0);

    /** Takes the first version that is within the budget. */
    static RecapMessage of(List<String> versions, long budget, TokenWeigher weigher) {
        for (String version : versions) {
            String text = Texts.wellFormed(version);
            int tokens = TokenWeigher.MESSAGE_FRAME + weigher.text(text);
            if (tokens <= budget && !Texts.isBlank(text)) {
                return new RecapMessage(List.of(Message.user(text)), tokens);
            }
        }
        return NONE;
    }
}
