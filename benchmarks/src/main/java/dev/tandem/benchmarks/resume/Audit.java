package dev.tandem.benchmarks.resume;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.run.PendingApproval;
import dev.tandem.core.run.RunRecord;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionQuery;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.StoredMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What the store and the ledger show after the kills, against what the killed processes had acknowledged. */
record Audit(
        int acknowledged,
        long lost,
        int calls,
        long repeated,
        long inDoubt,
        long unanswered,
        int resumes,
        int unfinished) {
    static Audit of(Path folder, List<String> acknowledgements) throws IOException {
        SessionStore store = FileSessionStore.open(folder);
        List<String> found = new ArrayList<>();
        List<Message> messages = new ArrayList<>();
        int resumes = 0;
        for (Session session : store.list(SessionQuery.first(Integer.MAX_VALUE)).sessions()) {
            for (StoredMessage stored : store.read(session.id(), 0, Integer.MAX_VALUE)) {
                messages.add(stored.message());
                found.add("stored %s %d %s"
                        .formatted(
                                session.id(),
                                stored.position(),
                                stored.message().toJson()));
                found.add("sent %s %s".formatted(session.id(), stored.message().text()));
            }
            if (session.parentId().isEmpty()) {
                resumes += RunRecord.list(store, session.id()).stream()
                        .mapToInt(RunRecord::resumes)
                        .sum();
            }
        }
        List<String> ledger = Files.readAllLines(folder.resolve(Host.LEDGER));
        List<ToolResultPart> results = messages.stream()
                .flatMap(message -> message.toolResults().stream())
                .toList();
        return new Audit(
                acknowledgements.size(),
                acknowledgements.stream()
                        .filter(line -> Collections.frequency(found, line) != 1)
                        .count(),
                ledger.size(),
                ledger.size() - ledger.stream().distinct().count(),
                results.stream().filter(ToolResultPart::isError).count(),
                messages.stream()
                                .mapToLong(message -> message.toolCalls().size())
                                .sum()
                        - results.size(),
                resumes,
                store.openEntries(SessionEntry.Kind.RUN).size()
                        + PendingApproval.list(store).size());
    }

    boolean isClean() {
        return lost == 0 && repeated == 0 && unanswered == 0 && unfinished == 0;
    }

    @Override
    public String toString() {
        return """
                %d acknowledged messages: %d lost or doubled
                %d tool calls ran: %d of them twice
                %d calls were reported as in doubt, and %d have no result
                %d resumes; %d runs or questions are still open""".formatted(acknowledged, lost, calls, repeated, inDoubt, unanswered, resumes, unfinished);
    }
}
