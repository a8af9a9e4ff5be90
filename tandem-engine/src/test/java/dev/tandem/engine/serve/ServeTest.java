package dev.tandem.engine.serve;

import static dev.tandem.engine.serve.Events.last;
import static dev.tandem.engine.serve.Served.prompt;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.testkit.model.ModelServer;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** One server with two workspaces, used as its clients use it. */
class ServeTest {
    private static final String FINISHED = "session.run.finished";

    private static Sandbox sandbox;
    private static ModelServer model;
    private static Served server;
    private static Path second;
    private static Path outside;

    @BeforeAll
    static void start(@TempDir Path scratch) throws Exception {
        sandbox = new Sandbox(scratch);
        sandbox.installFakeClaude();
        sandbox.environment.put("TANDEM_API_TOKEN", "tk_from_the_environment");
        second = Files.createDirectory(sandbox.home.resolve("second"));
        Files.writeString(second.resolve("lamp.py"), "def light(): pass\n");
        outside = Files.createDirectory(sandbox.home.resolve("project-private"));
        Files.writeString(outside.resolve("plans.py"), "def hidden(): pass\n");
        Files.createSymbolicLink(sandbox.project.resolve("door"), outside);
        model = ModelServer.start(new Actor());
        server = Served.withModel(
                sandbox,
                model,
                "--workspace",
                ".",
                "--workspace",
                second.toString(),
                "--deny",
                "write:locked/*",
                "--allow-host",
                "box.test");
    }

    @AfterAll
    static void stop() {
        server.close();
        model.close();
    }

    private static List<String> texts(Iterable<JsonNode> items, String pointer) {
        List<String> texts = new ArrayList<>();
        items.forEach(item -> texts.add(item.at(pointer).asText()));
        return texts;
    }

    @Nested
    class Tools {
        private List<String> filesDefining(String name) throws Exception {
            return texts(
                    server.tool("repo.symbol", "{'query': '%s'}".formatted(name))
                            .ok()
                            .at("/metadata/structured/results"),
                    "/file_path");
        }

        @Test
        void listsAndRunsTheRepoTools() throws Exception {
            assertThat(texts(server.get("/tool/ids"), ""))
                    .contains("repo.index", "repo.context_bundle", "read")
                    .isEqualTo(texts(server.get("/tool"), "/name"));
            server.tool(
                            "repo.index",
                            "{'__workspace_root': '%1$s', '__effective_cwd': '%1$s', 'repo_path': '.'}"
                                    .formatted(Served.inJson(sandbox.project)))
                    .ok();
            JsonNode bundle = server.tool(" Repo.Context-Bundle", "{'task': '%s', 'limit': -1}".formatted(Sandbox.TASK))
                    .ok();
            assertThat(bundle.at("/metadata/index_source").asText()).isEqualTo("stored");
            assertThat(texts(bundle.at("/metadata/structured/suggested_first_reads"), ""))
                    .contains(Sandbox.CACHE);
            assertThat(server.get("/workspace").path("workspaces")).hasSize(2);
        }

        @Test
        void choosesTheWorkspaceThatTheCallNames() throws Exception {
            assertThat(server.tool(
                                    "repo.symbol",
                                    "{'query': 'light', '__workspace_root': '%s'}".formatted(Served.inJson(second)))
                            .ok()
                            .path("output")
                            .asText())
                    .contains("lamp.py");
            assertThat(server.tool(
                                    "read",
                                    "{'path': 'lamp.py', '__workspace_root': '%s'}".formatted(Served.inJson(second)))
                            .ok()
                            .path("output")
                            .asText())
                    .contains("def light");
            assertThat(filesDefining("light")).isEmpty();
        }

        @Test
        void followsEdits() throws Exception {
            sandbox.write("new/deep/first.py", "def arrival(): pass\n");
            Sandbox.await("the new file", () -> filesDefining("arrival").equals(List.of("new/deep/first.py")));
        }

        @Test
        void saysWhatIsWrongWithACall() throws Exception {
            server.tool("repo.nothing", "{}").isError(400, "VALIDATION_FAILED", "repo.context_bundle");
            server.tool("repo.search", "{}").isError(400, "VALIDATION_FAILED", "query");
            server.tool("repo.search", "{'query': 'half a pair \\ud83d'}").ok();
            server.tool("read", "[]").isError(400, "VALIDATION_FAILED", "args must be an object");
            server.post("/tool/execute", "{}").isError(400, "VALIDATION_FAILED", "tool is required");
        }

