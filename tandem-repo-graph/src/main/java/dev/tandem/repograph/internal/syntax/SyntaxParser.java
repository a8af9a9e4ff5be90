package dev.tandem.repograph.internal.syntax;

import dev.tandem.repograph.internal.syntax.guard.DeepStack;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Parses in this process. */
public final class SyntaxParser implements Parser {
    private final Map<String, Binding.NativeParser> parsers = new HashMap<>();

    /** The binding that this JVM uses: {@code jtreesitter} or {@code jni}. */
    public static String binding() {
        return Bindings.current() instanceof JniBinding ? "jni" : "jtreesitter";
    }

    @Override
    public SyntaxTree parse(Grammar grammar, byte[] utf8, byte[] original, Duration limit) {
        Binding.LoadedGrammar loaded = Bindings.load(grammar);
        Binding.NativeParser parser = parsers.computeIfAbsent(grammar.name(), name -> loaded.newParser());
        TreeCopier copier = new TreeCopier(loaded.vocabulary(), utf8);
        ParseMonitor monitor = new ParseMonitor(limit, parser.stack());
        if (DeepStack.call(utf8.length, () -> parser.parse(utf8, monitor::mustStop, copier))) {
            return copier.tree(original);
        }
        throw new UnparsableException(
                switch (monitor.exceeded()) {
                    case TIME -> "parsing took more than " + limit.toSeconds() + " s";
                    case AMBIGUITY -> "it has too many unresolved ambiguities at once";
                });
    }

    @Override
    public void close() {
        parsers.values().forEach(Binding.NativeParser::close);
        parsers.clear();
    }
}
