package dev.tandem.repograph.internal.language.jvm.types;

import org.jspecify.annotations.Nullable;

/** A class of some library. It is known without its package, since an import with a wildcard does not give that. */
public final class ForeignClass extends JvmClass {
    private final String simpleName;

    /** The name may be qualified. */
    public ForeignClass(String name) {
        int start = 0;
        while (name.indexOf('.', start) >= 0 && Character.isLowerCase(name.charAt(start))) {
            start = name.indexOf('.', start) + 1;
        }
        simpleName = name.substring(start).replace('$', '.');
    }

    @Override
    public String name() {
        return "?" + simpleName;
    }

    @Override
    public boolean isForeign() {
        return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ForeignClass foreign && simpleName.equals(foreign.simpleName);
    }

    @Override
    public int hashCode() {
        return simpleName.hashCode();
    }
}