        @Test
        void answersForSourceOutlinesAndPaths() throws Exception {
            assertThat(server.tool("repo.source", "{'symbol': 'Cache.resize'}")
                            .ok()
                            .path("output")
                            .asText())
                    .contains("clock.now()");
            assertThat(server.tool("repo.outline", "{}").ok().path("output").asText())
                    .startsWith("Modules:");
            assertThat(server.tool("repo.path", "{'from': 'Store', 'to': 'Clock'}")
                            .ok()
                            .at("/metadata/structured/chains"))
                    .isNotEmpty();
            server.tool("repo.source", "{'symbol': 'Cahce'}").isError(400, "VALIDATION_FAILED", "Did you mean Cache");
        }

        @Test
        void quotesNoSecretFile() throws Exception {
            sandbox.write("credentials.json", "{\"stripe\": \"walrus\"}");

            assertThat(server.tool("repo.context_bundle", "{'task': 'stripe', 'required_files': ['credentials.json']}")
                            .ok()
                            .toString())
                    .contains("may hold secrets")
                    .doesNotContain("walrus");
        }

        @Test
        void holdsDirectCallsToThePolicy() throws Exception {
            server.tool("write", "{'path': 'direct.txt', 'content': ''}")
                    .isError(409, "TOOL_APPROVAL_REQUIRED", "--allow");
            server.tool("write", "{'path': 'locked/a', 'content': ''}").isError(403, "TOOL_DISPATCH_DENIED", "policy");
            server.post("/tool/execute", "{'tool': 'repo.index', 'scope_allowlist': ['read']}")
                    .isError(403, "TOOL_DISPATCH_DENIED", "scope_allowlist");
            assertThat(sandbox.project.resolve("direct.txt")).doesNotExist();
        }

        @Test
        void listsAgentsAsTheirFilesAreNow() throws Exception {
            assertThat(texts(server.get("/agent"), "/name"))
                    .contains("build", "plan", "explore", "general")
                    .doesNotContain("reviewer");
            sandbox.write(
                    ".tandem/agent/reviewer.md",
                    "---\nname: reviewer\nmode: primary\ntools: [read]\n---\nFind bugs.\n");
            server.post(server.session("{'agent': 'reviewer'}") + "/prompt_sync", prompt("Look"))
                    .ok();
            assertThat(model.requests().get(model.requests().size() - 1).toolNames())
                    .containsExactly("read");
        }
    }

    @Nested
    class Sessions {
        @Test
        void areMadeListedChangedAndDeleted() throws Exception {
            String path = server.session(
                    "{'title': 'Zebra', 'directory': '%s', 'sourceKind': 'bot', 'sourceMetadata': {'n': 1}}"
                            .formatted(Served.inJson(second)));
            assertThat(server.get(path).path("directory").asText()).isEqualTo(second.toString());
            assertThat(texts(server.get("/session?q=zeb&source=bot"), "/sourceMetadata/n"))
                    .containsExactly("1");
            assertThat(server.get("/session?q=zeb&page=2")).isEmpty();
            assertThat(server.get("/session?q=zeb&workspace=.")).isEmpty();
            server.send("PATCH", path, "{'title': 'Zebu', 'archived': true}").ok();
            assertThat(server.get("/session?q=zeb")).isEmpty();
            assertThat(texts(server.get("/session?q=zeb&archived=true"), "/title"))
                    .containsExactly("Zebu");
            assertThat(server.send("DELETE", path, "").ok().path("deleted").asBoolean())
                    .isTrue();
            server.send("GET", path, "").isError(404, "SESSION_NOT_FOUND", "");
            server.post(path + "/prompt_async", prompt("Hello")).isError(404, "SESSION_NOT_FOUND", "");
        }

