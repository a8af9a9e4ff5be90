package dev.tandem.repograph;

import java.util.List;

/** One way from a symbol or file to another. */
public interface Chain {
    /** In order, from the start. Never empty. */
    List<Edge> edges();
}
