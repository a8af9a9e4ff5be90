package dev.tandem.repograph.internal.language.jvm;

/** The spelling of simple and dotted names. */
final class DottedNames {
    private DottedNames() {}

    static String lastPart(String dottedName) {
        return dottedName.substring(dottedName.lastIndexOf('.') + 1);
    }

    static String withoutLastPart(String dottedName) {
        return dottedName.substring(0, Math.max(0, dottedName.lastIndexOf('.')));
    }

    /** Whether it may be a class's, by custom. A script without letter case passes. */
    static boolean isCapitalized(String name) {
        return !name.isEmpty() && !Character.isLowerCase(name.codePointAt(0));
    }

    static String capitalized(String name) {
        return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }
}
