package dev.tandem.benchmarks.javac;

/** A call, by its place and the name and place of what it calls. A declaration is known by its last line. */
record Call(String path, int line, String name, String targetPath, int targetEndLine) {
    /** What two answers must share to be about the same calls. */
    String site() {
        return path + ":" + line + " " + name;
    }

    String target() {
        return targetPath.substring(targetPath.lastIndexOf('/') + 1) + ":" + targetEndLine;
    }
}
