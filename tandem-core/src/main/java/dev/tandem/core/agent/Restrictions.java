package dev.tandem.core.agent;

import dev.tandem.core.agent.internal.NamePattern;
import dev.tandem.core.agent.internal.RulePatterns;
import dev.tandem.core.agent.internal.ToolNames;
import dev.tandem.core.internal.frontmatter.Field;
import dev.tandem.core.internal.frontmatter.FrontMatter;
import dev.tandem.core.internal.frontmatter.FrontMatter.Warning;
import dev.tandem.core.internal.frontmatter.FrontMatterException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the keys of an agent's file that limit its tools. What is unclear is an error, and never a wider grant. */
final class Restrictions {
    private static final Set<String> PATH_TOOLS = Set.copyOf(RulePatterns.FILE_TOOLS);

    private final FrontMatter file;
    private final Agent.Builder agent;
    private final List<Warning> warnings;

    /** The tools that the list grants for some arguments only. */
    private final Set<String> limited = new LinkedHashSet<>();

    Restrictions(FrontMatter file, Agent.Builder agent, List<Warning> warnings) {
        this.file = file;
        this.agent = agent;
        this.warnings = warnings;
    }

    /** Rules are added from the most general key to the most restrictive, since the last match wins. */
    void read(boolean copilot) throws FrontMatterException {
        Optional<Field> tools = AgentKey.TOOLS.in(file);
        if (tools.isPresent() && tools.get().isMap()) {
            readSwitches(tools.get());
        } else if (tools.isPresent()) {
            readList(tools.get(), copilot);
        }
        checkValuelessLists();
        AgentKey.AGENTS.read(file, this::readSubagents);
        AgentKey.PERMISSION.read(file, this::readPermissions);
        AgentKey.DISALLOWED_TOOLS.read(file, this::readDisallowed);
        AgentKey.PERMISSION_MODE.read(file, this::readPermissionMode);
        AgentKey.READ_ONLY.read(file, field -> forbidChangesIf(field.bool()));
    }

    /** Many real files have a bare {@code tools:} and mean all tools. Commenting the last item out does not mean that. */
    private void checkValuelessLists() throws FrontMatterException {
        for (Field field : file.fields()) {
            boolean isList = Stream.of(AgentKey.TOOLS, AgentKey.AGENTS, AgentKey.SKILLS)
                    .anyMatch(key -> key.isSpelt(field.key()));
            if (isList && field.isEmpty() && file.linesOf(field).stream().anyMatch(line -> line.contains("#"))) {
                throw field.error("'%s' holds only comments; write [] for none, or remove the key for all"
                        .formatted(field.key()));
            }
            if (AgentKey.TOOLS.isSpelt(field.key()) && AgentKey.TOOLS.in(file).isEmpty()) {
                warn(field, "'%s' has no value, which allows every tool; [] allows none".formatted(field.key()));
            }
        }
    }

    private void readList(Field field, boolean copilot) throws FrontMatterException {
        String whole = field.isList() ? "" : FrontMatter.fold(field.text());
        if (Set.of("all", "alltools", "true").contains(whole)) {
            return;
        }
        List<ToolEntry> entries = Set.of("none", "false").contains(whole) ? List.of() : ToolEntry.listedIn(field);
        Set<String> granted = new LinkedHashSet<>();
        Set<String> unlimited = new LinkedHashSet<>();
        for (ToolEntry entry : entries) {
            List<String> tools = copilot ? withWrite(entry.name()) : ToolNames.resolve(entry.name());
            granted.addAll(tools);
            (entry.coversEveryCall() ? unlimited : limited).addAll(tools);
        }
        limited.removeAll(unlimited);
        for (String tool : limited) {
            addRule(tool, "*", Permission.DENY);
            entries.stream()
                    .filter(entry -> ToolNames.resolve(entry.name()).contains(tool))
                    .flatMap(entry -> entry.arguments().stream())
                    .forEach(argument -> addRule(tool, argument, Permission.ALLOW));
        }
        agent.tools(granted.toArray(String[]::new));
        reportUnknown(field, entries.stream().map(ToolEntry::name).toList());
    }

    /** In Copilot's lists and OpenCode's maps, {@code edit} covers making files too. */
    private static List<String> withWrite(String name) {
        return name.equalsIgnoreCase("edit") ? List.of("edit", "write") : ToolNames.resolve(name);
    }

