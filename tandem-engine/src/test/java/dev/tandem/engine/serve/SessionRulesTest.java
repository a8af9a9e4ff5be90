package dev.tandem.engine.serve;

import static dev.tandem.engine.serve.Served.prompt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.testkit.model.ModelServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A restriction that is sent over HTTP is obeyed or refused, and holds on the command line too. */
class SessionRulesTest {
    private static final String RESTRICTED =
            "{'directory': 'sub', 'permission': [{'permission': 'read', 'pattern': 'n.txt', 'action': 'deny'}]}";

    private static Sandbox sandbox;
    private static ModelServer model;
    private static Served server;

    @BeforeAll
    static void start(@TempDir Path scratch) throws Exception {
        sandbox = new Sandbox(scratch);
        sandbox.write("sub/n.txt", "PRIVATE");
        model = ModelServer.start(new Actor());
        server = Served.withModel(sandbox, model, "--deny", "read:src/test");
    }

    @AfterAll
    static void stop() {
        server.close();
        model.close();
    }

    private static String id(String path) {
        return path.substring("/session/".length());
    }

    private static String answer(String session, String text) throws Exception {
        return server.post(session + "/prompt_sync", prompt(text)).ok().toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'permission': [{'permission': 'raed', 'action': 'deny'}]}                            | did you mean 'read'
            {'permission': [{'permission': 'view', 'action': 'deny'}]}                            | did you mean 'read'
            {'permission': [{'permission': 'repo.serach', 'action': 'deny'}]}                     | repo.serach
            {'permissions': [{'permission': 'read', 'action': 'deny'}]}                           | Unknown field permissions
            {'permission': [{'permission': 'read', 'patern': 'a', 'action': 'allow'}]}            | permission[0].patern
            {'permission': [{'permission': 'write', 'pattern': '', 'action': 'allow'}]}           | empty
            {'permission': [{'permission': 'read', 'pattern': '/customers/*', 'action': 'deny'}]} | lies outside
            {'permission': [{'permission': 'read', 'pattern': '*.{txt,csv}', 'action': 'deny'}]}  | braces
            """)
    void aRuleThatWouldBeDroppedIsRefused(String body, String cause) throws Exception {
        server.post("/session", body).isError(400, "VALIDATION_FAILED", cause);
        server.send("PATCH", server.session("{}"), body).isError(400, "VALIDATION_FAILED", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'tool_mode': 'none'        | tool_mode
            'tool_allowlist': ['read'] | tool_allowlist
            'tools': {'write': false}  | tools
            'toolAllowlist': ['raed']  | did you mean 'read'
            """)
    void aPromptsRestrictionThatWouldBeDroppedIsRefused(String field, String cause) throws Exception {
        String session = server.session("{}");
        server.post(session + "/prompt_sync", "{'parts': [{'text': 'write a'}], " + field + "}")
                .isError(400, "VALIDATION_FAILED", cause);
        assertThat(server.get(session + "/message")).isEmpty();
    }

    @Test
    void otherBodiesAreStrictButForTheWiresOwnNames() throws Exception {
        server.post("/fleet", "{'name': 'Ada', 'provider': 'claude', 'cwd': '.', 'permission': 'ask'}")
                .isError(400, "VALIDATION_FAILED", "Unknown field permission");
        String session = server.session("{'provider': 'anthropic', '__trace': 1}");
        server.post(session + "/prompt_sync", "{'parts': [{'text': 'Hi'}], 'contextMode': 'full'}")
                .ok();
        server.tool("glob", "{'pattern': '*', '__session_id': 's'}").ok();
        server.post(session + "/cancel", "{}").ok();
        server.post(session + "/cancel", "{'runID': 'r'}").isError(400, "VALIDATION_FAILED", "runID");
        server.post(session + "/fork", "{'count': 1}").isError(400, "VALIDATION_FAILED", "count");
        server.post("/permission/p/reply", "{'reply': 'once', 'for': 1}").isError(400, "VALIDATION_FAILED", "for");
        server.post("/tool/execute", "{'tool': 'glob', 'scopeAllowlist': ['read']}")
                .isError(400, "VALIDATION_FAILED", "scopeAllowlist");
    }

    @Test
    void aRequiredCallIsAskedForAndItsAbsenceFailsTheRun() throws Exception {
        server.post(server.session("{}") + "/prompt_sync", "{'parts': [{'text': 'Hi'}], 'toolMode': 'required'}")
                .isError(502, "RUN_FAILED", "");
        assertThat(model.requests()).anyMatch(request -> request.body().contains("\"tool_choice\""));
    }

    @Test
    void aPromptHasItsOwnInstructionsAndAnswerSchema() throws Exception {
        String path = server.session("{}") + "/prompt_sync";
        String typed = "{'parts': [{'text': '%s'}], 'instructions': 'Be brief', 'attributes': {'tenant': %s},"
                + " 'answerSchema': {'type': 'object'}}";
        server.post(path, typed.formatted("{}", "'acme'")).ok();
        assertThat(model.requests()).anyMatch(request -> request.system().contains("Be brief"));
        server.post(path, typed.formatted("Hi", "'acme'")).isError(502, "RUN_FAILED", "did not fit");
        server.post(path, typed.formatted("Hi", "1")).isError(400, "VALIDATION_FAILED", "attributes.tenant");
    }

    @Test
    void onlyALiveRunTakesAMessage() throws Exception {
        String session = server.session("{}");
        try (Events stream = server.run(session, "stall")) {
            stream.await("session.context");
            assertThat(server.post(session + "/steer", "{'text': 'Use tabs'}").ok())
                    .hasToString("{\"accepted\":true}");
            server.post(session + "/steer", "{'text': ' '}").isError(400, "VALIDATION_FAILED", "text");
            server.post(session + "/cancel", "{}").ok();
        }
        assertThat(server.post(session + "/steer", "{'text': 'Too late'}").ok()).hasToString("{\"accepted\":false}");
        assertThat(server.get(session + "/message").toString())
                .contains("Use tabs")
                .doesNotContain("Too late");
    }

    @Test
    void theRulesAndDirectoryHoldOnTheCommandLineAndInItsForks() throws Exception {
        String id = id(server.session(RESTRICTED));

        assertThat(sandbox.run(Sandbox.engine("run", "--session", id, "read n.txt")))
                .contains("Denied");
        sandbox.run(
                Sandbox.engine("run", "--session", id, "--deny", "edit", "--allow", "write:sub/*", "write new.txt"));
        assertThat(sandbox.project.resolve("sub/new.txt")).exists();
        assertThatThrownBy(() -> sandbox.run(Sandbox.engine("run", "--session", id, "--workspace", "src", "Hi")))
                .hasMessageContaining("works in " + sandbox.project.resolve("sub"));

        String fork = "/session/"
                + sandbox.run(Sandbox.engine("sessions", "fork", id, "0")).strip();
        assertThat(answer(fork, "read n.txt")).contains("Denied").doesNotContain("PRIVATE");
    }

    @Test
    void aRunInTheSessionsDirectoryIsReviewedAndUndone() throws Exception {
        String session =
                server.session("{'directory': 'sub', 'permission': [{'permission': 'write', 'action': 'allow'}]}");
        assertThat(server.get(session + "/diff").path("files")).isEmpty();
        answer(session, "write undone.txt");
        assertThat(server.get(session + "/diff").path("diff").asText()).contains("+++ b/undone.txt", "+hello");

        sandbox.write("sub/undone.txt", "mine");
        server.post(session + "/undo", "{}").isError(409, "UNDO_CONFLICT", "undone.txt");
        sandbox.write("sub/undone.txt", "hello\n");
        assertThat(server.post(session + "/undo", "{}").ok().at("/restored/0").asText())
                .isEqualTo("undone.txt");
        assertThat(sandbox.project.resolve("sub/undone.txt")).doesNotExist();
        server.post("/session/none/undo", "{}").isError(404, "SESSION_NOT_FOUND", "none");
    }

    @Test
    void changedRulesHoldForTheNextRunAndChildrenGoWithTheirParent() throws Exception {
        String session = server.session(RESTRICTED);
        assertThat(answer(session, "delegate read n.txt")).contains("Denied").doesNotContain("PRIVATE");
        String child =
                "/session/" + server.get(session + "/children").at("/0/id").asText();
        assertThat(server.get(child).at("/permission/0/pattern").asText()).isEqualTo("n.txt");

        server.send("PATCH", session, "{'permission': []}").ok();
        assertThat(answer(session, "read n.txt")).contains("PRIVATE");

        server.send("DELETE", session, "").ok();
        server.send("GET", child, "").isError(404, "SESSION_NOT_FOUND", "");
    }
}
