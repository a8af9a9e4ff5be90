package dev.tandem.repograph.internal.language.facts;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.store.CorruptIndexException;
import dev.tandem.repograph.internal.store.Input;
import dev.tandem.repograph.internal.store.Output;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Facts as bytes: a table of texts, each list after its count, and then the uses as they are. The format's version is
 * part of the languages' fingerprint.
 */
@SuppressWarnings("EnumOrdinal") // Stored facts are dropped whenever their format changes.
public final class FactsCodec {
    private static final SymbolKind[] KINDS = SymbolKind.values();
    private static final Reference.Kind[] REFERENCES = Reference.Kind.values();
    private static final Mount.Kind[] MOUNTS = Mount.Kind.values();

    private FactsCodec() {}

    public static byte[] encode(FileFacts facts) {
        StringTable strings = new StringTable();
        Output body = new Output().varint(facts.definitions().size());
        int lastLine = 0;
        for (Definition definition : facts.definitions()) {
            body.varint(strings.id(definition.name()))
                    .varint(definition.kind().ordinal())
                    .varint(definition.parent() + 1)
                    .varint(strings.id(definition.owner()))
                    .signed(definition.line() - lastLine)
                    .varint(definition.line() - definition.startLine())
                    .varint(definition.endLine() - definition.line());
            writeSignature(definition, body, strings);
            lastLine = definition.line();
        }
        body.varint(facts.imports().size());
        facts.imports().forEach(each -> body.varint(strings.id(each.target())).varint(each.line()));
        body.varint(facts.configKeys().size());
        facts.configKeys().forEach(each -> body.varint(strings.id(each.key())).varint(each.line()));
        body.varint(facts.headings().size());
        facts.headings()
                .forEach(each -> body.varint(strings.id(each.title()))
                        .varint(each.level())
                        .varint(each.line()));
        body.varint(facts.secrets().size());
        facts.secrets().forEach(each -> body.varint(each.start()).varint(each.end() - each.start()));

        writeFramework(facts.framework(), body, strings);
        Output out = new Output();
        strings.writeTo(out);
        return out.raw(body).block(facts.uses()).toArray();
    }

    private static void writeFramework(FrameworkFacts facts, Output body, StringTable strings) {
        body.varint(facts.references().size());
        for (Reference each : facts.references()) {
            body.varint(each.kind().ordinal())
                    .varint(strings.id(each.name()))
                    .varint(each.holder() + 1)
                    .varint(each.line())
                    .varint(each.tables().size());
            each.tables().forEach(table -> body.varint(strings.id(table)));
        }
        body.varint(facts.routes().size());
        for (Route each : facts.routes()) {
            Stream.of(each.method(), each.path(), each.router(), each.handler())
                    .forEach(text -> body.varint(strings.id(text)));
            body.varint(each.annotated() + 1)
                    .varint(each.line())
                    .varint(each.startLine())
                    .varint(each.endLine());
        }
        body.varint(facts.mounts().size());
        for (Mount each : facts.mounts()) {
            body.varint(each.kind().ordinal());
            Stream.of(each.parent(), each.prefix(), each.target()).forEach(text -> body.varint(strings.id(text)));
            body.varint(each.line()).varint(each.endLine());
        }
    }

    private static FrameworkFacts framework(Input in, String[] strings, int definitions) {
        Supplier<String> text = () -> in.oneOf(strings);
        return new FrameworkFacts(
                list(
                        in,
                        () -> new Reference(
                                in.oneOf(REFERENCES),
                                text.get(),
                                in.index(definitions + 1) - 1,
                                in.varint(),
                                list(in, text))),
                list(
                        in,
                        () -> new Route(
                                text.get(),
                                text.get(),
                                text.get(),
                                text.get(),
                                in.index(definitions + 1) - 1,
                                in.varint(),
                                in.varint(),
                                in.varint())),
                list(
                        in,
                        () -> new Mount(
                                in.oneOf(MOUNTS), text.get(), text.get(), text.get(), in.varint(), in.varint())));
    }

    /** What stands before and after the name repeats within a file, so the two are stored apart; 0 means no name. */
    private static void writeSignature(Definition definition, Output body, StringTable strings) {
        String signature = definition.signature();
        int at = signature.indexOf(definition.name());
        if (at < 0) {
            body.varint(0).varint(strings.id(signature));
        } else {
            body.varint(strings.id(signature.substring(0, at)) + 1)
                    .varint(strings.id(
                            signature.substring(at + definition.name().length())));
        }
    }

    /**
     * Reads from the buffer's position, which does not move. The facts keep a view of the buffer for their uses.
     *
     * @throws CorruptIndexException if the bytes are not facts
     */
    public static FileFacts decode(ByteBuffer bytes) {
        Input in = new Input(bytes);
        String[] strings = list(in, in::string).toArray(String[]::new);
        List<Definition> definitions = definitions(in, strings);
        return new FileFacts(
                definitions,
                list(in, () -> new Import(in.oneOf(strings), in.varint())),
                list(in, () -> new ConfigKey(in.oneOf(strings), in.varint())),
                list(in, () -> new Heading(in.oneOf(strings), in.varint(), in.varint())),
                list(in, () -> {
                    int start = in.index(Integer.MAX_VALUE);
                    return new ByteRange(start, start + in.index(Integer.MAX_VALUE - start));
                }),
                framework(in, strings, definitions.size()),
                in.block());
    }

    private static List<Definition> definitions(Input in, String[] strings) {
        Definition[] definitions = new Definition[in.count()];
        int line = 0;
        for (int i = 0; i < definitions.length; i++) {
            String name = in.oneOf(strings);
            SymbolKind kind = in.oneOf(KINDS);
            int parent = in.index(i + 1) - 1;
            String owner = in.oneOf(strings);
            line += in.signed();
            int startLine = line - in.index(line);
            int endLine = line + in.index(Integer.MAX_VALUE - line);
            int before = in.index(strings.length + 1);
            String after = in.oneOf(strings);
            String signature = before == 0 ? after : strings[before - 1] + name + after;
            definitions[i] = new Definition(name, kind, parent, owner, signature, line, startLine, endLine);
        }
        return List.of(definitions);
    }

    private static <T> List<T> list(Input in, Supplier<T> item) {
        int count = in.count();
        List<T> items = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            items.add(item.get());
        }
        return count == 0 ? List.of() : Collections.unmodifiableList(items);
    }
}
