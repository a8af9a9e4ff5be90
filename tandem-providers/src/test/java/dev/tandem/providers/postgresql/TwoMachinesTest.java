package dev.tandem.providers.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.message.Message;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.SessionBusyException;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.tool.Tools;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("external")
class TwoMachinesTest {
    private static final int FATAL_STEP = 3;

    public record Step(int number) {}

    /** A host whose one tool writes to a ledger, and never returns from the fatal step. */
    private static Tandem.Builder host(SessionStore store, Path ledger, Reply... replies) {
        return Tandem.builder(ScriptedModel.of(replies))
                .sessions(store)
                .policy(Policy.standard().allow("step"))
                .tool(Tools.of("step", "Takes a step.", Step.class, step -> {
                    Files.writeString(ledger, step.number() + "\n", StandardOpenOption.APPEND);
                    if (step.number() == FATAL_STEP) {
                        System.out.println("in the fatal step");
                        System.in.read();
                    }
                    return "took " + step.number();
                }));
    }

    private static Reply step(int number) {
        return Reply.call("step", "{\"number\":" + number + "}");
    }

    /** The JVM that is killed. */
    public static void main(String[] args) throws InterruptedException {
        SessionStore store = PostgresSessionStore.open(Postgres.source(args[0]), Duration.ofSeconds(5));
        try (Tandem tandem = host(store, Path.of(args[1]), step(1), step(2), step(FATAL_STEP))
                .build()) {
            System.out.println(tandem.run(RunRequest.of("Take four steps").inSession("shared")));
        }
    }

    @Test
    @Timeout(180)
    void whenOneJvmIsKilledMidRunTheOtherGoesOnWithNothingLostOrDoubled(@TempDir Path folder) throws Exception {
        String url = Postgres.newSchema();
        Path ledger = Files.createFile(folder.resolve("ledger"));
        SessionStore store = PostgresSessionStore.open(Postgres.source(url));
        RunRequest goOn = RunRequest.resume("shared");
        Process first = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        TwoMachinesTest.class.getName(),
                        url,
                        ledger.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader said = first.inputReader(UTF_8);
                Tandem second = host(store, ledger, step(4), Reply.text("Done")).build()) {
            assertThat(said.readLine()).isEqualTo("in the fatal step");
            assertThatThrownBy(() -> second.start(goOn)).isInstanceOf(SessionBusyException.class);
            List<Message> beforeTheKill = store.messages("shared", 0);

            first.toHandle().destroyForcibly();
            first.waitFor();

            assertThat(runOnceFree(second, goOn).text()).isEqualTo("Done");
            List<Message> messages = store.messages("shared", 0);
            assertThat(messages.subList(0, 6)).isEqualTo(beforeTheKill);
            assertThat(messages)
                    .map(TwoMachinesTest::gist)
                    .containsExactly(
                            "Take four steps",
                            "{\"number\":1}",
                            "took 1",
                            "{\"number\":2}",
                            "took 2",
                            "{\"number\":3}",
                            "error",
                            "{\"number\":4}",
                            "took 4",
                            "Done");
            assertThat(Files.readAllLines(ledger)).containsExactly("1", "2", "3", "4");
        } finally {
            first.destroyForcibly();
        }
    }

    private static RunResult runOnceFree(Tandem tandem, RunRequest request) throws InterruptedException {
        while (true) {
            try {
                return tandem.run(request);
            } catch (SessionBusyException untilTheLeaseExpires) {
                Thread.sleep(200);
            }
        }
    }

    private static String gist(Message message) {
        StringBuilder gist = new StringBuilder(message.text());
        message.toolCalls().forEach(call -> gist.append(call.argumentsJson()));
        message.toolResults().forEach(result -> gist.append(result.isError() ? "error" : result.output()));
        return gist.toString();
    }
}
