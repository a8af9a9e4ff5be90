package dev.tandem.engine.serve.session;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.engine.serve.http.MayBeBlank;
import dev.tandem.engine.serve.workspace.ModelName;
import java.util.List;
import java.util.Optional;

/** The body of a request to create or change a session. */
record SessionRequest(
        @MayBeBlank Optional<String> title,
        @JsonAlias("workspace_root") Optional<String> directory,
        Optional<String> agent,
        Optional<Boolean> archived,
        Optional<ModelName.Requested> model,
        Optional<String> provider,
        Optional<List<WireRule>> permission,
        @JsonAlias("source_kind") Optional<String> sourceKind,
        Optional<ObjectNode> sourceMetadata) {

    Optional<ModelName> modelName() {
        return model.map(named -> named.withProvider(provider));
    }
}
