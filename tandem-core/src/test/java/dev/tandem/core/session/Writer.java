package dev.tandem.core.session;

import dev.tandem.core.message.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Another JVM that writes to session {@code s}, and prints a line for each thing that it has done. */
final class Writer {
    enum Job {
        /** Appends under a lease until it is killed or an append fails. */
        RUN,
        /** Appends 100 messages without a lease, once it is told to start. */
        SHARE,
        /** Tries for the lease. */
        TRY
    }

    private Writer() {}

    /** Of up to 100 kB, so that a kill can fall inside a write. */
    static Message message(long position) {
        return Message.user(position + " " + "é😀".repeat((int) (position * position * 31 % 16_000)));
    }

    static Process start(Path state, Job job, String... wrapper) throws IOException {
        List<String> command = new ArrayList<>(List.of(wrapper));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(Writer.class.getName(), state.toString(), job.name()));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    public static void main(String[] args) throws IOException {
        SessionStore store = FileSessionStore.open(Path.of(args[0]));
        try {
            switch (Job.valueOf(args[1])) {
                case RUN -> run(store);
                case SHARE -> share(store);
                case TRY -> {
                    store.lease("s").close();
                    System.out.println("free");
                }
            }
        } catch (SessionStoreException e) {
            System.out.println(e.getMessage());
        }
    }

    private static void run(SessionStore store) {
        try (SessionLease lease = store.lease("s")) {
            long first = store.get("s").messageCount();
            for (long next = first; next < first + 5000; next++) {
                System.out.println(lease.append(message(next)));
            }
        }
    }

    private static void share(SessionStore store) throws IOException {
        System.out.println(store.get("s").id());
        System.in.read();
        for (int i = 0; i < 100; i++) {
            System.out.println(
                    store.append("s", Message.user(ProcessHandle.current().pid() + " " + i)));
        }
    }
}
