package dev.tandem.repograph.internal.language;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Language;
import dev.tandem.repograph.internal.language.data.DataFormats;
import dev.tandem.repograph.internal.language.facts.ByteRange;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.framework.FrameworkReader;
import dev.tandem.repograph.internal.language.framework.FrameworkRules;
import dev.tandem.repograph.internal.language.groovy.GroovyTokens;
import dev.tandem.repograph.internal.language.kotlin.AnnotatedDeclarations;
import dev.tandem.repograph.internal.language.provided.ProvidedLanguage;
import dev.tandem.repograph.internal.language.repair.SyntaxRepair;
import dev.tandem.repograph.internal.language.sql.MapperXml;
import dev.tandem.repograph.internal.language.sql.SqlScript;
import dev.tandem.repograph.internal.syntax.Grammar;
import dev.tandem.repograph.internal.syntax.Parser;
import dev.tandem.repograph.internal.syntax.SyntaxTree;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import dev.tandem.repograph.internal.syntax.guard.Guards;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Turns files into facts, on one thread at a time. It holds native memory until it is closed. */
public final class FactReader implements AutoCloseable {
    /** Ordinary code parses at several megabytes a second, so only a stuck grammar reaches this time limit. */
    private static final int BASE_SECONDS = 5;

    private static final int BYTES_PER_EXTRA_SECOND = 200_000;

    private final Map<String, Language> languages;
    private final FrameworkRules rules;
    private final Parser parser;

    FactReader(Map<String, Language> languages, FrameworkRules rules, Parser parser) {
        this.rules = rules;
        this.parser = parser;
        this.languages = languages;
    }

    /**
     * The facts of a file whose text is UTF-8 with LF line ends.
     *
     * @throws UnparsableException if a guard or a limit refuses the file
     * @throws IllegalStateException if a native library cannot be loaded, so that no file of the language can be read
     */
    public FileFacts read(String languageId, byte[] utf8) {
        Language language = languages.get(languageId);
        if (language == null) {
            return readData(languageId, utf8);
        }
        Language.Embedded code = language.embedded(utf8).orElse(new Language.Embedded(language, utf8));
        return extract(code.language(), parse(code.language(), code.utf8(), utf8), secrets(languageId, utf8));
    }

    private FileFacts readData(String format, byte[] utf8) {
        FileFacts facts = DataFormats.read(format, utf8);
        Supplier<String> text = () -> DataFormats.blanked(utf8, facts.secrets());
        return switch (format) {
            case DataFormats.SQL -> SqlScript.read(text.get(), facts);
            case DataFormats.XML -> MapperXml.read(text.get(), facts);
            case DataFormats.TEMPLATE -> facts.with(List.of(), FrameworkReader.ofTemplate(text.get(), rules));
            default -> facts;
        };
    }

    private SyntaxTree parse(Language language, byte[] code, byte[] utf8) {
        if (language == BundledLanguage.GROOVY) {
            return GroovyTokens.of(code);
        }
        byte[] text = guarded(language.grammar(), language.prepare(code));
        Duration limit = timeLimit(text);
        SyntaxTree tree = parser.parse(language.grammar(), text, utf8, limit);
        // SyntaxRepair needs to know the grammar's brackets.
        if (language instanceof BundledLanguage) {
            boolean closesWithEnd = language == BundledLanguage.RUBY;
            tree = SyntaxRepair.best(
                    tree, text, closesWithEnd, repaired -> parseAgain(language.grammar(), repaired, limit));
        }
        if (language == BundledLanguage.KOTLIN) {
            tree = AnnotatedDeclarations.reread(tree, longer -> parseAgain(language.grammar(), longer, limit));
        }
        return tree;
    }

    private FileFacts extract(Language language, SyntaxTree tree, List<ByteRange> secrets) {
        FactsBuilder facts = new FactsBuilder(secrets);
        try {
            language.extract(tree.root(), facts);
            FileFacts code = facts.build();
            return code.with(
                    code.definitions(),
                    FrameworkReader.ofCode(language.id(), tree.root(), code, facts.offsets(), rules));
        } catch (StackOverflowError e) {
            throw new UnparsableException("nested too deeply for this thread's stack");
        } catch (ProvidedLanguage.ProviderFailure e) {
            System.getLogger(FactReader.class.getName()).log(System.Logger.Level.DEBUG, "A provider failed", e);
            throw new UnparsableException(String.valueOf(e.getMessage()));
        }
    }

    /**
     * Where the grammar cannot parse the file as it is, with no repair. None if the language has no grammar.
     *
     * @throws UnparsableException if a guard or a limit refuses the file
     */
    public List<SyntaxTree.Fault> faults(String languageId, byte[] utf8) {
        Language language = languages.get(languageId);
        if (language == null || language == BundledLanguage.GROOVY) {
            return List.of();
        }
        Language.Embedded code = language.embedded(utf8).orElse(new Language.Embedded(language, utf8));
        Grammar grammar = code.language().grammar();
        byte[] text = guarded(grammar, code.language().prepare(code.utf8()));
        return parser.parse(grammar, text, utf8, timeLimit(text)).faults();
    }

    private static Duration timeLimit(byte[] text) {
        return Duration.ofSeconds(BASE_SECONDS + text.length / BYTES_PER_EXTRA_SECOND);
    }

    /** Blanking a line can turn a string into code, so the guards look again. */
    private Optional<SyntaxTree> parseAgain(Grammar grammar, byte[] repaired, Duration limit) {
        try {
            byte[] text = guarded(grammar, repaired);
            return Optional.of(parser.parse(grammar, text, text, limit));
        } catch (UnparsableException e) {
            return Optional.empty();
        }
    }

    private static byte[] guarded(Grammar grammar, byte[] utf8) {
        Optional<String> refusal = Guards.refusal(grammar.name(), utf8);
        if (refusal.isPresent()) {
            throw new UnparsableException(refusal.get());
        }
        return Guards.rewrite(grammar.name(), utf8);
    }

    /** The ranges that must never be indexed, stored or quoted, even if {@link #read} refuses the file. */
    public List<ByteRange> secrets(String languageId, byte[] utf8) {
        Language language = languages.get(languageId);
        boolean shell = language != null && DataFormats.isShell(language.extensions());
        return DataFormats.secrets(shell ? DataFormats.SHELL : languageId, utf8);
    }

    @Override
    public void close() {
        parser.close();
    }
}
