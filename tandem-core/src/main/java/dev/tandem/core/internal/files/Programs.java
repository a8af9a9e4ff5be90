package dev.tandem.core.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the programs on a PATH, and writes their command lines.
 *
 * <p>Start a program by the path that this gives. Windows looks for a bare name in the current folder first, and that
 * may be a stranger's repository. The PATH's relative entries are skipped for the same reason.
 */
public record Programs(FileSystem system, String searchPath) {
    private static final List<String> WINDOWS_EXTENSIONS = List.of(".exe", ".cmd", ".bat");

    /** The end of a batch file that npm wrote, which names the real program. */
    private static final Pattern NPM_TARGET = Pattern.compile("\"%dp0%\\\\([^\"%]+)\" +%\\*\\s*\\z");

    private static final Pattern BATCH_SYNTAX = Pattern.compile("[\"%!^&|<>\\r\\n]");

    public static Programs on(String searchPath) {
        return new Programs(FileSystems.getDefault(), searchPath);
    }

    /** Those on the PATH of this process. */
    public static Programs installed() {
        return on(Objects.requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin"));
    }

    public Optional<Path> find(String name) {
        boolean windows = Folders.isWindows(system);
        for (String folder : searchPath.split(windows ? ";" : ":", -1)) {
            for (String extension : windows ? WINDOWS_EXTENSIONS : List.of("")) {
                try {
                    Path candidate = system.getPath(windows ? folder.replace("\"", "") : folder, name + extension);
                    if (candidate.isAbsolute() && isProgram(candidate)) {
                        return Optional.of(candidate);
                    }
                } catch (InvalidPathException e) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    public Path require(String name) throws IOException {
        return find(name).orElseThrow(() -> new IOException("Cannot find the program '" + name + "' on the PATH"));
    }

    public static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }

    /** The command line of {@code bash -c}. Git for Windows has a bash, but does not put it on the PATH. */
    public List<String> bash(String script) throws IOException {
        if (!Folders.isWindows(system)) {
            // A launcher may run this in a container, whose bash is elsewhere than ours.
            return List.of("bash", "-c", script);
        }
        Optional<Path> ofGit = find("git")
                .filter(git -> Folders.parent(git).endsWith("cmd"))
                .map(git -> Folders.parent(git).resolveSibling("bin/bash.exe"))
                .filter(Programs::isProgram);
        return commandLine(ofGit.isPresent() ? ofGit.get() : require("bash"), List.of("-c", script));
    }

    /**
     * What to give {@link ProcessBuilder}, so that the program gets exactly these arguments. On Windows it joins them
     * into one text without escaping their quotes, and hands a batch file's to {@code cmd.exe}, which runs parts of them.
     *
     * @throws IOException if a batch file cannot be given the arguments safely
     */
    public List<String> commandLine(Path program, List<String> arguments) throws IOException {
        if (!Folders.isWindows(system)) {
            return join(List.of(program), arguments.stream());
        }
        List<Path> start = hasExtension(program, ".cmd") || hasExtension(program, ".bat")
                ? behindBatchFile(program, arguments)
                : List.of(program);
        return join(start, arguments.stream().map(argument -> argument.replaceAll("(\\\\*+)\"", "$1$1\\\\\"")));
    }

    private List<Path> behindBatchFile(Path batchFile, List<String> arguments) throws IOException {
        String text = new String(Files.readAllBytes(batchFile), UTF_8);
        Matcher npm = NPM_TARGET.matcher(text);
        if (npm.find()) {
            Path target = batchFile.resolveSibling(npm.group(1)).normalize();
            Path ownNode = batchFile.resolveSibling("node.exe");
            if (hasExtension(target, ".exe")) {
                return List.of(target);
            } else if (text.contains("\"_prog=node\"")) {
                return List.of(isProgram(ownNode) ? ownNode : require("node"), target);
            }
        }
        if (arguments.stream().anyMatch(BATCH_SYNTAX.asPredicate())) {
            throw new IOException(("%s is a batch file, which would take parts of its arguments for commands. "
                            + "Name the program's .exe file instead, or install it with npm")
                    .formatted(batchFile));
        }
        return List.of(batchFile);
    }

    private static boolean hasExtension(Path file, String extension) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }

    private static List<String> join(List<Path> start, Stream<String> arguments) {
        return Stream.concat(start.stream().map(Path::toString), arguments).toList();
    }
}
