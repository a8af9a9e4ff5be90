package dev.tandem.core.run;

import dev.tandem.core.model.Model;
import dev.tandem.core.run.internal.recap.Recap;
import dev.tandem.core.run.internal.tools.SeenFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a {@link Tandem} learns of a session and keeps between its runs. Nothing here is stored. */
final class SessionNotes {
    /** The hash of each file as the model last saw it. */
    final Map<Path, SeenFiles.View> seenFiles = new ConcurrentHashMap<>();

    /** What answers of "always" have allowed. */
    final Set<String> grants = ConcurrentHashMap.newKeySet();

    /** What the messages before the session's cut come to. Used by one run at a time. */
    volatile Recap recap = Recap.EMPTY;

    private List<Object> learnedFor = List.of();
    private Learned learned = new Learned();

    /** What was learned of this model. It is forgotten when the model changes, or reports another window. */
    synchronized Learned learned(Model model, OptionalInt reportedWindow) {
        if (!learnedFor.equals(List.of(model, reportedWindow))) {
            learnedFor = List.of(model, reportedWindow);
            learned = new Learned();
        }
        return learned;
    }

    /** What a provider's counts and refusals have shown of a model. Used by one run at a time. */
    static final class Learned {
        /** The provider's count of the last request, over ours. Never under 1: some servers leave cached tokens out. */
        volatile double tokenRatio = 1;

        /** The window that a refusal stated. */
        volatile OptionalInt statedWindow = OptionalInt.empty();

        /** A window that worked, after a larger one overflowed. */
        volatile int workingWindow = Integer.MAX_VALUE;

        volatile int maxOutputTokens = Integer.MAX_VALUE;
        volatile boolean refusesTemperature;
        final SilentCut silentCut = new SilentCut();
    }
}
