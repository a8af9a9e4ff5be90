package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.OutsideWorkspaceException;
import dev.tandem.core.internal.workspace.SecretFiles;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.ToolResult;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the repository that a call means. Arguments may narrow the host's workspace, and never widen it. */
final class RepoLocator {
    private static final Pattern REFUSED =
            Pattern.compile("^([/\\\\]|~|~[/\\\\].*|[A-Za-z]:[/\\\\]?)$|(^|[/\\\\])\\.\\.([/\\\\]|$)|[*?<>\\p{Cc}]");
    private static final String VERBATIM_PREFIX = "\\\\?\\";

    private final Workspace host;
    private final String root;
    private final String cwd;
    private final String requested;

    RepoLocator(Workspace host, Arguments arguments) {
        this.host = host;
        root = arguments.text(Parameter.WORKSPACE_ROOT).orElse(FileNames.text(host.root()));
        cwd = arguments.text(Parameter.EFFECTIVE_CWD).orElse(root);
        requested = arguments.text(Parameter.REPO_PATH).orElse(".");
    }

    /** Empty if the call is refused. */
    Optional<Path> repository() {
        if (REFUSED.matcher(requested.replace(VERBATIM_PREFIX, "")).find()) {
            return Optional.empty();
        }
        try {
            Workspace workspace = Workspace.at(host.confine(root));
            Path folder = cwd.equals(root) ? workspace.root() : workspace.confine(cwd);
            // Seen from inside a folder such as .aws, its files would not look secret.
            return Optional.of(workspace.confine(FileNames.text(FileNames.resolve(folder, requested))))
                    .filter(repository -> !SecretFiles.isSecretFolder(host.relative(repository)));
        } catch (OutsideWorkspaceException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    ToolResult refusal() {
        String metadata = JsonNodeFactory.instance
                .objectNode()
                .put("path", requested)
                .put("workspace_root", root)
                .put("effective_cwd", cwd)
                .put("suggested_path", ".")
                .toString();
        return ToolResult.error("path denied by sandbox policy\nrequested: %s\ntry: .\nworkspace_root: %s"
                        .formatted(requested, FileNames.text(host.root())))
                .withMetadata(metadata);
    }
}