        @Test
        void streamARunFromItsStartAndResumeAfterAnyEvent() throws Exception {
            String session = server.session("{}");
            List<JsonNode> events;
            try (Events stream = server.run(session, "Grüße\\n\\ndata: 😀")) {
                events = stream.until(FINISHED);
            }
            assertThat(texts(events, "/type"))
                    .startsWith("server.connected", "engine.lifecycle.ready", "session.run.started");
            assertThat(String.join("", texts(events, "/properties/delta"))).isEqualTo("You said: Grüße");
            assertThat(last(events).at("/properties/status").asText()).isEqualTo("completed");
            List<String> ids = texts(events.subList(2, events.size()), "/frameId");
            try (Events resumed = server.events(
                    server.request("/event?sessionID=" + session.substring(9)).header("Last-Event-ID", ids.get(1)))) {
                assertThat(texts(resumed.until(FINISHED), "/frameId"))
                        .filteredOn(id -> !id.isEmpty())
                        .isEqualTo(ids.subList(2, ids.size()));
            }
            String run = "/run/" + last(events).at("/envelope/run_id").asText() + "/events";
            assertThat(texts(server.get(run), "/envelope/seq")).isEqualTo(ids);
            assertThat(texts(server.get(run + "?tail=1"), "/type")).containsExactly(FINISHED);
            try (Events whole = server.events(server.request(run))) {
                assertThat(texts(whole.untilEnd(), "/frameId")).isEqualTo(ids);
            }
            JsonNode stored = server.get(session);
            assertThat(stored.path("title").asText()).isEqualTo("Grüße");
            assertThat(stored.at("/context/tokens/system").asInt()).isPositive();
            assertThat(texts(stored.path("messages"), "/parts/0/text"))
                    .containsExactly("Grüße\n\ndata: 😀", "You said: Grüße");
            assertThat(server.post(session + "/fork", "{'messageCount': 1}")
                            .ok()
                            .path("messageCount")
                            .asInt())
                    .isOne();
        }

        @Test
        void haveOneRunAtATimeWhichCanBeCancelled() throws Exception {
            String session = server.session("{}");
            try (Events stream = server.run(session, "stall")) {
                String run = stream.await("session.context").path("runID").asText();
                Served.Answer conflict = server.post(session + "/prompt_async", prompt("Hello"));
                conflict.isError(409, "SESSION_RUN_CONFLICT", "already");
                assertThat(conflict.json().at("/activeRun/runID").asText())
                        .isEqualTo(run)
                        .isEqualTo(
                                server.get(session + "/run").at("/active/runID").asText());
                assertThat(server.post(session + "/run/other/cancel", "")
                                .ok()
                                .path("cancelled")
                                .asBoolean())
                        .isFalse();
                assertThat(server.post(session + "/cancel", "{}")
                                .ok()
                                .path("cancelled")
                                .asBoolean())
                        .isTrue();
                assertThat(server.get(session + "/run").path("active").isNull()).isTrue();
                assertThat(stream.await(FINISHED).path("status").asText()).isEqualTo("cancelled");
            }
            try (Events stream = server.run(session, "stall")) {
                assertThat(server.send("DELETE", session, "")
                                .ok()
                                .path("reason")
                                .asText())
                        .isEqualTo("active_run");
                assertThat(stream.await(FINISHED).path("status").asText()).isEqualTo("cancelled");
            }
        }

        @Test
        void putASubagentsQuestionToTheLeadsClient() throws Exception {
            String session = server.session("{}");
            try (Events stream = server.run(session, "delegate write by-team.txt")) {
                String reply = "/permission/"
                        + stream.await("permission.asked").path("requestID").asText() + "/reply";
                assertThat(texts(server.get("/permission").path("requests"), "/pattern"))
                        .containsExactly("by-team.txt");
                server.post(reply, "{'reply': 'maybe'}").isError(400, "APPROVAL_REPLY_INVALID", "once, always");
                server.post(reply, "{'reply': 'once'}").ok();
                assertThat(stream.await("permission.replied").path("reply").asText())
                        .isEqualTo("once");
                stream.until(FINISHED);
                server.post(reply, "{'reply': 'once'}").isError(404, "NOT_FOUND", "answered");
            }
            assertThat(sandbox.project.resolve("by-team.txt")).hasContent("hello");
            assertThat(server.get(session + "/lineage").at("/children/0/agent").asText())
                    .isEqualTo("general");
            assertThat(server.get(session + "/children")).hasSize(1);
            assertThat(server.get(session + "/message").at("/1/parts/0/state").asText())
                    .isEqualTo("completed");
        }

