package dev.tandem.examples;

import dev.tandem.core.message.Message;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.session.SessionStore;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The session store alone: a conversation that outlives its process, and a fork that tries another answer. */
public final class KeepSessions {
    private KeepSessions() {}

    public static void main(String[] args) throws IOException {
        run(args.length > 0 ? Path.of(args[0]) : Files.createTempDirectory("tandem"), System.out);
    }

    static void run(Path stateFolder, PrintStream out) {
        SessionStore store = FileSessionStore.open(stateFolder);
        String id = store.create(NewSession.of("build").withTitle("Slow query")).id();
        try (SessionLease lease = store.lease(id)) {
            lease.append(Message.user("Why is the query slow?"));
            lease.append(Message.assistant("It lacks an index."));
        }

        SessionStore afterRestart = FileSessionStore.open(stateFolder);
        Session fork = afterRestart.fork(id, 1);
        afterRestart.append(fork.id(), Message.assistant("It runs once for each row."));

        out.println("Original: " + afterRestart.messages(id, 0));
        out.println("Fork: " + afterRestart.messages(fork.id(), 0));
    }
}
