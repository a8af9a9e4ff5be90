package dev.tandem.core.run.internal.policy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.run.internal.policy.GuardedFiles.Guard;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What one run may do: the host's rules, narrowed by its own agent and by each agent above it. Immutable. */
public final class Authority {
    private static final Set<String> WRITING_TOOLS = Set.of("write", "edit");

    private final HostRules hostRules;
    private final List<Agent> agents;
    private final Optional<Workspace> workspace;
    private final GuardedFiles guarded;
    private final String root;

    public Authority(HostRules hostRules, List<Agent> agents, Optional<Workspace> workspace, GuardedFiles guarded) {
        this.hostRules = hostRules;
        this.agents = agents;
        this.workspace = workspace;
        this.guarded = guarded;
        this.root = workspace.map(folder -> FileNames.prefix(folder.root())).orElse("/");
    }

    /** Whether some call of this tool could be allowed, so that it is worth a place in the prompt. */
    public boolean offers(String tool) {
        return !hostRules.deniesAll(tool) && agents.stream().allMatch(agent -> agent.allowsTool(tool));
    }

    public boolean offersSkill(String name) {
        return agents.stream().allMatch(agent -> agent.allowsSkill(name)) && !denies("skill", name);
    }

    /** Whether the rules deny a call with this main argument outright. */
    public boolean denies(String tool, String argument) {
        return judge(tool, Subject.of(argument), Permission.ALLOW, "").permission() == Permission.DENY;
    }

    /** Whether any rule keeps a file from being read without asking. */
    public boolean limitsReading() {
        return Stream.concat(hostRules.all(), agents.stream().flatMap(agent -> agent.permissions().stream()))
                .anyMatch(rule -> rule.permission() != Permission.ALLOW && rule.coversTool("read"));
    }

    /** Whether a file may be read without asking, by its relative path with links resolved. */
    public boolean mayRead(String path) {
        return judge("read", file(path, false), Permission.ALLOW, "").isAllowed();
    }

    /** Whether a path controls git or the agents, and no rule lets the run write below it unasked. */
    boolean protects(String path) {
        return guarded.isProtected(path)
                && !judge("write", file(path + "/any", true), Permission.ASK, "")
                        .isAllowed();
    }

    List<String> usualProtectedPaths() {
        return guarded.usualPaths;
    }

    /**
     * Judges a call by its main argument.
     *
     * @param unruled what holds where none of the host's rules matches
     * @throws IllegalArgumentException if a file tool's path leads out of the workspace
     */
    public Verdict judge(String tool, JsonNode mainArgument, Permission unruled) {
        for (Agent agent : agents) {
            if (!agent.allowsTool(tool)) {
                return new Verdict(Permission.DENY, "the agent '%s' may not use this tool".formatted(agent.name()), "");
            }
        }
        String command = tool.equals("bash") ? mainArgument.asText() : "";
        Verdict verdict = Verdict.ALLOWED;
        for (Subject subject : subjects(tool, mainArgument)) {
            verdict = verdict.and(judge(tool, subject, unruled, command));
        }
        // "Always" covers one command, never the shell.
        return command.isEmpty() ? verdict : new Verdict(verdict.permission(), verdict.reason(), "bash\0" + command);
    }

    private List<Subject> subjects(String tool, JsonNode argument) {
        if (tool.equals("bash")) {
            return ShellLine.subjects(argument.asText());
        }
        if (workspace.isPresent() && (tool.equals("read") || WRITING_TOOLS.contains(tool))) {
            return paths(workspace.get(), argument.asText()).stream()
                    .map(path -> file(path, WRITING_TOOLS.contains(tool)))
                    .toList();
        }
        return (argument.isArray() && !argument.isEmpty() ? argument.valueStream() : Stream.of(argument))
                .map(value -> Subject.of(value.isContainerNode() ? value.toString() : value.asText()))
                .toList();
    }

    /** Where a path leads, and its own name if that is a link's: a rule about either holds. */
    private static List<String> paths(Workspace workspace, String given) {
        Path real = workspace.confine(given);
        Path named = FileNames.resolve(workspace.root(), given).normalize();
        return Stream.of(real, named)
                .distinct()
                .filter(path -> path.startsWith(workspace.root()))
                .map(workspace::relative)
                .toList();
    }

    private Subject file(String path, boolean writing) {
        return new Subject.File(root, path, guarded.guard(path, writing));
    }

    private Verdict judge(String tool, Subject subject, Permission unruled, String command) {
        Predicate<PermissionRule> matches = rule -> subject.isCoveredBy(rule) || coversLine(rule, command);
        Optional<PermissionRule> hostRule = hostRules.decide(tool, matches);
        Verdict host = hostRule.map(rule -> byRule("the host", tool, rule))
                .orElseGet(() -> new Verdict(unruled, "it may change things", tool));
        Verdict verdict = agents.isEmpty() ? host : Verdict.ALLOWED;
        for (Agent agent : agents) {
            Optional<PermissionRule> rule = HostRules.lastMatch(agent.permissions(), tool, matches);
            Verdict own = rule.map(found -> byRule("the agent '" + agent.name() + "'", tool, found))
                    .orElse(Verdict.ALLOWED);
            boolean widens = agent.isTrusted() && rule.isPresent() && host.permission() == Permission.ASK;
            verdict = verdict.and(widens ? own : host.and(own));
        }
        for (List<PermissionRule> rules : hostRules.inherited()) {
            verdict = verdict.and(HostRules.lastMatch(rules, tool, matches)
                    .map(rule -> byRule("the run that started this session", tool, rule))
                    .orElse(Verdict.ALLOWED));
        }
        for (HostRules earlier : hostRules.earlier()) {
            verdict = verdict.and(
                    new Authority(earlier, agents, workspace, guarded).judge(tool, subject, unruled, command));
        }
        return subject instanceof Subject.File file
                ? guard(tool, file, hostRule).and(verdict)
                : verdict;
    }

    /** A guarded file asks, unless the host's rule for it names such files. */
    private Verdict guard(String tool, Subject.File file, Optional<PermissionRule> hostRule) {
        if (file.guard() == Guard.NONE
                || hostRule.filter(rule -> guarded.isNamedBy(file.below(rule.argumentPattern()), file.guard()))
                        .isPresent()) {
            return Verdict.ALLOWED;
        }
        String why = file.guard() == Guard.SECRET ? " may hold secrets" : " controls git or the agents";
        return new Verdict(Permission.ASK, file.path() + why, tool + "\0file\0" + file.path());
    }

    private static Verdict byRule(String owner, String tool, PermissionRule rule) {
        return new Verdict(rule.permission(), owner + " has the rule " + rule, tool + "\0" + rule);
    }

    /** A rule covers all that a command chains if it spells the command out, or objects to a chain such as {@code curl * | sh}. */
    private static boolean coversLine(PermissionRule rule, String command) {
        String pattern = rule.argumentPattern();
        boolean objectsToChain =
                rule.permission() != Permission.ALLOW && pattern.chars().anyMatch(c -> ";&|>".indexOf(c) >= 0);
        return !command.isEmpty()
                && (pattern.equals(command)
                        || (objectsToChain && Subject.of(command).isCoveredBy(rule)));
    }
}