        @Test
        void mayAllowMoreButNeverWhatTheServerDenies() throws Exception {
            String session =
                    server.session("{'permission': [{'permission': 'write', 'pattern': '*', 'action': 'allow'}]}");
            server.post(session + "/prompt_sync", prompt("write open.txt")).ok();
            server.post(session + "/prompt_sync", prompt("write locked/shut.txt"))
                    .ok();
            assertThat(sandbox.project.resolve("open.txt")).exists();
            assertThat(sandbox.project.resolve("locked")).doesNotExist();
        }

        @Test
        void inASubfolderSeeThatFolderAlone() throws Exception {
            JsonNode messages = server.post(
                            server.session("{'directory': 'src/test'}") + "/prompt_sync", prompt("find Cache"))
                    .ok();
            assertThat(messages.at("/1/parts/0/result").asText())
                    .contains("\"java/shop/CacheTest.java")
                    .doesNotContain("Cache.java");
        }

        @Test
        void reportTheCauseOfAFailure() throws Exception {
            String session = server.session("{}");
            server.post(session + "/prompt_sync", prompt("fail")).isError(502, "RUN_FAILED", "No such model");
            server.post(session + "/prompt_async", prompt(" ")).isError(400, "VALIDATION_FAILED", "empty");
            server.post(session + "/prompt_async", "{'parts': [{'text': 3}]}")
                    .isError(400, "VALIDATION_FAILED", "parts[0].text must be a string");
            server.post(session + "/prompt_async", "{'agent': 'nobody', 'parts': [{'text': 'a'}]}")
                    .isError(400, "VALIDATION_FAILED", "nobody");
            server.post("/session", "{'model': {'providerID': 'acme', 'modelID': 'm'}}")
                    .isError(400, "MODEL_NOT_CONFIGURED", "anthropic");
            server.send("GET", "/session?page=0", "").isError(400, "VALIDATION_FAILED", "page must be");
            assertThat(server.get(session).path("messageCount").asInt()).isOne();
        }
    }

    @Nested
    class Memories {
        @Test
        void aMisspeltKeyOrParameterIsRefusedByName() throws Exception {
            server.post("/memory/put", "{'text': 'Private', 'user': 'ann'}")
                    .isError(400, "VALIDATION_FAILED", "Unknown field user;");
            server.send("GET", "/memory?userId=ann", "")
                    .isError(400, "VALIDATION_FAILED", "Unknown query parameter userId;");
            server.send("GET", "/memory?user_id=ann&user_id=bob", "")
                    .isError(400, "VALIDATION_FAILED", "user_id is given more than once");
            server.send("GET", "/tool?all=1", "").isError(400, "VALIDATION_FAILED", "Unknown query parameter all;");
            assertThat(server.get("/memory?q=private&__trace=1").path("items")).isEmpty();
        }

        @Test
        void areFoundListedRecalledAndDeleted() throws Exception {
            String id = server.post("/memory/put", "{'text': 'Releases ship on Tuesdays', 'tags': ['ops']}")
                    .ok()
                    .path("id")
                    .asText();
            assertThat(texts(
                            server.post("/memory/search", "{'query': 'releases'}")
                                    .ok()
                                    .path("results"),
                            "/tags/0"))
                    .containsExactly("ops");
            assertThat(server.post("/memory/search", "{'query': 'releases', 'tags': ['hr']}")
                            .ok()
                            .path("results"))
                    .isEmpty();
            assertThat(texts(server.get("/memory?q=tuesdays").path("items"), "/id"))
                    .containsExactly(id);
            server.post(server.session("{}") + "/prompt_sync", prompt("When do releases ship?"))
                    .ok();
            assertThat(model.requests().get(model.requests().size() - 1).body()).contains("Tuesdays");
            server.send("DELETE", "/memory/" + id, "").ok();
            server.send("DELETE", "/memory/" + id, "").isError(404, "NOT_FOUND", id);
        }

