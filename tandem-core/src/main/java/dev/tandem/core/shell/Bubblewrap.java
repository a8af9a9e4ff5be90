package dev.tandem.core.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs commands in a <a href="https://github.com/containers/bubblewrap">bubblewrap</a> sandbox, on Linux. A command sees
 * the system's programs and the workspace, and writes only in the workspace. It cannot read or change guarded files, and
 * has no network. Immutable; share one among all that use a workspace.
 *
 * <pre>{@code
 * builder.commandLauncher(Bubblewrap.find().withReadable(Path.of("/opt/jdk")));
 * }</pre>
 */
public final class Bubblewrap implements CommandLauncher {
    /** Bubblewrap takes 9,000 arguments, and its time grows with the square of the mounts. */
    private static final int MAX_MOUNTS = 1500;

    private static final long PROBE_SECONDS = 20;
    private static final Path ETC = Path.of("/etc");
    private static final List<String> SYSTEM_FOLDERS =
            List.of("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc");

    /** Without the last, a command that root starts could unmount what hides a file. */
    private static final List<String> ISOLATION =
            List.of("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL");

    private final Path program;
    private final boolean network;

    /** The paths that the host added, and whether each may be written. */
    private final Map<Path, Boolean> added;

    private final Placeholders placeholders;

    private Bubblewrap(Path program, boolean network, Map<Path, Boolean> added, Placeholders placeholders) {
        this.program = program;
        this.network = network;
        this.added = added;
        this.placeholders = placeholders;
    }

