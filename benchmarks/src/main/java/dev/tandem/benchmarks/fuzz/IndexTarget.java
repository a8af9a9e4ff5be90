package dev.tandem.benchmarks.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.NeighborQuery;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * A stored index whose checksums are right and whose content is not may give wrong answers, but nothing throws or
 * hangs. The index is made from the seeds of the other targets. Each four bytes of input change one of its bytes: they
 * give the file, the place and the bits to flip.
 */
public final class IndexTarget {
    private static final int CHANGE_BYTES = 4;
    private static final int MAX_CHANGES = 8;
    private static final int PART_HEADER_BYTES = 8;
    private static final String JSON_TRAILER = ",\"checksum\":\"%s\"}\n";
    private static final Path ROOT = Scratch.empty("index");
    private static final RepoOptions OPTIONS = RepoOptions.defaults().threads(1);
    private static final Map<Path, byte[]> SOUND = soundIndex();
    private static final List<Path> FILES = List.copyOf(SOUND.keySet());

    private IndexTarget() {}

    static List<String> seeds() {
        return List.of("\0\0\0\0", "\1\1\1\1", "\2\2\2\2", "\3\3\3\3\2\11\11\100");
    }

    private static Map<Path, byte[]> soundIndex() {
        try {
            for (String seed : Stream.concat(SourceTarget.seeds().stream(), DataTarget.seeds().stream())
                    .filter(seed -> !seed.contains("«"))
                    .toList()) {
                Input file = Input.of(seed.getBytes(UTF_8));
                Files.setLastModifiedTime(
                        Scratch.write(ROOT.resolve(file.name()), file.utf8()), FileTime.fromMillis(0));
            }
            git("init -q");
            git("commit -q --allow-empty -m Start");
            git("add .");
            git("commit -q -m Token");
            try (RepoGraph graph = RepoGraph.open(ROOT, OPTIONS)) {
                graph.index();
            }
            Map<Path, byte[]> index = new TreeMap<>();
            try (Stream<Path> parts = Files.list(ROOT.resolve(".tandem/repo-index"))) {
                for (Path file : Stream.concat(parts, Stream.of(ROOT.resolve(".tandem/repo-index.json")))
                        .filter(file -> file.toFile().length() > PART_HEADER_BYTES)
                        .toList()) {
                    index.put(file, Files.readAllBytes(file));
                }
            }
            return index;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void git(String arguments) throws IOException {
        String command = "git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false " + arguments;
        Process git = new ProcessBuilder(command.split(" ", -1))
                .directory(ROOT.toFile())
                .inheritIO()
                .start();
        if (git.onExit().join().exitValue() != 0) {
            throw new IOException(command + " failed");
        }
    }

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Map<Path, byte[]> forged = new TreeMap<>();
        SOUND.forEach((file, bytes) -> forged.put(file, bytes.clone()));
        ByteBuffer changes = ByteBuffer.wrap(data, 0, Math.min(data.length, MAX_CHANGES * CHANGE_BYTES));
        while (changes.remaining() >= CHANGE_BYTES) {
            byte[] bytes = forged.getOrDefault(FILES.get(Byte.toUnsignedInt(changes.get()) % FILES.size()), data);
            bytes[changes.getChar() % bytes.length] ^= changes.get();
        }
        for (Map.Entry<Path, byte[]> file : forged.entrySet()) {
            Files.write(file.getKey(), sealed(file.getKey(), file.getValue()));
        }
        try (RepoGraph graph = RepoGraph.open(ROOT, OPTIONS)) {
            graph.contextBundle("class A calls f with a token").toMarkdown();
            graph.search("a b");
            graph.symbol("A.f");
            graph.paths().forEach(path -> graph.neighbors(NeighborQuery.of(path)));
            graph.impact(graph.paths()).state();
        }
    }

    private static byte[] sealed(Path file, byte[] bytes) {
        CRC32C crc = new CRC32C();
        if (file.toString().endsWith(".json")) {
            int length = bytes.length - JSON_TRAILER.formatted("00000000").length();
            crc.update(bytes, 0, length);
            String trailer = JSON_TRAILER.formatted(HexFormat.of().toHexDigits((int) crc.getValue()));
            return ByteBuffer.wrap(bytes)
                    .put(length, trailer.getBytes(ISO_8859_1))
                    .array();
        }
        crc.update(bytes, PART_HEADER_BYTES, bytes.length - PART_HEADER_BYTES);
        return ByteBuffer.wrap(bytes)
                .putInt(Integer.BYTES, (int) crc.getValue())
                .array();
    }
}
