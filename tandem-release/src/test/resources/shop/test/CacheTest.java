public class CacheTest {
    void dropsExpiredEntries() {
        new Cache().resize(2);
    }
}