        @Test
        void stayInTheirPartition() throws Exception {
            String partition =
                    "'partition': {'org_id': 'o', 'workspace_id': 'w', 'project_id': '%s', 'tier': 'project'}";
            String id = server.post(
                            "/memory/put",
                            "{'run_id': 'r', 'kind': 'fact', 'content': 'Otters hold hands', %s}"
                                    .formatted(partition.formatted("a")))
                    .ok()
                    .path("id")
                    .asText();
            String search = "{'run_id': 'r', 'query': 'otters', %s}";
            assertThat(texts(
                            server.post("/memory/search", search.formatted(partition.formatted("a")))
                                    .ok()
                                    .path("results"),
                            "/id"))
                    .containsExactly(id);
            assertThat(server.post("/memory/search", search.formatted(partition.formatted("b")))
                            .ok()
                            .path("results"))
                    .isEmpty();
            server.send("DELETE", "/memory/" + id, "").ok();
        }
    }

    @Nested
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
    class Agents {
        @Test
        void areSpawnedAskedSnapshottedAndDeleted() throws Exception {
            String template = server.get("/fleet/options").at("/classes/0/name").asText();
            String agent = "/fleet/"
                    + server.post(
                                    "/fleet",
                                    "{'name': 'Ada', 'provider': 'claude', 'cwd': '.', 'class': '%s'}"
                                            .formatted(template))
                            .ok()
                            .path("id")
                            .asText();
            String snapshot;
            try (Events stream = server.events(server.request(agent + "/events"))) {
                server.post(agent + "/send", "{'text': 'Be sure to ask'}").ok();
                Sandbox.await(
                        "the question",
                        () -> !server.get(agent).path("pendingApprovals").isEmpty());
                assertThat(texts(server.get("/fleet"), "/state")).containsExactly("working");
                server.post(agent + "/approvals/r1", "{'allow': true}").ok();
                String ended = last(stream.until("turn_ended")).path("frameId").asText();
                Sandbox.await(
                        "rest", () -> server.get(agent).path("state").asText().equals("idle"));
                assertThat(server.get(agent).path("sessionID").asText()).isEqualTo("s1");
                assertThat(server.get(agent).path("context")).hasToString("{\"used\":500,\"window\":2000}");
                assertThat(sandbox.project.resolve("made.txt"))
                        .as("without the server's token")
                        .hasContent("made");
                snapshot = "/snapshot/"
                        + server.post(agent + "/snapshots", "{'title': 'First'}")
                                .ok()
                                .path("id")
                                .asText();

                server.post(agent + "/send", "{'text': 'Be sure to wait'}").ok();
                stream.until("text");
                assertThat(server.post(agent + "/interrupt", "")
                                .ok()
                                .path("interrupted")
                                .asBoolean())
                        .isTrue();
                stream.until("turn_ended");
                assertThat(texts(server.get(agent + "/events?since_seq=" + ended), "/text"))
                        .contains("Be sure to wait")
                        .doesNotContain("Be sure to ask");
                server.post(agent + "/stop", "").ok();
                assertThat(texts(server.get(agent + "/snapshots"), "/title")).containsExactly("First");
                server.send("DELETE", agent, "").ok();
                stream.untilEnd();
            }
            server.send("GET", agent, "").isError(404, "NOT_FOUND", "No agent");
            Files.delete(sandbox.project.resolve("made.txt"));
            assertThat(texts(server.get(snapshot).path("conversation"), "/text"))
                    .contains("Be sure to ask");
            assertThat(texts(server.post(snapshot + "/restore", "").ok().path("restored"), ""))
                    .containsExactly("made.txt");
            server.send("DELETE", snapshot, "").ok();
            assertThat(server.get("/snapshot")).isEmpty();
        }

        @Test
        void mayHaveAWorktreeWhoseWorkOutlivesThem() throws Exception {
            sandbox.write("build/own/a.txt", "1\n");
            sandbox.run(
                    List.of(
                            Sandbox.find("sh").toString(),
                            "-c",
                            "cd build/own; git init -q; git add .; git -c user.name=t -c user.email=t@example.com commit -qm 1"));
            JsonNode made = server.post(
                            "/fleet", "{'name': 'A', 'provider': 'claude', 'cwd': 'build/own', 'worktree': true}")
                    .ok();
            String agent = "/fleet/" + made.path("id").asText();
            Path file = Files.writeString(Path.of(made.path("cwd").asText(), "a.txt"), "2\n");

            assertThat(server.get(agent + "/diff").path("diff").asText()).endsWith("-1\n+2\n");
            String snapshot =
                    server.post(agent + "/snapshots", "").ok().path("id").asText();
            server.send("DELETE", "/snapshot/" + snapshot, "").ok();
            assertThat(server.send("DELETE", agent, "").ok().path("keptWorktree"))
                    .isEqualTo(made.path("worktree"));
            assertThat(file).hasContent("2");
        }

