package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.internal.language.jvm.Meaning.Value;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.List;

/** One language's rules for what a name means. */
interface Lookup {
    Meaning name(Scope scope, String name);

    Meaning member(Meaning receiver, String name, Scope scope);

    /** The groups of methods that an unqualified call may mean. The first in which one applies is the answer. */
    List<Callees> callees(Scope scope, String name);

    List<Callees> callees(Meaning receiver, String name, Scope scope);

    /** The instance that a plain {@code this} means, or one that is qualified by this label. */
    Value self(Scope scope, String label);
}
