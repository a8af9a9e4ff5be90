package dev.tandem.core.agent;

import dev.tandem.core.internal.frontmatter.FrontMatter;
import dev.tandem.core.internal.frontmatter.FrontMatterException;
import dev.tandem.core.internal.workspace.FileNames;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Finds the files of one format in folders and on the class path, in a fixed order. */
final class DocumentFinder {
    private static final int MAX_DEPTH = 8;
    private static final int MAX_ENTRIES = 50_000;

    private final DocumentFormat<?> format;
    private final Optional<Path> boundary;
    private final List<Document> found = new ArrayList<>();
    private final Set<Path> visited = new HashSet<>();
    private int entries;

    private DocumentFinder(DocumentFormat<?> format, Optional<Path> boundary) {
        this.format = format;
        this.boundary = boundary;
    }

    /**
     * Those in the workspace's {@code .tandem/KIND} and {@code .tandem/KINDs}. A link that leaves the workspace is
     * refused, or a stranger's repository could have any file on this machine sent to a model as a prompt.
     */
    static List<Document> inWorkspace(Path workspace, String kind, DocumentFormat<?> format) {
        try {
            DocumentFinder search = new DocumentFinder(format, Optional.of(workspace.toRealPath()));
            for (String name : List.of(kind, kind + "s")) {
                Path folder = workspace.toAbsolutePath().normalize().resolve(".tandem/" + name);
                if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
                    search.walk(folder, 0);
                }
            }
            return search.found;
        } catch (IOException e) {
            return List.of(Document.unreadable(workspace.toString(), "the workspace cannot be read: " + e));
        }
    }

    /** Those in a folder and below it, or the one file that the path names. */
    static List<Document> inFolder(Path folder, DocumentFormat<?> format) {
        DocumentFinder search = new DocumentFinder(format, Optional.empty());
        Path absolute = folder.toAbsolutePath().normalize();
        if (!Files.isRegularFile(absolute) || !search.consider(absolute)) {
            search.walk(absolute, 0);
        }
        return search.found;
    }

    private void walk(Path folder, int depth) {
        String source = FileNames.text(folder);
        if (!Files.isDirectory(folder)) {
            found.add(Document.unreadable(source, Files.exists(folder) ? "it is not a folder" : "it does not exist"));
            return;
        }
        try {
            checkInside(folder);
            if (depth > MAX_DEPTH) {
                throw new FrontMatterException(1, "it is more than " + MAX_DEPTH + " folders deep");
            }
            if (visited.add(folder.toRealPath())) {
                for (Path child : children(folder)) {
                    visit(child, depth);
                }
            }
        } catch (FrontMatterException e) {
            found.add(Document.unreadable(source, "" + e.getMessage()));
        } catch (IOException | UncheckedIOException e) {
            found.add(Document.unreadable(source, "it cannot be read: " + e));
        }
    }

    private List<Path> children(Path folder) throws IOException, FrontMatterException {
        try (Stream<Path> listing = Files.list(folder)) {
            List<Path> children = listing.limit(MAX_ENTRIES + 1L).sorted().toList();
            entries += children.size();
            if (entries > MAX_ENTRIES) {
                throw new FrontMatterException(1, "the search passed the limit of " + MAX_ENTRIES + " files");
            }
            return children;
        }
    }

    private void visit(Path child, int depth) {
        String name = String.valueOf(child.getFileName());
        // Editors leave lock and backup files such as .#a.md, ._a.md and ~$a.md.
        if (entries > MAX_ENTRIES || name.startsWith(".") || name.startsWith("~$") || name.equals("node_modules")) {
            return;
        }
        if (Files.isDirectory(child)) {
            walk(child, depth + 1);
        } else {
            consider(child);
        }
    }

    private boolean consider(Path file) {
        String source = FileNames.text(file);
        Optional<String> name = format.nameOf(source.replace(File.separatorChar, '/'));
        name.ifPresent(it -> found.add(new Document(source, it, Optional.of(file), () -> {
            checkInside(file);
            return FrontMatter.text(file);
        })));
        return name.isPresent();
    }

    private void checkInside(Path path) throws FrontMatterException {
        try {
            if (boundary.isPresent() && !path.toRealPath().startsWith(boundary.get())) {
                throw new FrontMatterException(1, "it is a link that leads outside the workspace");
            }
        } catch (IOException e) {
            throw new FrontMatterException(1, "it cannot be read: " + e);
        }
    }

    /** Those under a folder of resources in every jar and directory that has it, or the one resource that is named. */
    static List<Document> onClassPath(ClassLoader loader, String resource, DocumentFormat<?> format) {
        String path = resource.replaceAll("^/+|/+$", "");
        List<Document> found = new ArrayList<>();
        try {
            List<URL> places = Collections.list(loader.getResources(path));
            if (places.isEmpty()) {
                found.add(Document.unreadable("classpath:" + path, "it is not on the class path"));
            }
            for (URL place : places) {
                found.addAll(
                        place.getProtocol().equals("file")
                                ? inFolder(Path.of(place.toURI()), format)
                                : inJar(place, path, format));
            }
        } catch (IOException | URISyntaxException e) {
            found.add(Document.unreadable("classpath:" + path, "it cannot be read: " + e));
        }
        return found;
    }

    private static List<Document> inJar(URL place, String path, DocumentFormat<?> format) throws IOException {
        URLConnection connection = place.openConnection();
        // A cached jar is shared with others, and must not be closed.
        connection.setUseCaches(false);
        if (!(connection instanceof JarURLConnection inJar)) {
            String name = format.nameOf(path).orElseThrow(() -> new IOException("cannot list " + place));
            try (InputStream in = connection.getInputStream()) {
                return List.of(resource(path, name, in));
            }
        }
        List<Document> found = new ArrayList<>();
        String root = inJar.getEntryName().replaceAll("/$", "");
        try (JarFile jar = inJar.getJarFile()) {
            for (String entry : jar.stream().map(JarEntry::getName).sorted().toList()) {
                Optional<String> name = format.nameOf(entry);
                if (name.isPresent() && (entry.equals(root) || entry.startsWith(root + "/"))) {
                    try (InputStream in = jar.getInputStream(jar.getEntry(entry))) {
                        found.add(resource(entry, name.get(), in));
                    }
                }
            }
        }
        return found;
    }

    private static Document resource(String path, String name, InputStream in) throws IOException {
        Document.Content content;
        try {
            String text = FrontMatter.text(in);
            content = () -> text;
        } catch (FrontMatterException e) {
            content = () -> {
                throw e;
            };
        }
        return new Document("classpath:" + path, name, Optional.empty(), content);
    }
}