    /** The tools that a name stands for, with both {@code write} and {@code edit} if it stands for either. */
    private static List<String> withOtherWriter(String name) {
        return ToolNames.resolve(name).stream()
                .flatMap(tool -> Stream.concat(Stream.of(tool), ToolNames.otherWriter(tool).stream()))
                .distinct()
                .toList();
    }

    private static boolean restricts(Field entry) throws FrontMatterException {
        List<Field> values = entry.isMap() ? entry.entries() : List.of(entry);
        return values.stream().anyMatch(value -> value.toString().strip().matches("(?i)deny|false|no|off|n|0"));
    }

    /** The tools that a key of a map stands for, less those to which the map gives a key of their own. */
    private static List<String> toolsOf(Field entry, Field map) throws FrontMatterException {
        List<String> keys = map.entries().stream().map(Field::key).toList();
        return (entry.key().equalsIgnoreCase("edit") || restricts(entry)
                        ? withOtherWriter(entry.key())
                        : ToolNames.resolve(entry.key()))
                .stream()
                        .filter(tool -> tool.equalsIgnoreCase(entry.key())
                                || keys.stream().noneMatch(tool::equalsIgnoreCase))
                        .toList();
    }

    private void readSwitches(Field map) throws FrontMatterException {
        boolean anyOff = false;
        for (Field entry : map.entries()) {
            boolean on = entry.bool();
            anyOff |= !on;
            if (!on) {
                checkSpelling(entry, entry.key());
            }
            toolsOf(entry, map).forEach(tool -> agent.switchTool(tool, on));
        }
        if (!anyOff) {
            warn(map, "a map that turns nothing off leaves every tool on; use a list to allow only these");
        }
        reportUnknown(map, map.entries().stream().map(Field::key).toList());
    }

    private void readSubagents(Field field) throws FrontMatterException {
        List<String> names = field.list();
        if (!names.contains("*")) {
            if (!limited.add("task")) {
                throw field.error("'agents' and the list of tools both say which agents it may start; keep one");
            }
            addRule("task", "*", Permission.DENY);
            names.forEach(name -> addRule("task", name, Permission.ALLOW));
        }
    }

    private void readPermissions(Field field) throws FrontMatterException {
        if (field.isList()) {
            readRuleList(field);
            return;
        }
        if (!field.key().equalsIgnoreCase("permission")) {
            warn(field, "'" + field.key() + "' was read as 'permission'");
        }
        if (!field.isMap()) {
            addStatedRule(field, "*", "*");
            return;
        }
        checkCatchAll(field);
        for (Field entry : field.entries()) {
            checkSpelling(entry, entry.key());
            if (entry.isMap()) {
                checkCatchAll(entry);
            }
            for (String tool : toolsOf(entry, field)) {
                for (Field rule : entry.isMap() ? entry.entries() : List.of(entry)) {
                    addStatedRule(rule, tool, entry.isMap() ? rule.key() : "*");
                }
            }
        }
        reportUnknown(field, field.entries().stream().map(Field::key).toList());
    }

    /** OpenCode 2's form: a list of {@code {action, resource, effect}}. */
    private void readRuleList(Field list) throws FrontMatterException {
        List<String> names = new ArrayList<>();
        for (Field item : list.items()) {
            Map<String, Field> parts = new HashMap<>();
            item.entries().forEach(part -> parts.put(FrontMatter.fold(part.key()), part));
            Field action = parts.get("action");
            Field resource = parts.get("resource");
            Field effect = parts.get("effect");
            if (action == null
                    || resource == null
                    || effect == null
                    || item.entries().size() > 3) {
                throw item.error("a rule has the keys action, resource and effect, not " + item);
            }
            String name = action.text();
            checkSpelling(action, name);
            names.add(name);
            for (String tool : restricts(effect) ? withOtherWriter(name) : withWrite(name)) {
                addStatedRule(effect, tool, resource.text());
            }
        }
        reportUnknown(list, names);
    }

    private void checkCatchAll(Field map) throws FrontMatterException {
        map.entries().stream()
                .skip(1)
                .filter(entry -> entry.key().equals("*"))
                .forEach(entry -> warn(entry, "the last match wins, so '*' cancels the rules above it; put it first"));
    }

