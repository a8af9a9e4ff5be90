package dev.tandem.engine.serve.session;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.engine.serve.workspace.ModelName;
import java.util.Optional;

/**
 * What the server keeps of a session beside its log. The stored form is the wire's.
 *
 * @param context how full the window was at the session's last step
 */
record SessionNote(
        boolean archived,
        Optional<ModelName> model,
        Optional<String> sourceKind,
        Optional<ObjectNode> sourceMetadata,
        Optional<ObjectNode> context) {

    static final SessionNote EMPTY =
            new SessionNote(false, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    SessionNote changedBy(SessionRequest request) {
        return new SessionNote(
                request.archived().orElse(archived),
                request.modelName().or(() -> model),
                request.sourceKind().or(() -> sourceKind),
                request.sourceMetadata().or(() -> sourceMetadata),
                context);
    }

    SessionNote withContext(ObjectNode last) {
        return new SessionNote(archived, model, sourceKind, sourceMetadata, Optional.of(last));
    }
}
