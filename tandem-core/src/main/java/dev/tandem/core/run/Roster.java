package dev.tandem.core.run;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Skills;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.OutsideWorkspaceException;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.run.internal.policy.Authority;
import dev.tandem.core.run.internal.policy.GuardedFiles;
import dev.tandem.core.run.internal.policy.HostRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The agents and skills that a team uses for a whole run, and the files that are guarded because they define them. */
record Roster(Agents agents, Skills skills, Optional<Workspace> workspace, GuardedFiles guarded) {
    static Roster of(Agents agents, Skills skills, Optional<Workspace> workspace, List<Path> protectedPaths) {
        List<String> inside = new ArrayList<>();
        workspace.ifPresent(root -> {
            List<Path> paths = new ArrayList<>(protectedPaths);
            skills.list().forEach(skill -> skill.folder().ifPresent(paths::add));
            agents.list().forEach(agent -> paths.addAll(origins(agent, root)));
            paths.forEach(path -> relative(root, path).ifPresent(inside::add));
        });
        return new Roster(agents, skills, workspace, new GuardedFiles(workspace, inside));
    }

    /** An agent's file, and its folder, where a new file would be a new agent. */
    private static List<Path> origins(Agent agent, Workspace workspace) {
        try {
            Path file = Path.of(agent.source()).toAbsolutePath();
            Path folder = file.getParent();
            if (folder == null || !Files.isRegularFile(file)) {
                return List.of();
            }
            return Files.isSameFile(folder, workspace.root()) ? List.of(file) : List.of(file, folder);
        } catch (InvalidPathException | IOException notAFile) {
            return List.of();
        }
    }

    private static Optional<String> relative(Workspace workspace, Path path) {
        try {
            return Optional.of(workspace.relative(workspace.confine(FileNames.text(path.toAbsolutePath()))));
        } catch (OutsideWorkspaceException e) {
            return Optional.empty();
        }
    }

    Authority authority(HostRules rules, List<Agent> chain) {
        return new Authority(rules, chain, workspace, guarded);
    }
}
