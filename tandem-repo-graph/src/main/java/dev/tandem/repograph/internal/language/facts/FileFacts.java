package dev.tandem.repograph.internal.language.facts;

import dev.tandem.repograph.SymbolKind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What one file says. Facts depend on the file's content and language alone, never on its path or on other files.
 *
 * @param definitions in source order, each after its parent
 * @param secrets sorted ranges that must never be indexed, stored or quoted
 * @param uses what the language's resolver needs in order to bind names, in an encoding that only it reads
 */
public record FileFacts(
        List<Definition> definitions,
        List<Import> imports,
        List<ConfigKey> configKeys,
        List<Heading> headings,
        List<ByteRange> secrets,
        FrameworkFacts framework,
        ByteBuffer uses) {
    public static final FileFacts NONE = new FileFacts(
            List.of(), List.of(), List.of(), List.of(), List.of(), FrameworkFacts.NONE, ByteBuffer.allocate(0));

    /** The facts of a file of which nothing else is known. */
    public static FileFacts ofSecrets(List<ByteRange> secrets) {
        return new FileFacts(List.of(), List.of(), List.of(), List.of(), secrets, FrameworkFacts.NONE, NONE.uses);
    }

    public FileFacts with(List<Definition> newDefinitions, FrameworkFacts newFramework) {
        return new FileFacts(List.copyOf(newDefinitions), imports, configKeys, headings, secrets, newFramework, uses);
    }

    /** The keys under which the index lists the file, for those who resolve what frameworks name. */
    public List<String> indexKeys() {
        List<String> keys = new ArrayList<>();
        framework.references().forEach(reference -> keys.add(reference.kind().indexKey(reference.name())));
        definitions.stream()
                .filter(each -> each.kind() == SymbolKind.TABLE || each.kind() == SymbolKind.COLUMN)
                .forEach(each -> keys.add(Reference.Kind.TABLE.canonical(each.name())));
        if (!framework.routes().isEmpty()) {
            keys.add(Route.INDEX_KEY);
        }
        if (!framework.mounts().isEmpty()) {
            keys.add(Mount.INDEX_KEY);
        }
        return keys;
    }

    /** A view with a position of its own, so that threads do not disturb each other. */
    @Override
    public ByteBuffer uses() {
        return uses.duplicate();
    }
}
