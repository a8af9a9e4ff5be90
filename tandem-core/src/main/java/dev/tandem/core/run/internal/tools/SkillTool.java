package dev.tandem.core.run.internal.tools;

import dev.tandem.core.agent.Skill;
import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.Description;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** {@code skill}: loads a skill's instructions, or a file that comes with it. */
public final class SkillTool {
    private static final int MAX_DESCRIPTION_CHARS = 300;

    record Arguments(
            String name,

            @Description("A file in the skill's folder, instead of its instructions")
            Optional<String> file) {}

    private SkillTool() {}

    /** {@code readable} says which of a skill's files may be read without asking, by their absolute paths. */
    public static Tool create(List<Skill> skills, Predicate<Path> readable) {
        String menu = skills.stream()
                .map(skill -> "\n- " + skill.name() + ": " + Clip.head(skill.description(), MAX_DESCRIPTION_CHARS))
                .collect(Collectors.joining());
        return Tools.readOnly(
                "skill",
                "Loads instructions for a kind of task. Use it when one of these fits:" + menu,
                Arguments.class,
                arguments -> {
                    Skill skill = skills.stream()
                            .filter(candidate -> candidate.name().equalsIgnoreCase(arguments.name()))
                            .findFirst()
                            .orElseThrow(() -> new IllegalArgumentException("There is no skill '%s'; there are %s"
                                    .formatted(
                                            arguments.name(),
                                            skills.stream().map(Skill::name).toList())));
                    return arguments.file().filter(name -> !name.isBlank()).isPresent()
                            ? read(skill, arguments.file().orElseThrow(), readable)
                            : skill.instructions()
                                    + skill.folder()
                                            .map(folder -> "\n\n[This skill's files are in " + folder + ".]")
                                            .orElse("");
                });
    }

    private static String read(Skill skill, String name, Predicate<Path> readable) throws IOException {
        Path folder = skill.folder().orElseThrow(() -> new IllegalArgumentException(skill.name() + " has no files"));
        WorkspaceFile file = new WorkspaceFile(Workspace.at(folder), name);
        if (!readable.test(file.path())) {
            throw new IllegalArgumentException("The policy guards " + file.name());
        }
        return file.decode(file.bytes()).text();
    }
}