        @Test
        void comeOnlyFromTheServersPath() throws Exception {
            server.post("/fleet", "{'name': 'A', 'provider': 'codex', 'cwd': '.'}")
                    .isError(400, "FLEET_CANNOT_START", "'codex'");
            server.post("/fleet", "{'name': 'A', 'provider': './mine', 'cwd': '.'}")
                    .isError(400, "FLEET_CANNOT_START", "claude");
            server.post("/fleet", "{'name': 'A', 'provider': 'claude', 'cwd': '.', 'program': './mine'}")
                    .isError(400, "VALIDATION_FAILED", "Unknown field program");
        }
    }

    @Nested
    class Guards {
        /** The JDK's client will not send a Host of our choosing, or a length without its body. */
        private String statusLine(String head) throws IOException {
            try (Socket socket = new Socket(
                    InetAddress.getLoopbackAddress(), URI.create(server.url).getPort())) {
                socket.setSoTimeout((int) Sandbox.PATIENCE.toMillis());
                socket.getOutputStream()
                        .write((head + "\nX-Agent-Token: " + server.token + "\n\n")
                                .replace("\n", "\r\n")
                                .getBytes(UTF_8));
                return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
            }
        }

        @Test
        void everyRouteButHealthNeedsTheToken() throws Exception {
            for (String operation : Contract.operations()) {
                String[] parts = operation.replaceAll("[{}]", "").split(" ", 2);
                Served.Answer answer =
                        server.send(server.anonymous(parts[1]).method(parts[0], HttpRequest.BodyPublishers.noBody()));
                assertThat(answer.status()).as(operation).isEqualTo(parts[1].equals("/global/health") ? 200 : 401);
            }
            server.send(server.anonymous("/tool").header("X-Tandem-Token", server.token))
                    .ok();
            server.send(server.request("/tool").header("X-Agent-Token", "tk_other"))
                    .isError(401, "AUTH_REQUIRED", "wrong");
            assertThat(server.get("/openapi.json")).isEqualTo(Contract.DOCUMENT);
            assertThat(server.output()).doesNotContain(server.token);
        }

        @Test
        void aForeignHostOrOriginIsRefused() throws Exception {
            assertThat(statusLine("GET /tool HTTP/1.1\nHost: localhost:1")).contains("200");
            assertThat(statusLine("GET /tool HTTP/1.1\nHost: Box.test")).contains("200");
            assertThat(statusLine("GET /tool HTTP/1.1\nHost: localhost.other.test"))
                    .contains("403");
            assertThat(statusLine("GET / HTTP/1.1\nHost: other.test")).contains("403");
            server.send(server.request("/tool").header("Origin", server.url)).ok();
            for (String origin : List.of("http://other.test", "null", "http://127.0.0.1:1")) {
                server.send(server.request("/tool").header("Origin", origin)).isError(403, "FOREIGN_ORIGIN", origin);
            }
        }

        @Test
        void noFolderOutsideTheWorkspacesIsReached() throws Exception {
            for (String folder :
                    List.of(outside.toString(), "../project-private", "door", "missing/../door", "..", "../missing")) {
                for (String argument : List.of("__workspace_root", "__effective_cwd", "repo_path")) {
                    assertThat(server.tool("repo.index", "{'%s': '%s'}".formatted(argument, Served.inJson(folder)))
                                    .ok()
                                    .path("output")
                                    .asText())
                            .startsWith("path denied by sandbox policy");
                }
                server.tool("read", "{'path': 'plans.py', '__workspace_root': '%s'}".formatted(Served.inJson(folder)))
                        .isError(403, "OUTSIDE_WORKSPACE", "outside");
                server.post("/session", "{'directory': '%s'}".formatted(Served.inJson(folder)))
                        .isError(403, "OUTSIDE_WORKSPACE", "outside");
                server.post(
                                "/fleet",
                                "{'name': 'A', 'provider': 'claude', 'cwd': '%s'}".formatted(Served.inJson(folder)))
                        .isError(403, "OUTSIDE_WORKSPACE", "outside");
            }
            server.tool("read", "{'path': 'door/plans.py'}").isError(400, "VALIDATION_FAILED", "outside");
            assertThat(outside.resolve(".tandem")).doesNotExist();
        }

