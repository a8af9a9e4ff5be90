package dev.tandem.core.run;

import dev.tandem.core.agent.Skill;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.run.internal.recap.SessionSearchTool;
import dev.tandem.core.run.internal.recap.TodoTool;
import dev.tandem.core.run.internal.tools.MemoryTools;
import dev.tandem.core.run.internal.tools.SeenFiles;
import dev.tandem.core.run.internal.tools.SkillTool;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolSpec;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The tools of one run, by name, in an order that never changes, since it is part of the cached prompt. */
final class Toolbox {
    private final Member member;
    private final Map<String, Tool> tools = new LinkedHashMap<>();
    private final List<ToolSpec> offered;

    Toolbox(Member member) {
        this.member = member;
        Setup setup = member.setup;
        setup.standardTools(member.workspace(), member.authority, member.team.limits, member::redact, seenFiles())
                .forEach(tool -> add(CheckedEditTool.around(TrackedTool.standard(tool, member), member)));
        setup.memory.ifPresent(
                store -> MemoryTools.create(store, member.team.memoryScopes).forEach(this::add));
        List<Skill> skills = member.team.roster.skills().list().stream()
                .filter(skill -> member.authority.offersSkill(skill.name()))
                .toList();
        if (!skills.isEmpty()) {
            add(SkillTool.create(skills, file -> member.authority.mayRead(nameOf(file))));
        }
        add(TodoTool.TOOL);
        add(SessionSearchTool.create(setup.sessions, member.run.sessionId()));
        TaskTool.create(member).ifPresent(this::add);
        setup.hostTools.forEach(tool -> add(TrackedTool.ofHost(tool, member)));
        this.offered = tools.values().stream()
                .map(Tool::spec)
                .filter(spec -> member.authority.offers(spec.name()))
                .toList();
    }

    private SeenFiles seenFiles() {
        // What a host's own read tool shows the model cannot be known.
        if (member.setup.hostTools.stream().anyMatch(tool -> tool.spec().name().equals("read"))) {
            return SeenFiles.unchecked();
        }
        return new SeenFiles(
                member.notes.seenFiles,
                member.authority.offers("read") ? SeenFiles.Rule.SEEN : SeenFiles.Rule.SEEN_OR_UNKNOWN);
    }

    private void add(Tool tool) {
        tools.put(tool.spec().name(), tool);
    }

    private String nameOf(Path file) {
        return member.workspace()
                .filter(workspace -> file.startsWith(workspace.root()))
                .map(workspace -> workspace.relative(file))
                .orElseGet(() -> FileNames.text(file));
    }

    /** What the model is told of. */
    List<ToolSpec> offered() {
        return offered;
    }

    /** The tool with this name, or with one that differs only as models tend to misspell it. */
    Optional<Tool> find(String name) {
        return Optional.ofNullable(tools.get(name))
                .or(() -> tools.values().stream()
                        .filter(tool -> fold(tool.spec().name()).equals(fold(name)))
                        .findFirst());
    }

    private static String fold(String name) {
        return name.strip()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^functions\\.", "")
                .replace('-', '_')
                .replace('.', '_');
    }

    /**
     * Checks a call against its tool's schema and the policy.
     *
     * @throws IllegalArgumentException saying, for the model, what is wrong with it
     */
    CheckedCall check(ToolCallPart call) {
        Tool tool = find(call.name())
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no tool '%s'. The tools are %s.".formatted(call.name(), offered)));
        return CheckedCall.of(tool, member.setup.schema(tool.spec()), call.argumentsJson(), member.authority);
    }
}
