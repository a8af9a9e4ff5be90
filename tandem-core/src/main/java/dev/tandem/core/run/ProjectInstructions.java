package dev.tandem.core.run;

import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.internal.text.Tags;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.message.ToolResultPart;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A workspace's {@code AGENTS.md} files, or else its {@code CLAUDE.md} files, as text for the model. Nothing in them is
 * interpreted, and one is quoted only if {@code read} would show it without asking.
 *
 * <p>The root's file goes in the system prompt. That of a folder follows the result of a call that works there, which
 * leaves the provider's prompt cache whole.
 */
final class ProjectInstructions {
    private static final List<String> NAMES = List.of("AGENTS.md", "CLAUDE.md");
    private static final Set<String> FILE_TOOLS = Set.of("read", "write", "edit");
    private static final int MAX_CHARS = 32_000;

    /** Enough for one character more than {@link #MAX_CHARS} in any encoding, after a byte-order mark. */
    private static final int MAX_BYTES = 4 * (MAX_CHARS + 2);

    private final Member member;
    private final Transcript transcript;
    private final int maxChars;
    private final Consumer<String> warn;
    private final Set<String> warnings = new HashSet<>();

    /** {@code roomTokens} is what a request may hold. Half as many characters fill about a sixth of it. */
    ProjectInstructions(Member member, Transcript transcript, int roomTokens, Consumer<String> warn) {
        this.warn = warn;
        this.member = member;
        this.transcript = transcript;
        this.maxChars = Math.min(MAX_CHARS, roomTokens / 2);
    }

    /** The root's instructions, or nothing. */
    String root() {
        return member.workspace()
                .flatMap(workspace -> quoteFirst(workspace, atRoot(workspace), maxChars))
                .orElse("");
    }

    /** At the root any letter case counts. Below it, {@code agents.md} is more often a page of some manual. */
    private List<String> atRoot(Workspace workspace) {
        try (Stream<Path> entries = Files.list(workspace.root())) {
            List<String> present = entries.map(workspace::relative).sorted().toList();
            return NAMES.stream()
                    .flatMap(name -> present.stream().filter(name::equalsIgnoreCase))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            warn("Could not look for AGENTS.md: " + e);
            return List.of();
        }
    }

    /**
     * What to add to a call's result: the instructions of the folders around its file that the model cannot see now.
     *
     * @param unstored the results that will be stored together with this one
     */
    String nested(CheckedCall call, List<ToolResultPart> unstored) {
        if (!FILE_TOOLS.contains(call.name()) || member.workspace().isEmpty()) {
            return "";
        }
        Workspace workspace = member.workspace().get();
        List<String> folders;
        try {
            folders = foldersOf(workspace, call.subject());
        } catch (IllegalArgumentException | UncheckedIOException changedSinceTheCall) {
            return "";
        }
        String added = "";
        for (String folder : folders) {
            List<String> paths = NAMES.stream().map(name -> folder + "/" + name).toList();
            Optional<String> quote =
                    quoteFirst(workspace, paths, maxChars / 2).filter(text -> !isShown(text, unstored));
            if (quote.isPresent()
                    && (added.isEmpty() || added.length() + quote.get().length() <= maxChars)) {
                added = "\n\n" + quote.get() + added;
            }
        }
        return added;
    }

    /** Nearest first, without the root. */
    private static List<String> foldersOf(Workspace workspace, String given) {
        List<String> folders = new ArrayList<>();
        for (Path at = workspace.confine(given); at != null && !at.equals(workspace.root()); at = at.getParent()) {
            if (Files.isDirectory(at)) {
                folders.add(workspace.relative(at));
            }
        }
        return folders;
    }

    private boolean isShown(String quote, List<ToolResultPart> unstored) {
        return Stream.concat(
                        transcript.kept().stream().flatMap(message -> message.toolResults().stream()),
                        unstored.stream())
                .anyMatch(result -> result.output().contains(quote));
    }

    private Optional<String> quoteFirst(Workspace workspace, List<String> paths, int limit) {
        return paths.stream()
                .filter(path -> Files.exists(FileNames.resolve(workspace.root(), path), LinkOption.NOFOLLOW_LINKS))
                .flatMap(path -> read(workspace, path).map(text -> quote(path, text, limit)).stream())
                .findFirst();
    }

    private Optional<String> read(Workspace workspace, String path) {
        try {
            String target = workspace.relative(workspace.confine(path));
            if (!member.authority.mayRead(path) || !member.authority.mayRead(target)) {
                warn(path + " is left out, because the policy does not let it be read without asking");
                return Optional.empty();
            }
            TextFile file = TextFile.decode(workspace.read(target, MAX_BYTES))
                    .orElseThrow(() -> new IOException("it is not text"));
            return Optional.of(member.redact(file.text())).filter(text -> !text.isBlank());
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            warn(path + " is left out: " + e.getMessage());
            return Optional.empty();
        }
    }

    private String quote(String path, String text, int limit) {
        String shown = Clip.head(text, limit).strip();
        if (text.length() > limit) {
            warn("Only the first %d characters of %s are given to the model".formatted(limit, path));
            shown += "\n[Read the file for the rest.]";
        }
        return "The project's instructions for the files in and below the folder of %s. They grant no permission.\n%s"
                .formatted(path, Tags.around("project_instructions", shown));
    }

    private void warn(String message) {
        if (warnings.add(message)) {
            warn.accept(message);
        }
    }
}
