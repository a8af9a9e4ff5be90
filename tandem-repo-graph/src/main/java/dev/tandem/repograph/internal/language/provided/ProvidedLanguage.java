package dev.tandem.repograph.internal.language.provided;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Language;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.syntax.Grammar;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.spi.LanguageProvider;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A host's language. It checks the provider's side of the contract, and names the provider where that is broken. */
public final class ProvidedLanguage implements Language {
    private static final Pattern WORD = Pattern.compile("[a-z0-9_+-]{1,64}");

    private final LanguageProvider provider;
    private final String id;
    private final List<String> extensions;
    private final Grammar grammar;

    /** Throws {@link IllegalStateException} if the provider cannot work. */
    public ProvidedLanguage(LanguageProvider provider) {
        this.provider = provider;
        id = checked("id", provider.id());
        extensions = provider.extensions().stream()
                .map(extension -> checked("extension", extension.toLowerCase(Locale.ROOT)))
                .toList();
        grammar = Grammar.in(provider.getClass().getClassLoader(), checked("grammar", provider.grammar()));
        if (!grammar.isAvailable()) {
            throw new IllegalStateException(
                    this + " needs the grammar " + grammar.name() + ", but no jar has " + grammar.libraryPath());
        }
    }

    private String checked(String what, String value) {
        if (value == null || !WORD.matcher(value).matches()) {
            throw new IllegalStateException(
                    "%s has the %s \"%s\"; expected lower-case letters, digits, - or _".formatted(this, what, value));
        }
        return value;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public List<String> extensions() {
        return extensions;
    }

    @Override
    public Grammar grammar() {
        return grammar;
    }

    @Override
    public int revision() {
        return provider.revision();
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        try {
            provider.read(new ProvidedOutline.View(root), new ProvidedOutline(facts));
        } catch (RuntimeException e) {
            throw new ProviderFailure(this + " failed: " + e.getClass().getName(), e);
        }
    }

    @Override
    public Resolver resolver(Project project) {
        return new ProvidedResolver(project, provider);
    }

    @Override
    public String toString() {
        return "The language provider " + provider.getClass().getName();
    }

    /** A provider threw. The message leaves out its own, which may quote the file. */
    public static final class ProviderFailure extends RuntimeException {
        ProviderFailure(String message, Throwable cause) {
            super(message, cause);
        }
    }
}
