package dev.tandem.testkit.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** What a server has seen. */
final class Journal {
    private final int capacity;
    private final Deque<SeenRequest> requests = new ArrayDeque<>();
    private final List<String> rejections = new ArrayList<>();
    private int hangUps;

    Journal(int capacity) {
        this.capacity = capacity;
    }

    synchronized void accepted(SeenRequest request) {
        requests.add(request);
        if (requests.size() > capacity) {
            requests.remove();
        }
    }

    synchronized void rejected(String reason) {
        rejections.add(reason);
    }

    synchronized void hungUp() {
        hangUps++;
    }

    synchronized List<SeenRequest> requests() {
        return List.copyOf(requests);
    }

    synchronized List<String> rejections() {
        return List.copyOf(rejections);
    }

    synchronized int hangUps() {
        return hangUps;
    }
}
