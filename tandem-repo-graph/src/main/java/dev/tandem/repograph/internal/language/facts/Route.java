package dev.tandem.repograph.internal.language.facts;

/**
 * An HTTP route as one file declares it.
 *
 * @param path without the prefixes that {@link Mount}s add
 * @param router the name of the variable, class or function that it is registered on; empty if none
 * @param handler the name of its handler; empty if that is a lambda
 * @param annotated the index of the definition that an annotation declares it on. For a route that a call registers, {@link
 *     Definition#TOP_LEVEL}
 */
public record Route(
        String method,
        String path,
        String router,
        String handler,
        int annotated,
        int line,
        int startLine,
        int endLine) {
    /** The method of a route that takes every method. */
    public static final String ANY = "ANY";

    /** What {@link Sources#filesListedUnder} takes, to give the files that have routes. */
    public static final String INDEX_KEY = "a route";
}
