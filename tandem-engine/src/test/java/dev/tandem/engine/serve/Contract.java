package dev.tandem.engine.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The OpenAPI document, against which every answer that a test gets is checked. */
final class Contract {
    static final JsonNode DOCUMENT = read();

    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final Map<JsonNode, Schema> SCHEMAS = new ConcurrentHashMap<>();

    private Contract() {}

    private static JsonNode read() {
        try (InputStream in = StaticFiles.class.getResourceAsStream("openapi.yaml")) {
            return new YAMLMapper().readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Such as {@code GET /session/{id}}. */
    static List<String> operations() {
        return DOCUMENT.path("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .filter(method -> method.getValue().has("responses"))
                        .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList();
    }

    static void check(String method, String address, int status, JsonNode body) {
        if (status >= 400) {
            check(DOCUMENT.at("/components/schemas/Error"), body);
            return;
        }
        String path = URI.create(address).getPath();
        JsonNode response = DOCUMENT.path("paths")
                .propertyStream()
                .filter(each -> path.matches(each.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow()
                .getValue()
                .at("/%s/responses/%s".formatted(method.toLowerCase(Locale.ROOT), status));
        assertThat(response.isMissingNode())
                .as("%s %s is not documented to give %s", method, path, status)
                .isFalse();
        if (response.has("content")) {
            check(response.at("/content/application~1json/schema"), body);
        }
    }

    private static void check(JsonNode schema, JsonNode body) {
        Schema compiled = SCHEMAS.computeIfAbsent(schema, Contract::compile);
        assertThat(compiled.validate(body)).as("faults in %s", body).isEmpty();
    }

    private static Schema compile(JsonNode schema) {
        JsonNode whole = ((ObjectNode) schema).deepCopy().set("$defs", DOCUMENT.at("/components/schemas"));
        return REGISTRY.getSchema(whole.toString().replace("#/components/schemas/", "#/$defs/"));
    }
}
