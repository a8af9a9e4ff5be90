package dev.tandem.benchmarks.loop;

/** Times one client in this JVM. Prints the CPU time and the wall time of a turn, in microseconds. */
public final class Turns {
    private static final int TURNS_A_SESSION = 20;

    private Turns() {}

    /** The arguments are the client, the server's URL and the number of turns, which are first run once to warm up. */
    public static void main(String[] args) throws InterruptedException {
        Client.Chat chat = Client.valueOf(args[0]).connect(args[1]);
        int turns = Integer.parseInt(args[2]);
        converse(chat, 0, turns);
        long cpu = cpuNanos();
        long wall = System.nanoTime();
        converse(chat, turns, 2 * turns);
        System.out.println((cpuNanos() - cpu) / 1000 / turns + " " + (System.nanoTime() - wall) / 1000 / turns);
        System.exit(0);
    }

    private static void converse(Client.Chat chat, int from, int to) throws InterruptedException {
        for (int turn = from; turn < to; turn++) {
            String answer = chat.turn("s" + turn / TURNS_A_SESSION, "Where is my order? This is question " + turn);
            if (!answer.equals(Server.ANSWER)) {
                throw new IllegalStateException("Turn " + turn + " went wrong: " + answer);
            }
        }
    }

    private static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }
}