    /**
     * Uses the {@code bwrap} on the {@code PATH}, as {@link #at} does.
     *
     * @throws IllegalStateException if there is none, or it cannot start a sandbox
     */
    public static Bubblewrap find() {
        return at(Stream.of(
                        Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
                .map(folder -> Path.of(folder, "bwrap"))
                .filter(file -> file.isAbsolute() && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> cannotStart("bwrap is not on the PATH. Install bubblewrap, which needs Linux.")));
    }

    /**
     * Uses this program, and starts one sandbox with it to see that the machine allows that.
     *
     * @throws IllegalStateException if it cannot, with the program's own words
     */
    public static Bubblewrap at(Path program) {
        Bubblewrap sandbox = new Bubblewrap(program.toAbsolutePath(), false, Map.of(), new Placeholders());
        try {
            Process probe = new ProcessBuilder(sandbox.line(sandbox.system(), List.of("bash", "-c", ":")))
                    .redirectErrorStream(true)
                    .start();
            try {
                if (!probe.waitFor(PROBE_SECONDS, TimeUnit.SECONDS)) {
                    throw cannotStart("%s did not answer in %d s".formatted(program, PROBE_SECONDS));
                } else if (probe.exitValue() != 0) {
                    String words = new String(probe.getInputStream().readAllBytes(), UTF_8).strip();
                    throw cannotStart("%s exited with %d. %s".formatted(program, probe.exitValue(), words));
                }
            } finally {
                probe.destroyForcibly();
            }
        } catch (IOException e) {
            throw cannotStart(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw cannotStart("the thread was interrupted");
        }
        return sandbox;
    }

    private static IllegalStateException cannotStart(String cause) {
        return new IllegalStateException("The sandbox cannot start: " + cause);
    }

    /** Gives commands this machine's network, its loopback services included. */
    public Bubblewrap withNetwork() {
        return new Bubblewrap(program, true, added, placeholders);
    }

    /**
     * Also shows a file or folder, such as a JDK. No file in it is guarded.
     *
     * @throws IllegalArgumentException if it does not exist
     */
    public Bubblewrap withReadable(Path path) {
        return with(path, false);
    }

    /** Like {@link #withReadable}, and lets commands write there, as in a package cache. */
    public Bubblewrap withWritable(Path path) {
        return with(path, true);
    }

    private Bubblewrap with(Path path, boolean writable) {
        if (!Files.exists(path)) {
            throw new IllegalArgumentException("The sandbox cannot show %s: it does not exist".formatted(path));
        }
        Map<Path, Boolean> more = new LinkedHashMap<>(added);
        more.put(path.toAbsolutePath().normalize(), writable);
        return new Bubblewrap(program, network, more, placeholders);
    }

    /** It names all that was added, since a run resumes only under the same description. */
    @Override
    public String description() {
        return "It runs in a sandbox%s: only the workspace keeps what is written, .git is read-only, and secret files look empty."
                        .formatted(network ? "" : " with no network")
                + describeAdded(false, " It can also read %s.")
                + describeAdded(true, " It can also write in %s, which keeps that.");
    }

    private String describeAdded(boolean writable, String sentence) {
        List<String> paths = added.entrySet().stream()
                .filter(entry -> entry.getValue() == writable)
                .map(entry -> entry.getKey().toString())
                .sorted()
                .toList();
        return paths.isEmpty() ? "" : sentence.formatted(String.join(", ", paths));
    }

    @Override
    public Process start(ShellCommand command) throws IOException {
        ProcessBuilder builder = command.builder();
        Path workspace = command.workspace();
        Mounts mounts = system();
        Path home = Path.of(builder.environment().getOrDefault("HOME", "/"));
        if (home.isAbsolute()
                && home.getNameCount() > 0
                && SYSTEM_FOLDERS.stream().noneMatch(home::startsWith)) {
            mounts.fresh("--tmpfs", home);
        }
        added.forEach((path, writable) -> {
            if (writable) {
                mounts.writable(path);
            } else {
                mounts.readable(path);
            }
        });
        mounts.writable(workspace);
        guard(command, mounts);
        if (mounts.count() > MAX_MOUNTS) {
            throw new IOException("The sandbox needs %d mounts to guard this workspace's files; the limit is %d"
                    .formatted(mounts.count(), MAX_MOUNTS));
        }
        builder.environment().put("TMPDIR", "/tmp");
        return builder.command(line(mounts, builder.command(), "--chdir", workspace.toString()))
                .start();
    }

    private Mounts system() throws IOException {
        Mounts mounts = new Mounts();
        for (String folder : SYSTEM_FOLDERS) {
            mounts.system(Path.of(folder));
        }
        mounts.fresh("--dev", Path.of("/dev"));
        mounts.fresh("--proc", Path.of("/proc"));
        mounts.fresh("--tmpfs", Path.of("/tmp"));
        Path resolver = ETC.resolve("resolv.conf");
        if (network && Files.exists(resolver)) {
            // It is often a link into /run.
            mounts.readable(resolver.toRealPath());
        }
        return mounts;
    }

    private void guard(ShellCommand command, Mounts mounts) throws IOException {
        Path empty = Files.createTempFile("tandem-empty-", "");
        command.closeAfterwards(() -> Files.deleteIfExists(empty));
        List<Path> readOnly = new ArrayList<>();
        for (Path path : command.protectedPaths()) {
            if (readOnly.stream().noneMatch(path::startsWith) && placeholders.hold(path, command)) {
                mounts.readable(path);
                readOnly.add(path);
            }
        }
        for (Path path : Stream.concat(readOnly.stream(), command.unreadablePaths().stream())
                .toList()) {
            mounts.pinParents(path, command.workspace(), readOnly);
        }
        command.unreadablePaths().forEach(path -> mounts.hide(path, empty));
        privateSystemFiles().forEach(path -> mounts.hide(path, empty));
    }

    /** What this process can read in {@code /etc} and not every user can, as root can the host's keys. */
    private static List<Path> privateSystemFiles() throws IOException {
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(ETC, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
                return visitFile(folder, attributes);
            }

            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) throws IOException {
                if (attributes.isSymbolicLink()
                        || !Files.isReadable(path)
                        || Files.getPosixFilePermissions(path).contains(PosixFilePermission.OTHERS_READ)) {
                    return FileVisitResult.CONTINUE;
                }
                found.add(path);
                return FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path path, IOException unreadable) {
                return FileVisitResult.CONTINUE;
            }
        });
        return found;
    }

    private List<String> line(Mounts mounts, List<String> command, String... options) throws IOException {
        return Stream.of(
                        List.of(program.toString()),
                        ISOLATION,
                        network ? List.of("--share-net") : List.<String>of(),
                        mounts.toOptions(),
                        List.of(options),
                        List.of("--"),
                        command)
                .flatMap(List::stream)
                .toList();
    }
}
