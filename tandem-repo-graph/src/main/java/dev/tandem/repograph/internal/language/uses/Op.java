package dev.tandem.repograph.internal.language.uses;

/** The forms of an expression, reduced to what tells where a name leads. Their order is part of the stored format. */
public enum Op {
    /** Anything that is not understood. */
    UNKNOWN,
    /** A name, looked up from a scope. */
    NAME,
    /** A name that can only mean a type or a namespace. */
    TYPE_NAME,
    /** The named member of the operand. */
    MEMBER,
    /** The result of calling the first operand with the others. */
    CALL,
    /** A new instance of the first operand, made from the others. */
    NEW,
    /** The instance whose method holds the scope. */
    SELF,
    /** That instance, seen as its supertypes. */
    SUPER,
    /** The module that an import of this name leads to. */
    MODULE,
    /** The namespace of this dotted name; the global one if the name is empty. */
    NAMESPACE,
    /** Some value of the type that the operand names. */
    INSTANCE,
    /** The first operand, with the others as its type arguments. */
    GENERIC,
    /** The type of arrays or lists of the operand. */
    ARRAY,
    /** What indexing the operand, or looping over it, gives. */
    ELEMENT,
    /** A literal or other value whose type, named here, is the language's own. */
    BUILTIN,
    /** A function or type that has a scope but no name. */
    ANONYMOUS,
    /** One of the operands. */
    EITHER,
    /** A form that only its own language's resolver knows, told apart by name. */
    SPECIAL;

    /** Whether a term of this form remembers the scope that it stands in. */
    boolean hasScope() {
        return this == NAME || this == TYPE_NAME || this == SELF || this == SUPER || this == ANONYMOUS;
    }

    boolean hasName() {
        return switch (this) {
            case NAME, TYPE_NAME, MEMBER, MODULE, NAMESPACE, BUILTIN, SPECIAL -> true;
            default -> false;
        };
    }
}
