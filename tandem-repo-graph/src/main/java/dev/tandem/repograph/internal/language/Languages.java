package dev.tandem.repograph.internal.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.language.base.Language;
import dev.tandem.repograph.internal.language.data.DataFormats;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.framework.FrameworkRules;
import dev.tandem.repograph.internal.language.framework.link.FrameworkLinker;
import dev.tandem.repograph.internal.language.provided.ProvidedLanguage;
import dev.tandem.repograph.internal.syntax.ParserFactory;
import dev.tandem.repograph.spi.LanguageProvider;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.zip.CRC32;

/** Every language and format that a repository's files may be in. Immutable; loading it opens no native library. */
public final class Languages {
    /** The id of every file that is in no known language or format. */
    public static final String TEXT = "text";

    /** Raise it when the encoding of facts changes, or what is read from data formats. */
    private static final int FORMAT = 4;

    private final Map<String, Language> byId = new LinkedHashMap<>();
    private final Map<String, String> idsByExtension = new HashMap<>();
    private final Map<String, String> idsByFileName = new HashMap<>();

    private final ParserFactory parsers;
    private final FrameworkRules rules;

    private Languages(ClassLoader loader, ParserFactory parsers) {
        this.parsers = parsers;
        List.of(BundledLanguage.values()).forEach(this::add);
        ServiceLoader.load(LanguageProvider.class, loader).stream()
                .map(provider -> new ProvidedLanguage(provider.get()))
                .sorted(Comparator.comparing(Language::id))
                .forEach(this::addProvided);
        rules = new FrameworkRules(loader, id -> isCode(id) || id.equals(DataFormats.TEMPLATE));
    }

    private void add(Language language) {
        byId.put(language.id(), language);
        language.extensions().forEach(extension -> idsByExtension.put(extension, language.id()));
        language.fileNames().forEach(name -> idsByFileName.put(name, language.id()));
    }

    private void addProvided(Language language) {
        String id = language.id();
        if (isCode(id) || id.equals(TEXT) || id.equals(DataFormats.TEMPLATE) || !DataFormats.isClaimable(id)) {
            throw new IllegalStateException(language + " has the id \"" + id + "\", which is taken");
        }
        for (String extension : language.extensions()) {
            String other = idFor("file." + extension);
            if (isCode(other) || !DataFormats.isClaimable(other)) {
                throw new IllegalStateException(language + " claims ." + extension + " files, which are " + other);
            }
        }
        add(language);
    }

    /**
     * The built-in languages, and those that the loader's jars provide.
     *
     * @throws IllegalStateException if a provider cannot work or claims what another language has, or a framework rule is wrong
     */
    public static Languages load(ClassLoader loader) {
        return load(loader, ParserFactory.IN_PROCESS);
    }

    /** Like {@link #load(ClassLoader)}, for files that are parsed by these parsers. */
    public static Languages load(ClassLoader loader, ParserFactory parsers) {
        return new Languages(loader, parsers);
    }

    /** The id of the language or format of the file at this path, whatever the letter case of its name. */
    public String idFor(String path) {
        // A file such as .env.local.php holds secrets, whatever its extension says.
        Optional<String> format = DataFormats.idFor(path);
        if (format.isPresent()) {
            return format.get();
        }
        String name = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        String id = idsByFileName.get(name);
        int dot = name.lastIndexOf('.');
        if (id == null && dot >= 0) {
            id = idsByExtension.get(name.substring(dot + 1));
        }
        return id != null ? id : DataFormats.idForUnclaimed(name);
    }

    /** Whether the id is that of a programming language. */
    public boolean isCode(String id) {
        return byId.containsKey(id);
    }

    /** The programming language of this id. */
    public Optional<Language> language(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** A short text that changes whenever the facts of some file could. */
    public String fingerprint() {
        StringBuilder all = new StringBuilder(parsers.fingerprint()).append(rules.fingerprint());
        for (Language language : byId.values()) {
            all.append(List.of(language.id(), language.revision(), language.extensions(), language.fileNames()));
        }
        CRC32 checksum = new CRC32();
        checksum.update(all.toString().getBytes(UTF_8));
        return FORMAT + "-" + Long.toHexString(checksum.getValue());
    }

    public FactReader newReader() {
        return new FactReader(byId, rules, parsers.newParser());
    }

    public Linker linker(Sources sources) {
        return new Linker(sources, byId);
    }

    public FrameworkLinker frameworkLinker(Sources sources, Linker linker) {
        return new FrameworkLinker(sources, linker, rules);
    }
}
