package dev.tandem.repograph.language;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.language.uses.ByteReader;
import dev.tandem.repograph.language.uses.ByteWriter;
import dev.tandem.repograph.language.uses.StringTable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/**
 * Facts as bytes: a table of texts, each list after its count, and then the uses as they are. The format's version is
 * part of {@link Languages#fingerprint}.
 */
@SuppressWarnings("EnumOrdinal") // Stored facts are dropped whenever their format changes.
public final class FactsCodec {
    private static final SymbolKind[] KINDS = SymbolKind.values();

    private FactsCodec() {}

    public static byte[] encode(FileFacts facts) {
        StringTable strings = new StringTable();
        ByteWriter body = new ByteWriter().number(facts.definitions().size());
        int lastLine = 0;
        for (Definition definition : facts.definitions()) {
            body.number(strings.id(definition.name()))
                    .number(definition.kind().ordinal())
                    .number(definition.parent() + 1)
                    .number(strings.id(definition.owner()))
                    .signed(definition.line() - lastLine)
                    .number(definition.line() - definition.startLine())
                    .number(definition.endLine() - definition.line());
            writeSignature(definition, body, strings);
            lastLine = definition.line();
        }
        body.number(facts.imports().size());
        facts.imports().forEach(each -> body.number(strings.id(each.target())).number(each.line()));
        body.number(facts.configKeys().size());
        facts.configKeys().forEach(each -> body.number(strings.id(each.key())).number(each.line()));
        body.number(facts.headings().size());
        facts.headings()
                .forEach(each -> body.number(strings.id(each.title()))
                        .number(each.level())
                        .number(each.line()));
        body.number(facts.secrets().size());
        facts.secrets().forEach(each -> body.number(each.start()).number(each.end() - each.start()));

        ByteWriter out = new ByteWriter();
        strings.writeTo(out);
        return out.raw(body.view()).block(facts.uses()).toArray();
    }

    /** What stands before and after the name repeats within a file, so the two are stored apart; 0 means no name. */
    private static void writeSignature(Definition definition, ByteWriter body, StringTable strings) {
        String signature = definition.signature();
        int at = signature.indexOf(definition.name());
        if (at < 0) {
            body.number(0).number(strings.id(signature));
        } else {
            body.number(strings.id(signature.substring(0, at)) + 1)
                    .number(strings.id(
                            signature.substring(at + definition.name().length())));
        }
    }

    /**
     * Reads from the buffer's position, which does not move. The facts keep a view of the buffer for their uses.
     *
     * @throws IllegalArgumentException if the bytes are not facts
     */
    public static FileFacts decode(ByteBuffer bytes) {
        try {
            return read(new ByteReader(bytes, bytes.position()));
        } catch (IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("The stored facts are damaged", e);
        }
    }

    private static FileFacts read(ByteReader in) {
        List<String> strings = list(in, in::text);
        Supplier<String> string = () -> strings.get(in.number());
        return new FileFacts(
                definitions(in, strings),
                list(in, () -> new Import(string.get(), in.number())),
                list(in, () -> new ConfigKey(string.get(), in.number())),
                list(in, () -> new Heading(string.get(), in.number(), in.number())),
                list(in, () -> {
                    int start = in.number();
                    return new ByteRange(start, start + in.number());
                }),
                in.block());
    }

    private static List<Definition> definitions(ByteReader in, List<String> strings) {
        Definition[] definitions = new Definition[in.count()];
        int line = 0;
        for (int i = 0; i < definitions.length; i++) {
            String name = strings.get(in.number());
            SymbolKind kind = KINDS[in.number()];
            int parent = in.number() - 1;
            String owner = strings.get(in.number());
            line += in.signed();
            int startLine = line - in.number();
            int endLine = line + in.number();
            int before = in.number();
            String after = strings.get(in.number());
            String signature = before == 0 ? after : strings.get(before - 1) + name + after;
            definitions[i] = new Definition(name, kind, parent, owner, signature, line, startLine, endLine);
        }
        return List.of(definitions);
    }

    private static <T> List<T> list(ByteReader in, Supplier<T> item) {
        int count = in.count();
        List<T> items = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            items.add(item.get());
        }
        return Collections.unmodifiableList(items);
    }
}
