package dev.tandem.core.run;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.agent.Skill;
import dev.tandem.core.agent.Skills;
import dev.tandem.core.agent.internal.ToolNames;
import dev.tandem.core.internal.text.Spelling;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.run.internal.policy.HostRules;
import dev.tandem.core.run.internal.policy.RuleCheck;
import dev.tandem.core.session.Lineage;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.core.tool.Tool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks and combines the restrictions of a run and its session, and hands them down to its subagents' sessions. */
final class RunAccess {
    private final Setup setup;
    private final Roster roster;
    private final RunRequest request;
    private final RuleCheck check;
    private final List<String> warnings = new ArrayList<>();
    private SessionAccess access = SessionAccess.NONE;
    private List<HostRules> earlier = List.of();

    /** Throws {@link IllegalArgumentException} if the request has a restriction that could never apply. */
    RunAccess(Setup setup, Roster roster, RunRequest request) {
        this.setup = setup;
        this.roster = roster;
        this.request = request;
        this.check = check(setup, roster.workspace(), roster.skills());
        request.policy.ifPresent(policy -> check.require(policy.rules()));
        for (String name : request.allowedTools.orElse(List.of())) {
            check.unknownTool(name).ifPresent(cause -> {
                throw new IllegalArgumentException("Cannot limit the run's tools: " + cause + ".");
            });
        }
    }

    /** Tools reach the workspace, and the folders of skills. */
    static RuleCheck check(Setup setup, Optional<Workspace> folder, Skills skills) {
        Stream<Path> skillFolders = skills.list().stream().flatMap(skill -> skill.folder().stream());
        return new RuleCheck(
                folder.map(workspace -> Stream.concat(Stream.of(workspace.root()), skillFolders)
                                .toList())
                        .orElse(List.of()),
                setup.hostTools.stream().map(Tool::spec).toList());
    }

    /** Takes on a session's restrictions, or throws {@link IllegalArgumentException} if they cannot be obeyed here. */
    void enter(Session session) {
        access = setup.sessions.access(session.id());
        access.directory().ifPresent(directory -> requireWorkspace(session, directory));
        if (access.areRulesChecked()) {
            check.require(access.rules());
        } else {
            warnings.addAll(check.problems(access.rules()));
        }
        List<Session> chain = Lineage.upwards(setup.sessions, session);
        List<Session> ancestors = chain.subList(1, chain.size());
        // A session above may have gained rules since it started this one.
        for (Session above : ancestors) {
            if (!above.access().rules().equals(access.rules())) {
                access = access.inheriting(withBothWriters(above.access().rules()));
            }
        }
        if (session.parentId().isPresent() && session.access().inherited().isEmpty()) {
            ancestors.forEach(above -> access = narrowed(access, roster.agents().get(above.agent())));
            warnings.add("The restrictions that this session started under were not stored."
                    + " It runs under those that the sessions above it have now.");
        }
        rules().all()
                .filter(rule -> rule.permission() != Permission.ALLOW)
                .distinct()
                .forEach(this::warnOfMisspeltName);
    }

    /** Agents and skills may be added at any time, so a name that is nearly one of theirs is only a warning. */
    private void warnOfMisspeltName(PermissionRule rule) {
        String pattern = rule.argumentPattern().toLowerCase(Locale.ROOT);
        Stream<String> known = switch (rule.toolPattern().toLowerCase(Locale.ROOT)) {
            case "task" -> roster.agents().list().stream().map(Agent::name);
            case "skill" -> roster.skills().list().stream().map(Skill::name);
            default -> Stream.of();
        };
        List<String> near = known.filter(name -> Spelling.within(1, pattern, name.toLowerCase(Locale.ROOT)))
                .toList();
        if (!near.isEmpty() && !pattern.contains("*") && near.stream().noneMatch(pattern::equalsIgnoreCase)) {
            warnings.add("The rule %s has no effect; did you mean '%s'?".formatted(rule, near.get(0)));
        }
    }

    private void requireWorkspace(Session session, Path directory) {
        Optional<Path> root = roster.workspace().map(Workspace::root);
        if (root.isPresent()
                && !(Files.isDirectory(directory)
                        && Workspace.at(directory).root().equals(root.get()))) {
            throw new IllegalArgumentException("The session '%s' works in %s, so it cannot run in the workspace %s."
                    .formatted(session.id(), directory, root.get()));
        }
    }

    /** What the run should report once it has started. */
    List<String> warnings() {
        return warnings;
    }

    HostRules rules() {
        return new HostRules(
                setup.policy.rules(), request.policy.map(Policy::rules), access.rules(), access.inherited(), earlier);
    }

    /** Adds the rules that a resumed run had before it was cut off. Call it after {@link #enter}. */
    void keep(List<HostRules> policies, List<List<PermissionRule>> inherited) {
        earlier = policies;
        inherited.stream()
                .filter(rules -> !access.inherited().contains(rules))
                .forEach(rules -> access = access.inheriting(rules));
    }

    /** What these agents restrict, as lists of inherited rules. */
    List<List<PermissionRule>> restrictions(List<Agent> agents) {
        return agents.stream()
                .flatMap(agent -> narrowed(SessionAccess.NONE, agent).inherited().stream())
                .toList();
    }

    /** What a subagent's session keeps: the lead's access, the request's rules, and the restrictions of these agents. */
    SessionAccess handedDown(List<Agent> agents) {
        SessionAccess child = access.inheriting(
                withBothWriters(request.policy.map(Policy::rules).orElse(List.of())));
        for (HostRules before : earlier) {
            if (!before.request().equals(request.policy.map(Policy::rules))) {
                child = child.inheriting(withBothWriters(before.request().orElse(List.of())));
            }
        }
        for (Agent agent : agents) {
            child = narrowed(child, agent);
        }
        return child;
    }

    /** Inherited rules are matched as written, so each denial of {@code write} or {@code edit} is repeated for the other. */
    private static List<PermissionRule> withBothWriters(List<PermissionRule> rules) {
        return rules.stream().flatMap(ToolNames::withImpliedDenial).toList();
    }

    /** Agents may be edited or deleted, so what they allow is written out as rules. */
    private SessionAccess narrowed(SessionAccess wider, Agent agent) {
        List<PermissionRule> offered = new ArrayList<>();
        if (agent.tools().isPresent()) {
            offered.add(PermissionRule.of("*", "*", Permission.DENY));
            check.tools().stream()
                    .filter(agent::allowsTool)
                    .forEach(tool -> offered.add(PermissionRule.of(tool, "*", Permission.ALLOW)));
        }
        roster.skills().list().stream()
                .map(Skill::name)
                .filter(skill -> !agent.allowsSkill(skill))
                .forEach(skill -> offered.add(PermissionRule.of("skill", skill, Permission.DENY)));
        SessionAccess limited = offered.isEmpty() ? wider : wider.inheriting(offered);
        return agent.permissions().isEmpty() ? limited : limited.inheriting(agent.permissions());
    }

    /** An agent's file may deny tools that this host lacks, but a name that is one edit away from a real tool is a typo. */
    void checkSpelling(Agent agent) {
        for (String name : agent.restrictedTools()) {
            check.misspelt(name).ifPresent(meant -> {
                throw new IllegalArgumentException(
                        "The agent '%s' (%s) restricts '%s', which is no tool; did you mean '%s'?"
                                .formatted(agent.name(), agent.source(), name, meant));
            });
        }
    }
}
