package dev.tandem.core.run;

import static dev.tandem.core.agent.Permission.ALLOW;
import static dev.tandem.core.agent.Permission.ASK;
import static dev.tandem.core.agent.Permission.DENY;
import static dev.tandem.core.run.Direct.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.session.SessionQuery;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTest {
    private static final Policy SHELL = Policy.standard()
            .allow("bash", "git log *")
            .allow("bash", "echo *")
            .allow("bash", "ls")
            .deny("bash", "rm *");

    @TempDir
    Path root;

    private Permission judge(Policy policy, String tool, String subject) {
        try (Tandem tandem = Direct.in(root).policy(policy).build()) {
            return tandem.permission(
                    tool,
                    switch (tool) {
                        case "bash" -> json("command", subject);
                        case "write" -> json("path", subject, "content", "");
                        case "edit" -> json("path", subject, "old_string", "a", "new_string", "b");
                        default -> json("path", subject);
                    });
        }
    }

    @ParameterizedTest
    @CsvSource({
        "read,a.txt,ALLOW",
        "write,a.txt,ASK",
        "bash,ls,ASK",
        "read,.env,ASK",
        "read,app/.ENV.local,ASK",
        "read,.env.example,ALLOW",
        "read,keys/server.pem,ASK",
        "read,src/../.ssh/config,ASK",
        "read,src/Secrets.java,ALLOW",
        "read,.git/HEAD,ALLOW",
        "read,.git/config,ASK"
    })
    void byDefaultOnlyReadingIsAllowed(String tool, String subject, Permission expected) {
        assertThat(judge(Policy.standard(), tool, subject)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ls",
                "git log",
                "git  log -3 2>&1",
                "git log -3 | echo hi && ls",
                "echo 'a; rm b' \"c | d\" $HOME",
                "ls 2>/dev/null # rm x",
                "echo a \\; rm b",
                "ls\n",
                "git log \\\n -3",
                "echo '$(date)'"
            })
    void allowsALineOfAllowedCommands(String command) {
        assertThat(judge(SHELL, "bash", command)).isEqualTo(ALLOW);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git log; touch x",
                "git log && touch x",
                "git log | tee x",
                "git log & touch x",
                "git log\ntouch x",
                "echo $(touch x)",
                "echo \"`touch x`\"",
                "echo hi > .git/config",
                "echo hi >/dev/null.txt",
                "echo <(touch x)",
                "echo #'\ntouch x #'",
                "echo $'\\''; touch x #'",
                "echo \"\\\"\"; touch x",
                "echo 'open",
                "echo <<E\nx\nE",
                "PAGER=x git log",
                "git logx",
                "echo ${x:=y}",
                "echo \"$\\\n(touch x)\"",
                "echo a#; touch x"
            })
    void allowingOneCommandAllowsNoneChainedToIt(String command) {
        assertThat(judge(SHELL, "bash", command)).isEqualTo(ASK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rm -rf x",
                "ls; rm x",
                "echo $(rm x)",
                "A=1 sudo /bin/rm x",
                "'r'm x",
                "if true; then rm x; fi",
                "bash -c 'rm x'"
            })
    void aDenialIsSeenInsideALine(String command) {
        assertThat(judge(Policy.standard().allow("bash").deny("bash", "rm *"), "bash", command))
                .isEqualTo(DENY);
    }

    /** The real shell is the judge: whatever "echo *" allows must create no file. */
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
    void whatEchoAllowsRunsNothingElse() throws Exception {
        String[] atoms = {
            "echo ",
            " ",
            "touch x",
            "touch x",
            ";",
            "&",
            "|",
            "\n",
            "'",
            "\"",
            "\\",
            "#",
            "$",
            "(",
            ")",
            "`",
            ">",
            ">&1",
            "2",
            "a",
            "{",
            "}",
            "<",
            "\\\n",
            ">/dev/null"
        };
        Random random = new Random(3);
        List<String> allowed = new ArrayList<>();
        try (Tandem tandem = Direct.in(root)
                .policy(Policy.standard().allow("bash", "echo *"))
                .build()) {
            while (allowed.size() < 500) {
                String line = "echo "
                        + random.ints(2 + random.nextInt(7), 0, atoms.length)
                                .mapToObj(i -> atoms[i])
                                .collect(Collectors.joining());
                if (line.contains("touch") && tandem.permission("bash", json("command", line)) == ALLOW) {
                    allowed.add(line);
                }
            }
        }
        allowed.addAll(
                0, List.of("bash", "-c", "for line; do (eval \"$line\"; wait) >/dev/null 2>&1; done; ls -A", "bash"));
        Process shell = new ProcessBuilder(allowed).directory(root.toFile()).start();
        assertThat(shell.getInputStream()).isEmpty();
    }

    @Test
    void aWholeLineMayBeNamed() {
        Policy policy = Policy.standard()
                .allow("bash", "make > log && cat log")
                .allow("bash", "curl *")
                .allow("bash", "sh")
                .deny("bash", "curl * | sh");
        assertThat(judge(policy, "bash", "make > log && cat log")).isEqualTo(ALLOW);
        assertThat(judge(policy, "bash", "curl x | sh")).isEqualTo(DENY);
    }

    @Test
    void theLastMatchWins() {
        Policy policy = Policy.standard().deny("write").allow("write", "src/*").ask("write", "src/gen/*");
        assertThat(Stream.of("a", "./src/a/b", "src/GEN/c", "src/../a", root + "/src/a")
                        .map(path -> judge(policy, "write", path)))
                .containsExactly(DENY, ALLOW, ASK, DENY, ALLOW);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".git/hooks/pre-commit",
                "sub/.GIT/config",
                ".git",
                ".tandem/agent/a.md",
                ".claude/agents/a.md",
                ".github/agents/a.md"
            })
    void gitAndAgentFilesAskUnlessAPatternNamesThem(String path) {
        assertThat(judge(Policy.standard().allow("*").allow("write", "*.md"), "write", path))
                .isEqualTo(ASK);
        assertThat(judge(Policy.standard().allow("write", path + "*"), "write", path))
                .isEqualTo(ALLOW);
    }

    @Test
    void aLinkIsJudgedByItsNameAndItsTarget() throws Exception {
        Files.createSymbolicLink(root.resolve("notes"), Path.of(".env"));
        Files.createSymbolicLink(root.resolve("prod.env"), Path.of("plain"));
        Files.createSymbolicLink(root.resolve("hooks"), Path.of(".git/hooks"));
        assertThat(judge(Policy.standard(), "read", "notes")).isEqualTo(ASK);
        assertThat(judge(Policy.standard(), "read", "prod.env")).isEqualTo(ASK);
        assertThat(judge(Policy.standard().allow("write"), "write", "hooks/x")).isEqualTo(ASK);
    }

    @Test
    void protectsTheFolderThatAgentsCameFrom() throws Exception {
        Files.writeString(
                Files.createDirectory(root.resolve("crew")).resolve("a.md"), "---\ndescription: d\n---\nPrompt");
        try (Tandem tandem = Direct.in(root)
                .agents(Agents.builder().folder(root.resolve("crew")).build())
                .protect(root.resolve("state"))
                .policy(Policy.standard().allow("write"))
                .build()) {
            assertThat(Stream.of("crew/b.md", "state/x", "crews")
                            .map(path -> tandem.permission("write", json("path", path, "content", ""))))
                    .containsExactly(ASK, ASK, ALLOW);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"customers", "customers/", "./Customers/eu", "ROOT/customers/*", "ROOT/customers", "**/eu/*"})
    void aDenialHoldsHoweverItsFolderIsWritten(String pattern) throws Exception {
        Policy policy = Policy.standard()
                .deny(
                        "read",
                        pattern.replace("ROOT", root.toRealPath().toString().replace('\\', '/')));
        assertThat(judge(policy, "read", "customers/eu/list.csv")).isEqualTo(DENY);
        assertThat(judge(policy, "read", "customers.md")).isEqualTo(ALLOW);
    }

    @Test
    void aPatternForDotFilesCoversNoOthers() {
        Policy policy = Policy.standard().allow("write", ".*").deny("read", ".*");
        assertThat(judge(policy, "write", ".editorconfig")).isEqualTo(ALLOW);
        assertThat(judge(policy, "write", "src/Main.java")).isEqualTo(ASK);
        assertThat(judge(policy, "read", "src/Main.java")).isEqualTo(ALLOW);
    }

    @Test
    void theFoldersAboveTheWorkspaceNeitherMatchARuleNorLiftAGuard() throws Exception {
        root = Files.createDirectories(root.resolve(".claude/secret-work")).toRealPath();
        Policy policy =
                Policy.standard().allow("write", FileNames.prefix(root) + "*").deny("read", "*secret*");
        assertThat(judge(policy, "read", "a.txt")).isEqualTo(ALLOW);
        assertThat(judge(policy, "write", "a.txt")).isEqualTo(ALLOW);
        assertThat(judge(policy, "write", ".git/hooks/pre-commit")).isEqualTo(ASK);
    }

    @Test
    void aFileThatIsDeniedToOneWritingToolIsDeniedToBoth() {
        Policy open = Policy.standard().allow("*");
        assertThat(judge(open.deny("write", "b/*"), "edit", "b/b.py")).isEqualTo(DENY);
        assertThat(judge(open.deny("write", "b/*"), "edit", "a.py")).isEqualTo(ALLOW);
        assertThat(judge(open.deny("edit"), "write", "a.py")).isEqualTo(DENY);
        assertThat(judge(open.deny("edit").ask("write"), "write", "a.py")).isEqualTo(ASK);
        assertThat(judge(open.deny("edit").allow("edit", "src/*"), "write", "src/a.py"))
                .isEqualTo(ALLOW);
    }

    @Test
    void aDenialOfACommandMayEndAsInClaudeCode() {
        assertThat(judge(Policy.standard().allow("bash").deny("bash", "git push:*"), "bash", "git push -f"))
                .isEqualTo(DENY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            raed   | customers/*           | did you mean 'read'
            view   | *                     | did you mean 'read'
            git_*  | *                     | no tool is named 'git_*'
            read   | /customers/*          | lies outside
            *      | /customers            | lies outside
            read   | C:/customers          | lies outside
            read   | customers\\*          | separate folders with /
            edit   | customers/*.{txt,csv} | one rule for each choice
            read   | key?.txt              | only wildcard
            read   | ^customers/.*         | only wildcard
            read   | `(customers|orders)/*` | only wildcard
            read   | *.txt,*.csv           | one rule for each path
            read   | "customers/*"         | without quotes
            read   | $PWD/customers        | not expanded
            read   | *.[ch]                | brackets
            read   | ~/.ssh/*              | home folder
            read   | ../customers          | without ..
            read   | a//b                  | doubled /
            write  | .                     | whole workspace
            read   | ``                    | empty
            bash   | ` rm *`               | white space
            grep   | customers/*           | deny read
            repo.* | customers/*           | deny read
            memory_list | x                | no required argument
            """)
    void aRuleThatCouldNeverApplyIsRefusedByName(String tool, String pattern, String advice) {
        Policy policy = Policy.standard().deny(tool, pattern);

        assertThatThrownBy(() -> Direct.in(root).policy(policy).build())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(policy.rules().get(0).toString(), advice);
        try (Tandem tandem = Direct.in(root).build()) {
            assertThatThrownBy(() -> tandem.start(RunRequest.of("Go").withPolicy(policy)))
                    .hasMessageContaining(advice);
            assertThat(tandem.sessions().list(SessionQuery.first(1)).sessions()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "app/[id]/page.tsx",
                "app/[...slug].tsx",
                "{{name}}/a.py",
                "my notes/~a",
                "a..b",
                "$id/a.tsx",
                "(shop)/a,b.txt"
            })
    void anOddButRealNameIsAPattern(String path) {
        assertThat(judge(Policy.standard().deny("read", path), "read", path)).isEqualTo(DENY);
    }
}
