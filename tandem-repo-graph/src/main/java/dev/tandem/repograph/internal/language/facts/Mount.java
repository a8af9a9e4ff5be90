package dev.tandem.repograph.internal.language.facts;

/**
 * A prefix for the paths of a router's routes.
 *
 * @param parent the router that it is mounted on, whose prefixes come first; empty if none
 * @param target the router's name as the line writes it
 */
public record Mount(Kind kind, String parent, String prefix, String target, int line, int endLine) {
    /** What {@link Sources#filesListedUnder} takes, to give the files that have mounts. */
    public static final String INDEX_KEY = "a mount";

    /** The order is part of the stored format. */
    public enum Kind {
        /** The prefix that the router is declared with. */
        OWN,
        /** A prefix before the router's own. */
        BEFORE,
        /** A prefix in place of the router's own. */
        INSTEAD,
        /** A prefix before all the routes of the module that the target names. */
        MODULE,
        /** The target is a class, and this prefix takes the place of its supertypes' own. */
        INHERITED
    }
}
