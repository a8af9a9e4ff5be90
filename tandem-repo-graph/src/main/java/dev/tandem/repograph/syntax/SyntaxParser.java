package dev.tandem.repograph.syntax;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Parses files of any grammar, on one thread at a time. */
public final class SyntaxParser implements AutoCloseable {
    private final Map<String, Binding.NativeParser> parsers = new HashMap<>();

    /** The binding that this JVM uses: {@code jtreesitter} or {@code jni}. */
    public static String binding() {
        return Bindings.current() instanceof JniBinding ? "jni" : "jtreesitter";
    }

    /**
     * The tree, or nothing if parsing took more processor time than the limit.
     *
     * @throws IllegalStateException if a native library cannot be loaded
     */
    public Optional<SyntaxTree> parse(Grammar grammar, byte[] utf8, Duration limit) {
        return parse(grammar, utf8, utf8, limit);
    }

    /** Parses a text that was rewritten byte for byte from the original, whose lines the tree keeps. */
    public Optional<SyntaxTree> parse(Grammar grammar, byte[] utf8, byte[] original, Duration limit) {
        Binding.LoadedGrammar loaded = Bindings.load(grammar);
        Binding.NativeParser parser = parsers.computeIfAbsent(grammar.name(), name -> loaded.newParser());
        TreeCopier copier = new TreeCopier(loaded.vocabulary(), utf8);
        return parser.parse(utf8, new Deadline(limit), copier) ? Optional.of(copier.tree(original)) : Optional.empty();
    }

    @Override
    public void close() {
        parsers.values().forEach(Binding.NativeParser::close);
        parsers.clear();
    }
}