    private void addStatedRule(Field rule, String tool, String argument) throws FrontMatterException {
        Permission permission = switch (rule.toString().strip().toLowerCase(Locale.ROOT)) {
            case "allow", "true" -> Permission.ALLOW;
            case "ask" -> Permission.ASK;
            case "deny", "false" -> Permission.DENY;
            default -> throw rule.expected("allow, ask or deny");
        };
        for (String other : limited) {
            if (permission != Permission.DENY && NamePattern.matches(tool, other)) {
                throw rule.error("this rule would lift the limit that is set on '" + other + "' above; keep one");
            }
        }
        if (permission == Permission.ALLOW) {
            addRule(tool, argument, permission);
        } else {
            restrict(rule, tool, argument, permission);
        }
    }

    private void readDisallowed(Field field) throws FrontMatterException {
        List<String> names = new ArrayList<>();
        for (ToolEntry entry : ToolEntry.listedIn(field)) {
            // Taking every word for a tool can only forbid more.
            for (String name : entry.name().split(" +", -1)) {
                checkSpelling(field, name);
                names.add(name);
                if (entry.coversEveryCall()) {
                    ToolNames.resolve(name).forEach(agent::withoutTools);
                }
                for (String argument : entry.arguments()) {
                    for (String tool : withOtherWriter(name)) {
                        disallow(field, tool, argument);
                    }
                }
            }
        }
        reportUnknown(field, names);
    }

    /** As in an ignore file, a path that does not say where it starts is at any depth. */
    private void disallow(Field field, String tool, String argument) throws FrontMatterException {
        restrict(field, tool, argument, Permission.DENY);
        if (PATH_TOOLS.contains(tool) && !argument.matches("(?s)(\\./|~/|[*/]).*")) {
            addRule(tool, "*/" + argument, Permission.DENY);
        }
    }

    /** Adds a rule that asks or denies. {@code /x} is absolute or at the top of the workspace, and {@code //x} absolute. */
    private void restrict(Field field, String tool, String argument, Permission permission)
            throws FrontMatterException {
        boolean isPath = RulePatterns.isPath(tool, argument);
        String pattern = isPath && argument.startsWith("~/")
                ? System.getProperty("user.home").replace('\\', '/') + argument.substring(1)
                : argument;
        Optional<String> mistake = RulePatterns.mistake(tool, pattern.replace('?', '*'), false);
        if (mistake.isPresent()) {
            throw field.error("'%s' restricts nothing of %s: %s".formatted(argument, tool, mistake.get()));
        }
        addRule(tool, pattern, permission);
        if (isPath && argument.startsWith("/")) {
            addRule(tool, argument.substring(1), permission);
        }
    }

    private void readPermissionMode(Field field) throws FrontMatterException {
        String mode = FrontMatter.fold(field.text());
        forbidChangesIf(mode.equals("plan"));
        if (Set.of("acceptedits", "auto", "dontask", "bypasspermissions", "delegate")
                .contains(mode)) {
            warn(field, field.key() + " '" + field.text() + "' has no effect: the host decides what needs approval");
        } else if (!mode.equals("plan") && !mode.equals("default")) {
            throw field.expected("default, plan, acceptEdits, auto, dontAsk or bypassPermissions");
        }
    }

    private void forbidChangesIf(boolean readOnly) {
        if (readOnly) {
            agent.withoutTools("write", "edit", "bash", "repo.index");
        }
    }

    /** Rules know only {@code *}. Other wildcards are rewritten so that a restriction covers no less than it did. */
    private void addRule(String tool, String argument, Permission permission) {
        String pattern = permission == Permission.ALLOW ? argument : argument.replace('?', '*');
        if (PATH_TOOLS.contains(tool)) {
            pattern = pattern.replaceFirst("^\\./", "");
            if (pattern.contains("**/")) {
                String direct = pattern.replace("**/", "").replace("**", "*");
                agent.addRule(PermissionRule.of(tool, direct, permission));
            }
        }
        agent.addRule(PermissionRule.of(tool, pattern.replace("**", "*"), permission));
    }

    /** A misspelt name in a restriction would leave the real tool on. */
    private static void checkSpelling(Field field, String name) throws FrontMatterException {
        Optional<String> meant = ToolNames.likelyMeant(name);
        if (meant.isPresent()) {
            throw field.error("no tool is named '%s'; did you mean '%s'?".formatted(name, meant.get()));
        }
    }

    private void reportUnknown(Field field, List<String> names) {
        List<String> unknown = names.stream()
                .filter(name -> !ToolNames.isKnown(name))
                .distinct()
                .toList();
        if (!unknown.isEmpty()) {
            warn(field, "unknown tools, which count only if the host supplies them: " + String.join(", ", unknown));
        }
    }

    private void warn(Field field, String message) {
        warnings.add(new Warning(field.line(), message));
    }
}
