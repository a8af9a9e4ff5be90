package dev.tandem.repograph.internal.language.facts;

import java.nio.ByteBuffer;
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
        ByteBuffer uses) {
    public static final FileFacts NONE =
            new FileFacts(List.of(), List.of(), List.of(), List.of(), List.of(), ByteBuffer.allocate(0));

    /** A view with a position of its own, so that threads do not disturb each other. */
    @Override
    public ByteBuffer uses() {
        return uses.duplicate();
    }
}
