package dev.tandem.repograph.syntax;

import io.github.treesitter.jtreesitter.NativeLibraryLookup;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import org.treesitter.TSLanguage;

/** Gives jtreesitter, which ships no native code, the tree-sitter library from the JNI binding's jar. */
public final class CoreLibraryLookup implements NativeLibraryLookup {
    /** For the service loader. */
    public CoreLibraryLookup() {}

    @Override
    @SuppressWarnings("restricted")
    public SymbolLookup get(Arena arena) {
        String path = Platform.current().libraryPath("tree-sitter");
        return NativeLibraries.load(
                "tree-sitter",
                TSLanguage.class.getClassLoader().getResource(path),
                file -> SymbolLookup.libraryLookup(file, arena));
    }
}
