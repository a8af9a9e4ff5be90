package dev.tandem.repograph.internal.language.jvm.facts;

/** The names of the special terms and entries that Java's and Kotlin's facts hold. They are part of the stored format. */
public final class JvmTerms {
    // Types.

    /** {@code ? extends T}; with no operand, {@code ?}. */
    public static final String EXTENDS = "?+";

    /** {@code ? super T}. */
    public static final String SUPER = "?-";

    public static final String INTERSECTION = "&";

    /** Kotlin's {@code (A, B) -> R}: the parameters, then the result. */
    public static final String FUNCTION = "->";

    /** Kotlin's {@code T.(A) -> R}: the receiver, the parameters, then the result. */
    public static final String RECEIVER_FUNCTION = ".->";

    // Values.

    /** An arithmetic operation on one or two operands, or the joining of texts. */
    public static final String ARITHMETIC = "+";

    public static final String CLASS_LITERAL = ".class";

    /** {@code T.this}, or Kotlin's {@code this@label}; the operand is a name. */
    public static final String QUALIFIED_THIS = ".this";

    public static final String QUALIFIED_SUPER = ".super";

    /** A parameter of the first operand, a lambda. The second is a builtin whose name is the position. */
    public static final String LAMBDA_PARAMETER = "#";

    /** A label of a switch: the selector, then the name. */
    public static final String CASE = "case";

    /** What a pattern takes out of a value: the value, then a builtin whose name is the position. */
    public static final String COMPONENT = "component";

    /** Kotlin's {@code a.b}: the receiver, then the name with its scope, in which extensions are looked up. */
    public static final String SELECT = ".";

    /** Kotlin's {@code name = value} among arguments: a builtin with the name, then the value. */
    public static final String NAMED_ARGUMENT = "=";

    /** Kotlin's lambda after the parentheses of a call. */
    public static final String TRAILING_LAMBDA = "{}";

    /** Kotlin's value after a test of its type: the value, then an instance of the type. */
    public static final String SMART_CAST = "is";

    /** Kotlin's operator: the call that it stands for, then its value if that is no call of the repository's. */
    public static final String OPERATOR = "operator";

    /** Kotlin's call of a name that is also a local's: the local, then the name. */
    public static final String LOCAL_OR_FUNCTION = "()";

    // Entries.

    /** On a method reference: the member, or a new instance, that it names. */
    public static final String REFERENT = "::";

    /** On a lambda: the call that takes it. Further entries of these three say where that call stands in turn. */
    public static final String ARGUMENT_OF = "<argument";

    /** On a lambda: a value of the type that is wanted where it stands. */
    public static final String ASSIGNED_TO = "<assigned";

    /** On a lambda: the lambda that returns it. */
    public static final String RETURNED_BY = "<returned";

    /** On a Kotlin extension: a value of the type that it extends. */
    public static final String RECEIVER = "<receiver";

    /** On a bean or an injected field: a builtin with the bean's name. */
    public static final String BEAN_NAME = "<bean";

    /** The builtins that are no primitive types. */
    public static final String STRING = "String";

    public static final String NULL = "null";

    private JvmTerms() {}
}
