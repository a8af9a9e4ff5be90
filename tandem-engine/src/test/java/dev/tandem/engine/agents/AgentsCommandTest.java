package dev.tandem.engine.agents;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.engine.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentsCommandTest {
    @TempDir
    Path root;

    private Path write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.writeString(root.resolve(path), text);
    }

    @Test
    void listsAWorkspaceOrAFolderAndExitsOneForABrokenFile() throws IOException {
        Path good = write(".tandem/agent/reviewer.md", "---\nmode: primary\ntools: [read, scan]\n---\nReview.");
        Path bad = write(".tandem/agent/typo.md", "---\nmode: primry\n---\nOops.");
        write("notes.md", "Not an agent.");

        for (Path folder : new Path[] {root, good.getParent()}) {
            Invocation run = Invocation.of(new AgentsCommand(), "--dir", folder.toString(), "--json");

            JsonNode agents = run.json().path("agents");
            assertThat(run.status()).isOne();
            assertThat(agents.findValuesAsText("name"))
                    .containsExactly("build", "explore", "general", "plan", "reviewer");
            assertThat(agents.at("/0/tools").isNull()).isTrue();
            assertThat(agents.at("/4/tools")).hasToString("[\"read\",\"glob\",\"grep\"]");
            assertThat(agents.at("/4/mode").asText()).isEqualTo("primary");
            assertThat(agents.at("/4/source").asText()).isEqualTo(good.toString());
            JsonNode problem = run.json().at("/problems/0");
            assertThat(problem.path("file").asText()).isEqualTo(bad.toString());
            assertThat(problem.path("line").intValue()).isEqualTo(2);
            assertThat(problem.path("message").asText()).contains("primry");
        }
    }

    @Test
    void aWarningDoesNotFailAndAMissingFolderDoes() throws IOException {
        write(".tandem/agent/web.md", "---\ntools: WebFetch\n---\nBrowse.");
        write(".tandem/skill/release/SKILL.md", "---\ndescription: Ships\n---\nTag it.");

        Invocation run = Invocation.of(new AgentsCommand(), "--dir", root.toString());

        assertThat(run.status()).isZero();
        assertThat(run.out()).containsPattern("web +all +\\S+web.md +webfetch").containsPattern("release +\\(skill\\)");
        assertThat(run.err()).contains("web.md:2: warning: unknown tools");
        assertThat(Invocation.of(new AgentsCommand(), "--dir", root + "/absent").status())
                .isOne();
    }
}
