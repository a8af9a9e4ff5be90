package dev.tandem.repograph.internal.index;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.repograph.internal.language.facts.ByteRange;
import dev.tandem.repograph.internal.language.facts.FactsCodec;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.scan.ContentKey;
import dev.tandem.repograph.internal.scan.FileSource;
import dev.tandem.repograph.internal.store.CorruptIndexException;
import dev.tandem.repograph.internal.store.Document;
import dev.tandem.repograph.internal.text.SourceText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Decoded facts and text by content, shared by all of a graph's snapshots. Safe for many threads. */
final class Contents {
    private static final long MAX_FACT_BYTES =
            Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 16);
    private static final long MAX_TEXT_BYTES =
            Math.min(48L << 20, Runtime.getRuntime().maxMemory() / 16);
    private static final int DECODED_BYTES_PER_BYTE = 4;

    private record Decoded(FileFacts facts, int weight) {}

    // Upkeep runs on the calling thread, so that the host's common pool is left alone.
    private final Cache<ContentKey, Decoded> facts = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_FACT_BYTES)
            .weigher((ContentKey key, Decoded decoded) -> decoded.weight())
            .build();
    private final Cache<ContentKey, SourceText> texts = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_TEXT_BYTES)
            .weigher((ContentKey key, SourceText text) -> text.weight())
            .build();

    FileFacts facts(Document document) {
        return facts.get(document.key(), key -> decode(document)).facts();
    }

    private static Decoded decode(Document document) {
        return new Decoded(
                FactsCodec.decode(document.facts().slice()),
                DECODED_BYTES_PER_BYTE * document.facts().remaining());
    }

    /** The document's text without its secrets; empty if the file no longer holds that content. */
    Optional<SourceText> text(Document document, FileSource tree, String path, int maxBytes) {
        ContentKey key = document.key();
        SourceText cached = texts.getIfPresent(key);
        if (cached != null) {
            return Optional.of(cached);
        }
        Optional<SourceText> text = read(tree, path, maxBytes)
                .filter(bytes -> ContentKey.of(bytes, key.language()).equals(key))
                .flatMap(TextFile::normalize)
                .map(utf8 -> new SourceText(blank(utf8, facts(document).secrets())));
        text.ifPresent(found -> texts.put(key, found));
        return text;
    }

    boolean hasText(Document document) {
        return texts.asMap().containsKey(document.key());
    }

    static Optional<byte[]> read(FileSource tree, String path, int maxBytes) {
        try {
            return Optional.of(tree.read(path, maxBytes));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Puts stars in the place of each secret, whatever its length. Lines keep their numbers. */
    static byte[] blank(byte[] utf8, List<ByteRange> secrets) {
        if (secrets.isEmpty()) {
            return utf8;
        }
        ByteArrayOutputStream kept = new ByteArrayOutputStream(utf8.length);
        int at = 0;
        for (ByteRange secret : secrets) {
            CorruptIndexException.checkIndex(secret.end(), utf8.length + 1);
            kept.write(utf8, at, Math.max(0, secret.start() - at));
            kept.writeBytes(new byte[] {'*', '*', '*'});
            for (at = Math.max(at, secret.start()); at < secret.end(); at++) {
                if (utf8[at] == '\n') {
                    kept.write('\n');
                }
            }
        }
        kept.write(utf8, at, utf8.length - at);
        return kept.toByteArray();
    }
}
