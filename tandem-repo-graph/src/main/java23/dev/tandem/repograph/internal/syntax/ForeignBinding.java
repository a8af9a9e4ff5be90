package dev.tandem.repograph.internal.syntax;

import io.github.treesitter.jtreesitter.internal.TreeSitter;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;

/**
 * Calls tree-sitter through jtreesitter's generated functions. Its wrapper classes would register a cleaner for each
 * node, stop every thread to free each tree, and take the text only as a {@code String}.
 */
final class ForeignBinding implements Binding {
    private static final int REGULAR_SYMBOL = 0;

    private final boolean readsDirectly = CoreLibrary.hasKnownLayout(CoreLibrary.fastest());

    /** jtreesitter looks for its library once, through the context class loader, which may not see this jar. */
    ForeignBinding() {
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        thread.setContextClassLoader(ForeignBinding.class.getClassLoader());
        try {
            TreeSitter.ts_parser_delete(TreeSitter.ts_parser_new());
        } finally {
            thread.setContextClassLoader(original);
        }
    }

    @Override
    public LoadedGrammar load(Grammar grammar) {
        MemorySegment language = language(grammar);
        return new ForeignGrammar(
                language,
                new Vocabulary(
                        TreeSitter.ts_language_symbol_count(language),
                        symbol -> TreeSitter.ts_language_symbol_name(language, (short) symbol)
                                .getString(0),
                        symbol -> TreeSitter.ts_language_symbol_type(language, (short) symbol) == REGULAR_SYMBOL,
                        TreeSitter.ts_language_field_count(language),
                        field -> TreeSitter.ts_language_field_name_for_id(language, (short) field)
                                .getString(0)),
                readsDirectly);
    }

    @SuppressWarnings("restricted")
    private static MemorySegment language(Grammar grammar) {
        MemorySegment function = grammar.load(file -> SymbolLookup.libraryLookup(file, Arena.global()))
                .findOrThrow(grammar.entryPoint());
        try {
            return (MemorySegment) Linker.nativeLinker()
                    .downcallHandle(function, FunctionDescriptor.of(ValueLayout.ADDRESS))
                    .invokeExact();
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot call " + grammar.entryPoint(), e);
        }
    }

    private record ForeignGrammar(MemorySegment language, Vocabulary vocabulary, boolean readsDirectly)
            implements LoadedGrammar {
        @Override
        public NativeParser newParser() {
            ForeignParser parser = new ForeignParser(readsDirectly);
            if (!parser.setLanguage(language)) {
                parser.close();
                throw Vocabulary.incompatible(TreeSitter.ts_language_abi_version(language));
            }
            return parser;
        }
    }
}
