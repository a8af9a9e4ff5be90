package dev.tandem.repograph.internal.language.facts;

import java.util.List;
import java.util.stream.Stream;

/** What a file tells a framework, beyond what its language says. */
public record FrameworkFacts(List<Reference> references, List<Route> routes, List<Mount> mounts) {
    public static final FrameworkFacts NONE = of(List.of());

    public static FrameworkFacts of(List<Reference> references) {
        return new FrameworkFacts(List.copyOf(references), List.of(), List.of());
    }

    public Stream<Reference> references(Reference.Kind kind) {
        return references.stream().filter(reference -> reference.kind() == kind);
    }
}
