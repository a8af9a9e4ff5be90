package dev.tandem.repograph.spi;

import java.util.List;
import java.util.Optional;

/** A node of a tree-sitter tree. Comments are left out. Tandem implements this, and may add methods. */
public interface SyntaxNode {
    /** The grammar's name for it, such as {@code function_declaration}; {@code ERROR} around broken syntax. */
    String type();

    String text();

    /** Its first line, from 1. */
    int line();

    /** The first child in the grammar's field of this name. */
    Optional<SyntaxNode> field(String name);

    /** Its children, without keywords and punctuation. Trees are cut at a depth that is safe to walk by recursion. */
    List<SyntaxNode> children();

    /** Whether a child has this type, which may be a keyword or punctuation. */
    boolean has(String type);
}
