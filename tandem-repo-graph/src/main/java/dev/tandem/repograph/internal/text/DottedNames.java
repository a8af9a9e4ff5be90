package dev.tandem.repograph.internal.text;

/** The spelling of simple and dotted names. */
public final class DottedNames {
    private DottedNames() {}

    public static String lastPart(String dottedName) {
        return dottedName.substring(dottedName.lastIndexOf('.') + 1);
    }

    public static String withoutLastPart(String dottedName) {
        return dottedName.substring(0, Math.max(0, dottedName.lastIndexOf('.')));
    }

    /** Either may be empty. */
    public static String join(String outer, String inner) {
        return outer.isEmpty() || inner.isEmpty() ? outer + inner : outer + "." + inner;
    }

    /** Whether it may be a class's, by custom. A script without letter case passes. */
    public static boolean isCapitalized(String name) {
        return !name.isEmpty() && !Character.isLowerCase(name.codePointAt(0));
    }

    public static String capitalized(String name) {
        return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }
}
