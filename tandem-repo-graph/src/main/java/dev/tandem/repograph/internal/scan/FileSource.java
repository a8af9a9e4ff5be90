package dev.tandem.repograph.internal.scan;

import dev.tandem.core.internal.workspace.SecretFiles;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.util.Map;
import java.util.function.Predicate;

/** Where the content of listed files comes from. Safe for many threads. */
@FunctionalInterface
public interface FileSource {
    /** Up to {@code maxBytes} of the file. */
    byte[] read(String path, int maxBytes) throws IOException;

    /** Says which files the graph must not read, as of now. */
    default Predicate<String> secrets() {
        return SecretFiles::isSecret;
    }

    static FileSource of(Workspace workspace) {
        return of(workspace, Map.of());
    }

    /** The workspace's files, with the given contents in place of those on the disk. */
    static FileSource of(Workspace workspace, Map<String, byte[]> replaced) {
        return new FileSource() {
            @Override
            public byte[] read(String path, int maxBytes) throws IOException {
                byte[] content = replaced.get(path);
                return content != null ? content : workspace.read(path, maxBytes);
            }

            @Override
            public Predicate<String> secrets() {
                return SecretFiles.in(workspace);
            }
        };
    }
}
