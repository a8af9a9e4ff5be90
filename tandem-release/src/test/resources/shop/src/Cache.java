/** Keeps entries until they have expired. */
public class Cache {
    private final Clock clock = new Clock();
    private int capacity;
    private long resized;

    public void resize(int entries) {
        resized = clock.now();
        capacity = entries;
    }
}
