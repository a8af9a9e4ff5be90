package dev.tandem.engine.serve.session;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.run.Policy;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.Fields;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.workspace.ModelName;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the server keeps of a session beside its log, in the wire's own names. Immutable. */
final class SessionNote {
    private static final int MAX_BYTES = 64 << 10;

    private final Fields fields;

    SessionNote(ObjectNode json) {
        this.fields = Fields.of(json);
    }

    static SessionNote in(Path directory) {
        return new SessionNote(Json.object().put("directory", directory.toString()));
    }

    /** This note, with whatever a request to create or change the session sets. */
    SessionNote changedBy(Fields request) {
        ObjectNode json = toJson();
        request.flag("archived").ifPresent(archived -> json.put("archived", archived));
        request.text("sourceKind", "source_kind").ifPresent(kind -> json.put("sourceKind", kind));
        request.object("sourceMetadata").ifPresent(metadata -> json.set("sourceMetadata", metadata.json()));
        ModelName.in(request)
                .ifPresent(model -> json.put("provider", model.provider()).set("model", model.toJson()));
        if (request.json().hasNonNull("permission")) {
            json.set("permission", Json.array(rules(request), PermissionRoutes::shape));
        }
        if (Json.bytes(json).length > MAX_BYTES) {
            throw ApiException.invalid(
                    "A session's metadata and rules may take %s KB at most".formatted(MAX_BYTES >> 10));
        }
        return new SessionNote(json);
    }

    SessionNote withContext(ObjectNode context) {
        return new SessionNote(toJson().set("context", context));
    }

    /** What a fork or a subagent's session takes over. */
    SessionNote inherited() {
        return new SessionNote(toJson().without(List.of("archived", "context")));
    }

    String directory() {
        return fields.required("directory");
    }

    boolean isArchived() {
        return fields.flag("archived").orElse(false);
    }

    Optional<String> sourceKind() {
        return fields.text("sourceKind");
    }

    Optional<ModelName> model() {
        return ModelName.in(fields);
    }

    /** The session's rules outrank the host's, except that nothing lifts what the host denies. */
    Policy policy(Policy host) {
        Stream<PermissionRule> denials = host.rules().stream().dropWhile(rule -> rule.permission() != Permission.DENY);
        Policy policy = host;
        for (PermissionRule rule :
                Stream.concat(rules(fields).stream(), denials).toList()) {
            policy = policy.with(rule);
        }
        return policy;
    }

    private static List<PermissionRule> rules(Fields owner) {
        return owner.objects("permission").stream()
                .map(rule -> PermissionRule.of(
                        rule.required("permission"),
                        rule.text("pattern").orElse("*"),
                        rule.choice("action", Permission.class).orElseThrow(() -> rule.missing("action"))))
                .toList();
    }

    ObjectNode toJson() {
        return fields.json().deepCopy();
    }
}
