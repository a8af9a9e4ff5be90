package dev.tandem.repograph.internal.syntax;

import dev.tandem.repograph.internal.syntax.guard.DeepStack;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Parses in this process.
 *
 * <p>A parse reserves the memory that ordinary code of its length needs. If it needs more while other parses hold that,
 * it waits for the most that one file may have, and starts again. So whether a file is parsed depends on its text alone.
 */
public final class SyntaxParser implements Parser {
    private static final int MAX_FILE_MIB = 256;

    /** For a text so long that this exceeds {@link #MAX_FILE_MIB}, which only a raised size limit lets through. */
    private static final long MAX_BYTES_PER_TEXT_BYTE = 128;

    private static final long USUAL_BYTES_PER_TEXT_BYTE = 64;

    private static final int LEAST_MIB = 4;

    private final Map<String, Binding.NativeParser> parsers = new HashMap<>();

    /** The binding that this JVM uses: {@code jtreesitter} or {@code jni}. */
    public static String binding() {
        return Bindings.current() instanceof JniBinding ? "jni" : "jtreesitter";
    }

    @Override
    public SyntaxTree parse(Grammar grammar, byte[] utf8, byte[] original, Duration limit) {
        Binding.LoadedGrammar loaded = Bindings.load(grammar);
        Binding.NativeParser parser = parsers.computeIfAbsent(grammar.name(), name -> loaded.newParser());
        int maxMib = mibFor(utf8, MAX_BYTES_PER_TEXT_BYTE, MAX_FILE_MIB);
        for (int mib = mibFor(utf8, USUAL_BYTES_PER_TEXT_BYTE, LEAST_MIB); ; mib = maxMib) {
            try (MemoryReservation memory = new MemoryReservation(mib, maxMib)) {
                TreeCopier copier = new TreeCopier(loaded.vocabulary(), utf8);
                ParseMonitor monitor = new ParseMonitor(limit, memory, parser.stack());
                if (DeepStack.call(utf8.length, () -> parser.parse(utf8, monitor::mustStop, copier))) {
                    return copier.tree(original);
                }
                if (monitor.exceeded() != ParseMonitor.Limit.MEMORY || memory.isAtMaximum()) {
                    throw new UnparsableException(
                            switch (monitor.exceeded()) {
                                case MEMORY -> "parsing needs more than " + maxMib + " MiB of memory";
                                case TIME -> "parsing took more than " + limit.toSeconds() + " s";
                                case AMBIGUITY -> "it has too many unresolved ambiguities at once";
                            });
                }
            }
        }
    }

    private static int mibFor(byte[] utf8, long bytesPerTextByte, int leastMib) {
        return (int) Math.max(leastMib, (utf8.length * bytesPerTextByte) >> 20);
    }

    @Override
    public void close() {
        parsers.values().forEach(Binding.NativeParser::close);
        parsers.clear();
    }
}
