package dev.tandem.repograph.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.repograph.SkippedFile;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.language.Linker;
import dev.tandem.repograph.internal.language.data.DataFormats;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.framework.link.FrameworkLinker;
import dev.tandem.repograph.internal.scan.ContentKey;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.scan.FileSource;
import dev.tandem.repograph.internal.scan.ManifestItem;
import dev.tandem.repograph.internal.store.Document;
import dev.tandem.repograph.internal.store.Output;
import dev.tandem.repograph.internal.store.Segment;
import dev.tandem.repograph.internal.store.SegmentPool;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.SourceText;
import dev.tandem.repograph.internal.text.Terms;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One immutable state of a repository's files. Safe for many threads. */
public final class Snapshot implements Sources {

    private final List<ManifestItem> items;
    private final List<ManifestItem> searchable;
    private final PathIndex paths;
    private final Document[] documents;
    private final FileRole[] roles;
    private final BitSet code = new BitSet();
    private final Languages languages;
    private final Contents contents;
    private final FileSource tree;
    private final Lazy<String> fingerprint;
    private final Lazy<List<SkippedFile>> skipped = new Lazy<>(() -> Skipped.in(this));
    private final Lazy<Map<SkippedFile.Cause, List<SkippedFile>>> skippedByCause =
            new Lazy<>(() -> skipped().stream().collect(Collectors.groupingBy(SkippedFile::cause)));

    /** For each segment, the first file that has each document's content. The others follow in {@link #nextCopy}. */
    private final IdentityHashMap<Segment, int[]> firstCopy = new IdentityHashMap<>();

    private final int[] nextCopy;
    private final Linker linker;
    private final Lazy<FrameworkLinker> frameworks;

    Snapshot(
            List<ManifestItem> items,
            Function<ContentKey, SegmentPool.@Nullable Place> places,
            @Nullable Snapshot previous,
            Languages languages,
            Contents contents,
            FileSource tree) {
        this.items = items;
        this.languages = languages;
        this.contents = contents;
        this.tree = tree;
        fingerprint = new Lazy<>(() -> hash(items));
        linker = languages.linker(this);
        frameworks = new Lazy<>(() -> languages.frameworkLinker(this, linker()));
        searchable = items.stream().filter(item -> item.key() != null).toList();
        documents = new Document[searchable.size()];
        nextCopy = new int[documents.length];
        String[] sorted = new String[documents.length];
        for (int file = 0; file < documents.length; file++) {
            ManifestItem item = searchable.get(file);
            SegmentPool.Place place = Objects.requireNonNull(places.apply(Objects.requireNonNull(item.key())));
            int[] firsts = firstCopy.computeIfAbsent(place.segment(), Snapshot::noFiles);
            sorted[file] = item.path();
            documents[file] = place.document();
            code.set(file, languages.isCode(place.document().key().language()));
            nextCopy[file] = firsts[place.index()];
            firsts[place.index()] = file;
        }
        paths = previous != null && previous.paths.hasPaths(sorted) ? previous.paths : new PathIndex(sorted, code::get);
        roles = new FileRole[documents.length];
        Arrays.setAll(
                roles,
                file -> documents[file].generated() && paths.role(file) == FileRole.SOURCE
                        ? FileRole.GENERATED
                        : paths.role(file));
    }

    private static int[] noFiles(Segment segment) {
        int[] files = new int[segment.documents().size()];
        Arrays.fill(files, NO_FILE);
        return files;
    }

    /** Everything that was listed, skipped files included, sorted by path. */
    public List<ManifestItem> items() {
        return items;
    }

    /** Whether the path is that of an item. */
    public boolean isListed(String path) {
        return file(path) != NO_FILE
                || skipped().stream().anyMatch(file -> file.path().equals(path));
    }

    /** The segments that hold the documents. */
    List<Segment> segments() {
        return List.copyOf(firstCopy.keySet());
    }

    public ManifestItem item(int file) {
        return searchable.get(file);
    }

    public PathIndex paths() {
        return paths;
    }

    public Document document(int file) {
        return documents[file];
    }

    public FileRole role(int file) {
        return roles[file];
    }

    public boolean isCode(int file) {
        return code.get(file);
    }

    /** Whether the file was read for symbols, keys or headings. */
    public boolean isParsed(int file) {
        return hasKnownFormat(path(file)) && documents[file].refusal().isEmpty();
    }

    /** The family of languages that a file at this path would be in; empty if it would be no code. */
    public Optional<String> family(String path) {
        return languages.language(languages.idFor(path)).map(language -> language.family());
    }

    /** Whether a file at this path would be read for symbols, keys or headings. */
    public boolean hasKnownFormat(String path) {
        String id = languages.idFor(path);
        return !id.equals(Languages.TEXT) && !id.equals(DataFormats.TEMPLATE);
    }

