package dev.tandem.core.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables, {@code ¶} ends a line. */
class AgentFileTest {
    private static Agents loadText(String text) {
        return Agents.builder().text("a", text.replace('¶', '\n')).build();
    }

    private static Agents load(String frontMatter) {
        return loadText("---\n" + frontMatter + "\n---\nPrompt.\n");
    }

    private static String usable(Agent agent) {
        return String.join(
                " ",
                Stream.of("read", "write", "edit", "glob", "grep", "bash", "task", "git_log")
                        .filter(agent::allowsTool)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', emptyValue = "", textBlock = """
            mode: all                                           | read write edit glob grep bash task git_log
            tools:                                              | read write edit glob grep bash task git_log
            tools: *                                            | read write edit glob grep bash task git_log
            tools: []                                           | ``
            tools: ""                                           | ``
            tools: none                                         | ``
            tools: all but bash                                 | ``
            tools: ["read", "scan"]                             | read glob grep
            tools: Read                                         | read
            tools: Read, Grep,                                  | read grep
            tools: Read Grep Bash(git log:*)                    | read grep bash
            tools:¶  - read¶  - MultiEdit                       | read edit
            tools:¶- read¶- LS                                  | read glob
            tools:¶\t- read¶\t- grep                            | read grep
            tools:¶  – read¶  – grep                            | read grep
            tools:Read                                          | read
            tools：Read                                         | read
            TOOLS:\t[“Read”, ‘Grep’]                            | read grep
            tools: [Read, "Grep”]                               | read grep
            allowed-tools: Read                                 | read
            tools: ['search', 'edit/editFiles', 'runCommands']  | write edit glob grep bash
            tools: ['read/problems', 'execute/runTests']        | ``
            tools: git_*                                        | git_log
            tools: mcp__git__log                                | git_log
            tools: {bash: false}                                | read write edit glob grep task git_log
            tools: {Edit: No, bash: true}                       | read glob grep bash task git_log
            tools: {write: true, edit: false, list: false}      | read write grep bash task git_log
            tools: {"*": false, read: true}                     | read
            disallowedTools: Write, Edit, git_*                 | read glob grep bash task
            tools: Read, Bash¶disallowed-tools: Bash            | read
            permission: {edit: deny, bash: ask}                 | read glob grep bash task git_log
            permission: {"*": deny, read: allow}                | read
            permission: deny                                    | ``
            permissions: {bash: {make: allow, "*": deny}}       | read write edit glob grep task git_log
            permissionMode: plan                                | read glob grep task git_log
            disallowedTools: Write Bash                         | read glob grep task git_log
            disallowedTools: MultiEdit                          | read glob grep bash task git_log
            tools: {write: No}                                  | read glob grep bash task git_log
            tools: {patch: false}                               | read glob grep bash task git_log
            permission: {write: deny}                           | read glob grep bash task git_log
            permission: {edit: allow, write: deny}              | read edit glob grep bash task git_log
            tools: Read, Edit¶disallowedTools: Write            | read edit
            permissions:¶- {action: edit, resource: "*", effect: deny}¶- {action: subagent, resource: "*", effect: deny} | read glob grep bash git_log
            permissions:¶- {action: "*", resource: "*", effect: deny}¶- {action: shell, resource: "git *", effect: allow} | bash
            readonly: true                                      | read glob grep task git_log
            agents: []                                          | read write edit glob grep bash git_log
            x: &r {tools: [read]}¶<<: *r¶tools: [grep]          | grep
            description: Use when: tests fail¶tools: Read       | read
            description: A:\\n<x>¶user: "a"¶user: b¶</x>¶tools: Read | read
            """)
    void readsEveryFormOfRestriction(String frontMatter, String tools) {
        assertThat(usable(load(frontMatter).get("a"))).isEqualTo(tools);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name: a¶mode: primry                     | a:3: mode is "primry"; expected primary, subagent or all
            tols: [read]                             | a:2: unknown key 'tols'; did you mean 'tools'?
            tools: Bash¶disalowedTools: Bash         | a:3: unknown key 'disalowedTools'; did you mean 'disallowedTools'?
            permision: {edit: deny}                  | a:2: unknown key 'permision'; did you mean 'permission'?
            description: a: b¶tool: Read             | a:3: 'tool' is read as part of 'description'
            description: a¶  tools: Read             | a:3: 'tools' is read as part of 'description'
            description: a¶tools = Read              | a:3: 'tools' is read as part of 'description'
            tools: [read, grep                       | a:2: 'tools' is not valid YAML
            tools: Read¶Tools: Bash                  | a:3: 'Tools' is given twice
            tools: Read¶allowed-tools: Bash          | a:3: 'tools' and 'allowed-tools' mean the same
            tools:¶  - bash: false                   | a:3: an item of 'tools' is {bash: false}; expected text
            tools: "*, !bash"                        | a:2: '!bash' in 'tools' is not the name of a tool
            tools:¶  bash: flase                     | a:3: bash is "flase"; expected true or false
            tools:¶  bsah: false                     | a:3: no tool is named 'bsah'; did you mean 'bash'?
            tools:¶bash: false                       | a:3: 'bash' restricts nothing here
            permission:¶edit: deny                   | a:3: 'edit' restricts nothing here
            disallowedTools: Wrte                    | a:2: no tool is named 'Wrte'; did you mean 'write'?
            permission:¶  edit: dney                 | a:3: edit is "dney"; expected allow, ask or deny
            permission:¶  edit:                      | a:3: edit is ""; expected allow, ask or deny
            permission:¶  bash:¶    *: deny          | a:4: 'permission' is not valid YAML
            tools: Bash(ls)¶permission: allow        | a:3: this rule would lift the limit that is set on 'bash'
            tools:¶#  - read¶#  - grep               | a:2: 'tools' holds only comments
            skills:¶#  - release                     | a:2: 'skills' holds only comments
            agents:¶  # - explore                    | a:2: 'agents' holds only comments
            tools: # read¶mode: all                  | a:2: 'tools' holds only comments
            name: amode: primarytools: [read]        | a:2: 'tools' is read as part of 'name'
            description: Reviews tools: Read, Grep   | a:2: 'tools' is read as part of 'description'
            permission: {read: {"*.{a,b}": deny}}    | a:2: '*.{a,b}' restricts nothing of read
            disallowedTools: Read(a\\*)            | a:2: 'a\\*' restricts nothing of read
            permissions:¶- {action: edit, efect: deny} | a:3: a rule has the keys action, resource and effect
            prompt: "{file:./a.txt}"                 | a:2: {file:...} and {env:...} are not read
            permissionMode: paln                     | a:2: permissionMode is "paln"
            excludeTools: [bash]                     | a:2: unknown key 'excludeTools' restricts nothing
            tool_denylist: bash                      | a:2: unknown key 'tool_denylist' restricts nothing
            temperature: warm                        | a:2: temperature is "warm"; expected a number
            steps: 0                                 | a:2: steps is "0"; expected 1 or more
            x: &x [*x]                               | a:2: the front matter is past a limit
            just some words                          | a:2: the front matter is not valid YAML
            """)
    void refusesWhatIsUnclearWithItsLine(String frontMatter, String problem) {
        Agents agents = load(frontMatter);

        assertThat(agents.problems()).singleElement().asString().startsWith(problem);
        assertThatThrownBy(() -> agents.get("a"))
                .isInstanceOf(AgentException.class)
                .hasMessageContaining(problem);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "---¶tools: Read¶Prompt.",
                "name: a¶tools: Read¶---¶Prompt.",
                "# Title¶¶---¶tools: Read¶---¶Prompt.",
                "```markdown¶---¶tools: Read¶---¶Prompt.¶```",
                "---¶name: a¶---¶tools: Read¶---¶Prompt.",
                "---name: reviewermode: primarytools: [\"read\", \"scan\"]---¶You review.",
                "--- name: a tools: Read ---¶Prompt.",
                "---tools: Read¶---¶Prompt.",
                "¶ ¶"
            })
    void refusesARestrictionOutsideTheFences(String text) {
        assertThat(loadText(text).problems()).singleElement().matches(Problem::isError);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tools: Read, Raed, WebFetch               | unknown tools, which count only if the host supplies them: Raed, WebFetch
            tools: {read: true}                       | a map that turns nothing off leaves every tool on
            tools:                                    | 'tools' has no value, which allows every tool
            capabilities: [read]                      | unknown key 'capabilities' has no effect
            mod: subagent                             | unknown key 'mod' has no effect
            permissions: {edit: deny}                 | 'permissions' was read as 'permission'
            permission: {bash: {rm: deny, "*": ask}}  | '*' cancels the rules above it
            permissionMode: bypassPermissions         | has no effect
            hooks: {PreToolUse: []}                   | hooks are not run
            description: Use when: red                | read as plain text
            """)
    void warnsOfWhatItCannotHonour(String frontMatter, String warning) {
        Agents agents = load(frontMatter);

        assertThat(agents.problems()).singleElement().asString().contains("a:2: warning: ", warning);
        assertThat(agents.get("a").prompt()).isEqualTo("Prompt.");
    }

    @Test
    void keepsRulesInOrder() {
        Agent agent = load("""
                        tools: Bash(git diff:*), Task(explore, general), Read, Edit
                        permission:
                          read: {"*": ask, "docs/**": allow, "**/.env?": deny}
                        disallowedTools: Edit(./pom.xml)""").get("a");

        assertThat(agent.permissions())
                .map(Object::toString)
                .containsExactly(
                        "deny bash(*)",
                        "allow bash(git diff)",
                        "allow bash(git diff *)",
                        "deny task(*)",
                        "allow task(explore)",
                        "allow task(general)",
                        "ask read(*)",
                        "allow read(docs/*)",
                        "deny read(.env*)",
                        "deny read(*/.env*)",
                        "deny edit(pom.xml)",
                        "deny write(pom.xml)");
        assertThat(agent.isTrusted()).isFalse();
    }

    @Test
    void readsTheOtherKeys() {
        Agents agents = loadText("""

                ---
                Name: “Code Reviewer”
                description: >
                  It’s a “careful”
                  reader 🧐
                Mode: Primary
                model: [sonnet, opus]
                temperature: 0,2
                maxTurns: 7
                hidden: Yes
                skills: [java-*]
                color: "#f00"
                ---

                First.

                ---
                Second.
                """);
        Agent agent = agents.get("code reviewer");

        assertThat(agents.problems()).isEmpty();
        assertThat(agents.get("a")).isSameAs(agent);
        assertThat(agent.name()).isEqualTo("Code Reviewer");
        assertThat(agent.description()).isEqualTo("It’s a “careful” reader 🧐");
        assertThat(agent.mode()).isEqualTo(AgentMode.PRIMARY);
        assertThat(agent.model()).hasValue("sonnet");
        assertThat(agent.temperature()).hasValue(0.2);
        assertThat(agent.maxSteps()).hasValue(7);
        assertThat(agent.isHidden()).isTrue();
        assertThat(List.of("java-style", "go")).filteredOn(agent::allowsSkill).containsExactly("java-style");
        assertThat(agent.extras()).containsOnlyKeys("color").containsEntry("color", "#f00");
        assertThat(agent.prompt()).isEqualTo("First.\n\n---\nSecond.");
        assertThat(agent.tools()).isEmpty();
    }

    @Test
    void thePromptMayBeAKey() {
        assertThat(loadText("---¶prompt: You review.¶---¶").get("a").prompt()).isEqualTo("You review.");
        assertThat(load("prompt: First.").get("a").prompt()).isEqualTo("First.\n\nPrompt.");
    }

    @Test
    void aRestrictionOfARootedPathAlsoHoldsAtTheTopOfTheWorkspace() {
        assertThat(load("permission: {read: {/customers/*: deny}}").get("a").permissions())
                .hasToString("[deny read(/customers/*), deny read(customers/*)]");
    }

    @Test
    void listsWhatRemainsOfAnAgentThatOnlyExcludes() {
        assertThat(load("permission: {edit: deny, \"memory_*\": deny}").get("a").tools())
                .hasValue(List.of("read", "glob", "grep", "bash", "skill", "task", "todo", "session_search", "repo.*"));
        assertThat(load("permission: {bash: ask}").get("a").tools()).isEmpty();
    }

    @Test
    void refusesFrontMatterPastALimit() {
        assertThat(load("tools: " + "a ".repeat(30_000)).problems().get(0).message())
                .contains("1000 characters");
        assertThat(load("x: " + "a".repeat(70_000)).problems().get(0).message()).contains("64 KiB");
        StringBuilder yaml = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 18; i++) {
            yaml.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
        }
        assertThat(load(yaml.toString()).problems().get(0).message()).contains("10000 values");
        assertThat(load("x: " + "[".repeat(5000)).problems().get(0).message()).contains("20 levels");
    }

    /** Deletes, doubles or swaps one character anywhere in the fences or keys. */
    @Property(seed = "7", tries = 600)
    void noSlipOfTheFingerSilentlyGrantsBash(
            @ForAll @IntRange(max = 2) int form,
            @ForAll @IntRange(max = 90) int where,
            @ForAll @IntRange(max = 2) int slip) {
        String restriction = List.of("tools: Read, Grep", "tools:\n  bash: false", "permission:\n  bash: deny")
                .get(form);
        StringBuilder text =
                new StringBuilder("---\ndescription: Reviews\n" + restriction + "\ncolor: red\n---\nGo.\n");
        int at = where % (text.length() - 1);
        char c = text.charAt(at);
        switch (slip) {
            case 0 -> text.deleteCharAt(at);
            case 1 -> text.insert(at, c);
            default -> text.deleteCharAt(at).insert(at + 1, c);
        }
        Agents agents = loadText(text.toString());

        assertThat(agents.problems().isEmpty() && agents.get("a").allowsTool("bash"))
                .as(text.toString())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(chars = {0x85, 0x2028, 0x2029})
    void aUnicodeLineEndIsALineEnd(char end) {
        Agents agents = load("description: \"a" + (end + " b").repeat(9) + "\"" + end + "tools: read");
        assertThat(usable(agents.get("a"))).isEqualTo("read");
        assertThat(agents.problems()).isEmpty();
    }
}
