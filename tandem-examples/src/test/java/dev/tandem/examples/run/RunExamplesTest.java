package dev.tandem.examples.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class RunExamplesTest {
    @TempDir
    Path folder;

    private static List<String> output(Executable example) throws Throwable {
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            example.execute();
        } finally {
            System.setOut(original);
        }
        return printed.toString(UTF_8).lines().toList();
    }

    @Test
    void codingAgent() throws Throwable {
        assertThat(output(() -> CodingAgent.main(new String[] {"parrot", "Polly", folder.toString(), "Mend it"})))
                .containsExactly("Polly heard: Mend it");
    }

    @Test
    void customProvider() throws Throwable {
        assertThat(output(() -> CustomProvider.main(new String[0]))).containsExactly("Polly heard: Hello");
    }

    @Test
    void customTool() throws Throwable {
        assertThat(output(() -> CustomTool.main(new String[0])))
                .containsExactly("Approving close_ticket PAY-12", "PAY-12 is closed.");
    }

    @Test
    void reviewer() throws Throwable {
        Files.writeString(folder.resolve("A.java"), "e.printStackTrace();");
        assertThat(output(() -> Reviewer.main(new String[] {folder.toString()})))
                .containsExactly(
                        "A.java:1:e.printStackTrace();", "Denied, because the agent 'reviewer' may not use this tool.");
    }

    @Test
    void team() throws Throwable {
        assertThat(output(() -> Team.main(new String[] {folder.toString()})))
                .containsExactly("Created install.md. Created usage.md.", "lead[writer, writer]");
    }
}
