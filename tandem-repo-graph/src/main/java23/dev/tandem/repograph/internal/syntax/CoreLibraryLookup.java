package dev.tandem.repograph.internal.syntax;

import io.github.treesitter.jtreesitter.NativeLibraryLookup;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;

/** Gives jtreesitter, which ships no native code, a bundled tree-sitter library or the host's own. */
public final class CoreLibraryLookup implements NativeLibraryLookup {
    /** For the service loader. */
    public CoreLibraryLookup() {}

    @Override
    @SuppressWarnings("restricted")
    public SymbolLookup get(Arena arena) {
        return CoreLibrary.replacement()
                .map(file -> SymbolLookup.libraryLookup(file, arena))
                .orElseGet(() -> NativeLibraries.load(
                        "tree-sitter", CoreLibrary.fastest(), file -> SymbolLookup.libraryLookup(file, arena)));
    }
}
