package dev.tandem.core.run;

import dev.tandem.core.message.Message;
import dev.tandem.core.run.internal.recap.Recap;
import dev.tandem.core.run.internal.recap.RecapText;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.StoredMessage;
import dev.tandem.core.window.Cut;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Gives a run's window the recap for each cut that it considers. The recap of the latest cut is kept between runs, so
 * the messages before it are read once in a process.
 */
final class Recaps {
    private static final int PAGE = 500;

    private final SessionNotes notes;
    private final BiFunction<Long, Long, List<Message>> between;
    private final Map<Cut, List<String>> written = new HashMap<>();

    /** {@code between} gives the run's messages from one position, which is not before the cut, up to another. */
    Recaps(SessionNotes notes, BiFunction<Long, Long, List<Message>> between) {
        this.notes = notes;
        this.between = between;
    }

    /** Reads what this process has not seen of the messages before the cut. */
    void catchUp(SessionStore store, String sessionId, Cut cut) {
        Recap recap = notes.recap.end() <= cut.position() ? notes.recap : Recap.EMPTY;
        for (long from = recap.end(); from < cut.position(); from += PAGE) {
            recap = recap.plus(store.read(sessionId, from, (int) Math.min(PAGE, cut.position() - from)).stream()
                    .map(StoredMessage::message)
                    .toList());
        }
        notes.recap = recap;
    }

    List<String> at(Cut cut) {
        return written.computeIfAbsent(cut, unused -> RecapText.versions(upTo(cut), cut.request()));
    }

    void moveTo(Cut cut) {
        notes.recap = upTo(cut);
        written.keySet().retainAll(List.of(cut));
    }

    private Recap upTo(Cut cut) {
        Recap known = notes.recap;
        return cut.position() <= known.end() ? known : known.plus(between.apply(known.end(), cut.position()));
    }
}
