package dev.tandem.core.fleet;

/** Starts the fleet's threads. None keeps the host alive: agents go on without it. */
final class Threads {
    private Threads() {}

    static Thread start(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