    /** The file's {@linkplain FrameworkLinker#symbols symbols}, of which the first are its definitions. */
    public List<Definition> symbols(int file) {
        return frameworks().symbols(file);
    }

    /** One of the file's {@link #symbols}. */
    @Override
    public Definition definition(int file, int index) {
        List<Definition> definitions = facts(file).definitions();
        return (index < definitions.size() ? definitions : symbols(file)).get(index);
    }

    @Override
    public int[] filesListedUnder(String key) {
        return filesWith(Terms.ofDefinition(key));
    }

    /** Gives the files that hold a term, in no set order. */
    public void postings(int term, Segment.PostingSink sink) {
        firstCopy.forEach((segment, firsts) -> segment.postings(term, (document, bodyCount, nameCount) -> {
            for (int file = firsts[document]; file != NO_FILE; file = nextCopy[file]) {
                sink.accept(file, bodyCount, nameCount);
            }
        }));
    }

    /** The files that hold the term, ascending. */
    public int[] filesWith(int term) {
        IntList files = new IntList();
        postings(term, (file, bodyCount, nameCount) -> files.add(file));
        int[] sorted = files.toArray();
        Arrays.sort(sorted);
        return sorted;
    }

    /** The files that hold all the terms; none if there is no term. */
    public BitSet filesWithAll(int[] terms) {
        BitSet all = new BitSet();
        all.set(0, terms.length == 0 ? 0 : size());
        for (int i = 0; i < terms.length && !all.isEmpty(); i++) {
            BitSet holders = new BitSet();
            postings(terms[i], (file, bodyCount, nameCount) -> holders.set(file));
            all.and(holders);
        }
        return all;
    }

    /** The files whose paths end in these whole segments, ascending. */
    public int[] filesEndingIn(String end) {
        return Arrays.stream(filesNamed(RepoPaths.name(end)))
                .filter(file -> path(file).endsWith("/" + end))
                .toArray();
    }

    /** The start of a file that was too large to index, unless it is binary. It has its secrets, so never quote it. */
    public Optional<String> unindexedText(String path, int maxBytes) {
        return tree.secrets().test(path)
                ? Optional.empty()
                : Contents.read(tree, path, maxBytes)
                        .flatMap(TextFile::normalize)
                        .map(utf8 -> new String(utf8, UTF_8));
    }

    /** The file's lines without their secrets; empty if it has changed since. */
    public Optional<SourceText> lines(int file) {
        return contents.text(documents[file], tree, path(file), byteSize(file) + 1);
    }

    /** Whether its {@link #lines} are in memory. */
    public boolean hasRead(int file) {
        return contents.hasText(documents[file]);
    }

    public Linker linker() {
        return linker;
    }

    public FrameworkLinker frameworks() {
        return frameworks.get();
    }

    public List<SkippedFile> skipped() {
        return skipped.get();
    }

    /** Those that were skipped for one of these causes, by path. */
    public Stream<SkippedFile> skipped(Set<SkippedFile.Cause> causes) {
        return causes.stream()
                .flatMap(cause -> skippedByCause.get().getOrDefault(cause, List.of()).stream())
                .sorted(Comparator.comparing(SkippedFile::path));
    }

    /** Worked out when first wanted. Results keep it, so it does not hold on to the snapshot. */
    public Supplier<String> fingerprint() {
        return fingerprint;
    }

    private static String hash(List<ManifestItem> items) {
        Output all = new Output();
        for (ManifestItem item : items) {
            all.string(item.path());
            all.block(ByteBuffer.wrap(
                    item.key() == null ? new byte[0] : item.key().digest()));
        }
        return ContentKey.nameFor(all.toBuffer().array());
    }

    private int byteSize(int file) {
        return (int) item(file).entry().size();
    }

    @Override
    public int size() {
        return documents.length;
    }

    @Override
    public String path(int file) {
        return paths.path(file);
    }

    @Override
    public int file(String path) {
        return paths.file(path);
    }

    @Override
    public int[] filesUnder(String pathPrefix) {
        return paths.under(pathPrefix);
    }

    @Override
    public int[] filesNamed(String fileName) {
        return paths.named(fileName);
    }

    @Override
    public int[] filesDefining(String name) {
        return filesWith(Terms.ofDefinition(name));
    }

    @Override
    public int[] filesMentioning(String name) {
        return Terms.of(name).length == 0 ? filesUnder("") : filesWith(Terms.ofName(name));
    }

    @Override
    public String language(int file) {
        return documents[file].key().language();
    }

    @Override
    public FileFacts facts(int file) {
        return contents.facts(documents[file]);
    }

    @Override
    public Optional<String> text(int file) {
        return Contents.read(tree, path(file), byteSize(file))
                .flatMap(TextFile::normalize)
                .map(utf8 -> new String(utf8, UTF_8));
    }
}
