package dev.tandem.providers;

/**
 * A named factory that {@link Providers} finds with {@link java.util.ServiceLoader}, as a JDBC driver is for a
 * connection. An implementation is a public class whose public constructor takes nothing and does nothing costly.
 */
public interface Provider {
    /** The name by which hosts choose this provider, such as {@code anthropic}. Letter case is ignored. */
    String id();
}
