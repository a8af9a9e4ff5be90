package dev.tandem.repograph.internal.syntax;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Parses files of any grammar, on one thread at a time. */
public final class SyntaxParser implements AutoCloseable {
    private final Map<String, Binding.NativeParser> parsers = new HashMap<>();
    private final @Nullable CrashLog crashes;
    private @Nullable ParseNote note;

    /** A parser that keeps no notes of what it is at. */
    public SyntaxParser() {
        this.crashes = null;
    }

    public SyntaxParser(CrashLog crashes) {
        this.crashes = crashes;
    }

    /** The binding that this JVM uses: {@code jtreesitter} or {@code jni}. */
    public static String binding() {
        return Bindings.current() instanceof JniBinding ? "jni" : "jtreesitter";
    }

    /**
     * The tree, or nothing if parsing took more processor time than the limit.
     *
     * @throws IllegalStateException if a native library cannot be loaded
     * @throws FatalTextException if the text has crashed an earlier process
     * @throws TangledTextException if the end of the parse could take unbounded time and memory
     */
    public Optional<SyntaxTree> parse(Grammar grammar, byte[] utf8, Duration limit) {
        return parse(grammar, utf8, utf8, limit);
    }

    /** Parses a text that was rewritten byte for byte from the original, whose lines the tree keeps. */
    public Optional<SyntaxTree> parse(Grammar grammar, byte[] utf8, byte[] original, Duration limit) {
        Binding.LoadedGrammar loaded = Bindings.load(grammar);
        Binding.NativeParser parser = parsers.computeIfAbsent(grammar.name(), name -> loaded.newParser());
        TreeCopier copier = new TreeCopier(loaded.vocabulary(), utf8);
        boolean parsed = noted(grammar, utf8, limit, () -> parser.parse(utf8, new Deadline(limit), copier));
        return parsed ? Optional.of(copier.tree(original)) : Optional.empty();
    }

    private boolean noted(Grammar grammar, byte[] utf8, Duration limit, BooleanSupplier parse) {
        if (crashes == null) {
            return parse.getAsBoolean();
        }
        ParseNote own = note == null ? crashes.newNote() : note;
        note = own;
        long mark = crashes.admit(grammar, utf8, limit);
        own.write(mark);
        try {
            return parse.getAsBoolean();
        } finally {
            own.write(ParseNote.IDLE);
            crashes.acquit(mark);
        }
    }

    @Override
    public void close() {
        parsers.values().forEach(Binding.NativeParser::close);
        parsers.clear();
        if (note != null) {
            note.close();
            note = null;
        }
    }
}