        @Test
        void aBadBodyIsRefusedWithItsCause() throws Exception {
            server.post("/session", "{'title': ").isError(400, "VALIDATION_FAILED", "not valid JSON at line 1");
            server.post("/session", "{} {}").isError(400, "VALIDATION_FAILED", "not valid JSON");
            server.post("/session", "{'title': 'a', 'title': 'b'}").isError(400, "VALIDATION_FAILED", "Duplicate");
            server.post("/session", "[]").isError(400, "VALIDATION_FAILED", "must be a JSON object");
            server.post("/session", "[".repeat(100_000)).isError(400, "VALIDATION_FAILED", "nesting depth");
            server.post("/session", "[" + "{},".repeat(2_000_000) + "0]")
                    .isError(400, "VALIDATION_FAILED", "Token count");
            server.post("/session", "\uFEFF{\r\n'title': 'Saved on Windows'\r\n}\r\n")
                    .ok();
            server.send("PUT", "/session", "").isError(405, "METHOD_NOT_ALLOWED", "PUT /session");
            server.send("GET", "/nothing", "").isError(404, "NOT_FOUND", "openapi.json");
        }

        @Test
        void aLargeBodyIsRefusedHoweverItIsSent() throws Exception {
            assertThat(statusLine("POST /session HTTP/1.1\nHost: localhost\nContent-Length: 8388609"))
                    .contains("413");
            byte[] large = " ".repeat(20 << 20).getBytes(UTF_8);
            server.send(server.request("/session").POST(HttpRequest.BodyPublishers.ofByteArray(large)))
                    .isError(413, "BODY_TOO_LARGE", "8 MB");
            server.send(server.request("/session")
                            .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large))))
                    .isError(413, "BODY_TOO_LARGE", "8 MB");
            server.post("/session", "{}" + " ".repeat((8 << 20) - 2)).ok();
        }
    }

    @Test
    void aDenialHoldsInASubfolderToo() throws Exception {
        Path inner = Files.createDirectories(sandbox.project.resolve("locked/inner"));
        String session = server.session(
                "{'directory': 'locked/inner', 'permission': [{'permission': 'write', 'action': 'allow'}]}");

        assertThat(server.post(session + "/prompt_sync", Served.prompt("write a.txt"))
                        .ok()
                        .toString())
                .contains("Denied, because the host");
        server.tool("write", "{'path': 'a.txt', 'content': '', '__effective_cwd': 'locked'}")
                .isError(403, "TOOL_DISPATCH_DENIED", "denies");
        server.tool("write", "{'path': 'locked/a.txt', 'content': '', '__effective_cwd': 'src'}")
                .isError(409, "TOOL_APPROVAL_REQUIRED", "approval");
        Files.delete(inner);
        Files.delete(inner.getParent());
    }

    @Test
    void aMemoryThatIsPutAgainKeepsItsTags() throws Exception {
        server.post("/memory/put", "{'user_id': 'twice', 'text': 'Tabs', 'tags': ['style'], 'source': 'chat'}")
                .ok();
        server.post("/memory/put", "{'user_id': 'twice', 'text': 'Tabs.', 'tags': ['go']}")
                .ok();

        JsonNode memory = server.get("/memory?user_id=twice").at("/items/0");
        assertThat(texts(memory.path("tags"), "")).containsExactly("style", "go");
        assertThat(memory.path("source").asText()).isEqualTo("chat");
        server.send("DELETE", "/memory/" + memory.path("id").asText(), "").ok();
    }

    @Test
    void aChangeToASessionIsMadeOrRefused() throws Exception {
        String session = server.session("{}");
        assertThat(server.send("PATCH", session, "{'agent': 'Plan'}")
                        .ok()
                        .path("agent")
                        .asText())
                .isEqualTo("plan");
        server.send("PATCH", session, "{'agent': 'explore', 'title': 'New'}")
                .isError(400, "VALIDATION_FAILED", "is a subagent");
        server.send("PATCH", session, "{'directory': 'src'}").isError(400, "VALIDATION_FAILED", "cannot be changed");
        assertThat(server.get(session).path("title").asText()).isEmpty();
    }
}
