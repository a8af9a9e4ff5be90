/** Tells the time. */
public class Clock {
    /** In milliseconds. */
    public long now() {
        return System.currentTimeMillis();
    }
}
