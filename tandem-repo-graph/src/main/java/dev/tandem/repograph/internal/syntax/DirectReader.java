package dev.tandem.repograph.internal.syntax;

import org.jspecify.annotations.Nullable;

/** Makes {@link DirectCursor}s for the trees of one parser. */
final class DirectReader {
    private final NativeMemory memory;
    private @Nullable Productions productions;

    DirectReader(NativeMemory memory) {
        this.memory = memory;
    }

    Binding.Cursor cursor(long tree) {
        if (productions == null) {
            productions = new Productions(memory, DirectCursor.languageOf(memory, tree));
        }
        return new DirectCursor(memory, productions, tree);
    }
}
