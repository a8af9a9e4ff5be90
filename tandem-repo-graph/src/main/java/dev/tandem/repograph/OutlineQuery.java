package dev.tandem.repograph;

/** A file to outline, or a folder to map. The limit is 500 entries unless set. */
public final class OutlineQuery extends Query<OutlineQuery> {
    final String path;

    private OutlineQuery(String path) {
        super(500);
        this.path = path;
    }

    /** {@code "."} is the whole repository. A file may be given by the end of its path. */
    public static OutlineQuery of(String path) {
        return new OutlineQuery(notBlank("path", path));
    }

    @Override
    OutlineQuery copy() {
        return new OutlineQuery(path);
    }
}
