package dev.tandem.repograph.internal.scan;

/** What a file is for, as far as its path tells. */
public enum FileRole {
    SOURCE,
    /** Code that is named as a test. */
    TEST,
    /** Anything else in a folder of tests: helpers, fixtures, expected output. */
    TEST_SUPPORT,
    /** Examples, demos and benchmarks. */
    EXAMPLE,
    DOC,
    CONFIG,
    VENDORED,
    GENERATED,
    /** Text in no language that is parsed: templates, styles, scripts, data. */
    OTHER;

    public static FileRole of(String path, boolean isCode) {
        int slash = path.lastIndexOf('/');
        return new FolderRoles(path.substring(0, slash + 1)).roleOf(path.substring(slash + 1), isCode);
    }

    public boolean isTesting() {
        return this == TEST || this == TEST_SUPPORT;
    }
}
