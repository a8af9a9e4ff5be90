package dev.tandem.engine.serve.workspace;

import static dev.tandem.engine.serve.http.Route.Method.GET;
import static dev.tandem.engine.serve.http.Route.Method.POST;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.ErrorCode;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.engine.support.BackgroundGraph;
import dev.tandem.engine.support.ForwardingTool;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tools, called outside any run. */
public record ToolRoutes(Workspaces workspaces, Policy policy) {
    static final String ROOT = "__workspace_root";
    private static final String CWD = "__effective_cwd";

    private record Execution(
            String tool,
            Optional<ObjectNode> args,
            @JsonProperty("scope_allowlist") List<String> scopeAllowlist) {}

    private record Result(
            String output, @JsonProperty("is_error") boolean failed, JsonNode metadata) {}

    public List<Route> routes() {
        return List.of(
                Route.json(GET, "/tool/ids", call -> Json.array(specs(), ToolSpec::name)),
                Route.json(GET, "/tool", call -> Json.array(specs(), ToolRoutes::shape)),
                Route.json(POST, "/tool/execute", this::execute));
    }

    private List<ToolSpec> specs() {
        return workspaces.runtime(workspaces.first()).tools();
    }

    private static JsonNode shape(ToolSpec spec) {
        return Json.object()
                .put("name", spec.name())
                .put("description", spec.description())
                .put("read_only", spec.isReadOnly())
                .set("input_schema", Json.verbatim(spec.inputSchema()));
    }

    private Result execute(Call call) throws InterruptedException {
        Execution request = call.body(Execution.class);
        String name = canonical(request.tool());
        ObjectNode arguments = request.args().orElseGet(Json::object);
        List<String> allowed = request.scopeAllowlist().stream()
                .map(this::ownName)
                .map(ToolRoutes::canonical)
                .toList();
        if (!allowed.isEmpty() && !allowed.contains(name)) {
            throw refusal(Permission.DENY, "%s is not in scope_allowlist".formatted(name));
        }
        ToolResult result = name.startsWith("repo.") ? queryRepo(name, arguments) : act(name, arguments);
        return new Result(result.output(), result.isError(), Json.verbatim(result.metadataJson()));
    }

    private static String canonical(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('-', '_');
    }

    /**
     * The repo tools confine their own arguments. A call that names no workspace of ours goes to the first one's, and
     * gets its refusal as an ordinary result, as the wire has it.
     */
    private ToolResult queryRepo(String name, ObjectNode arguments) throws InterruptedException {
        BackgroundGraph graph = path(arguments, ROOT, CWD, "repo_path")
                .flatMap(this::workspaceOf)
                .orElse(workspaces.graphs().get(0));
        if (graph.tools().stream().noneMatch(tool -> tool.spec().name().equals(name))) {
            throw unknown(name);
        }
        String json = arguments.toString();
        // The policy's check holds arguments to the schema, which is stricter than the wire. So it is asked only if it
        // may object.
        if (policy.rules().stream().anyMatch(rule -> rule.permission() == Permission.DENY && rule.coversTool(name))) {
            requirePermission(workspaces.runtime(graph.root()), name, json);
        }
        boolean limitsReading = policy.rules().stream()
                .anyMatch(rule -> rule.permission() != Permission.ALLOW && rule.coversTool("read"));
        ToolResult result = limitsReading
                ? runtime(arguments, graph.root()).execute(name, json)
                : ForwardingTool.passOn(graph.tools(), name, ToolRequest.of(json));
        if (result.isError() && !Json.readOrQuote(result.metadataJson()).has("workspace_root")) {
            throw new ApiException(
                    graph.isReady() ? ErrorCode.VALIDATION_FAILED : ErrorCode.TOOL_DISPATCH_FAILED, result.output());
        }
        return result;
    }

    private Optional<BackgroundGraph> workspaceOf(String path) {
        try {
            return workspaces.around(Path.of(path.strip()));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The runtime of the folder that the arguments name. */
    private Tandem runtime(ObjectNode arguments, Path usual) {
        Path root = path(arguments, ROOT).map(workspaces::folder).orElse(usual);
        return workspaces.runtime(path(arguments, CWD)
                .map(cwd -> workspaces.folder(root.resolve(cwd).toString()))
                .orElse(root));
    }

    /** The first of these arguments that names a path. */
    private static Optional<String> path(ObjectNode arguments, String... names) {
        for (String name : names) {
            if (arguments.hasNonNull(name) && !arguments.get(name).isTextual()) {
                throw ApiException.invalid("args.%s must be a string".formatted(name));
            }
        }
        return Stream.of(names)
                .map(name -> arguments.path(name).asText(""))
                .filter(text -> !text.isBlank())
                .findFirst();
    }

    /** A tool's name as the tool itself spells it. */
    private String ownName(String asked) {
        return specs().stream()
                .map(ToolSpec::name)
                .filter(own -> canonical(own).equals(canonical(asked)))
                .findFirst()
                .orElseThrow(() -> unknown(asked));
    }

    private ToolResult act(String asked, ObjectNode arguments) throws InterruptedException {
        String name = ownName(asked);
        Tandem runtime = runtime(arguments, workspaces.first());
        arguments.properties().removeIf(argument -> argument.getKey().startsWith("__"));
        String json = arguments.toString();
        requirePermission(runtime, name, json);
        return runtime.execute(name, json);
    }

    private ApiException unknown(String name) {
        return ApiException.invalid("Unknown tool: %s; expected one of %s"
                .formatted(name, specs().stream().map(ToolSpec::name).collect(Collectors.joining(", "))));
    }

    /** Refuses a call that the policy denies or would ask about. The repo tools need no approval here. */
    private static void requirePermission(Tandem runtime, String name, String json) {
        Permission permission = runtime.permission(name, json);
        if (permission == Permission.DENY) {
            throw refusal(permission, "The server's policy denies this call of " + name);
        }
        if (permission == Permission.ASK && !name.startsWith("repo.")) {
            throw refusal(
                    permission,
                    "This call of %s needs approval. Make it in a session, or start the server with --allow."
                            .formatted(name));
        }
    }

    private static ApiException refusal(Permission permission, String reason) {
        boolean denied = permission == Permission.DENY;
        ObjectNode details = Json.object()
                .put("outcome", denied ? "denied" : "approval_required")
                .put("reason", reason)
                .putNull("policy_decision_id")
                .putNull("approval_requirement");
        return new ApiException(denied ? ErrorCode.TOOL_DISPATCH_DENIED : ErrorCode.TOOL_APPROVAL_REQUIRED, reason)
                .with(details);
    }
}
