package dev.tandem.repograph;

import java.util.List;

/** A file to read for a task, and why. */
public interface RankedFile {
    /** One part of a score. */
    interface Evidence {
        String description();

        /** What it adds to the score; negative if it counts against the file. */
        double points();
    }

    String path();

    /** Where to start reading. */
    int line();

    /** The strongest evidence, in one line. */
    String reason();

    /** How likely it is that the work changes this file, from 0 to 1. */
    double probability();

    /** Comparable within one bundle only. */
    double score();

    /** Strongest first. The points add up to the score. */
    List<Evidence> evidence();
}
