package dev.tandem.repograph.internal.language.javascript;

/** A bare specifier taken apart: {@code @co/money/round} is the package {@code @co/money} and {@code ./round}. */
record PackageSpecifier(String name, String subpath) {
    static final String ROOT = ".";

    static PackageSpecifier of(String specifier) {
        int slash = specifier.indexOf('/', specifier.startsWith("@") ? specifier.indexOf('/') + 1 : 0);
        if (slash < 0) {
            return new PackageSpecifier(specifier, ROOT);
        }
        String rest = specifier.substring(slash);
        return new PackageSpecifier(specifier.substring(0, slash), rest.equals("/") ? ROOT : ROOT + rest);
    }
}
