package dev.tandem.providers.internal.cli;

import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliDriver;
import dev.tandem.core.fleet.CliOutput;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.core.model.Usage;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Feeds lines to a driver, and writes down what it reports: each call as its method's name and its arguments. */
final class Reports {
    static final Path PROJECT = Path.of("/project").toAbsolutePath();

    private final CliRun run;
    private final List<String> calls = new ArrayList<>();

    Reports(CliDriver driver, CliRequest request) {
        this.run = driver.run(request);
    }

    Reports(CliRun run) {
        this.run = run;
    }

    static CliRequest request(AgentSpec agent, Map<String, String> environment) {
        return CliRequest.of(agent, Path.of("/state/instructions.md"), environment);
    }

    static AgentSpec agent() {
        return AgentSpec.of("Ada", "any", PROJECT);
    }

    /** JSON with single quotes, which reads better in Java. */
    static String json(String line) {
        return line.replace('\'', '"');
    }

    /** What these lines led to. */
    List<String> read(String... lines) {
        calls.clear();
        Stream.of(lines).forEach(line -> run.read(json(line), output("")));
        return List.copyOf(calls);
    }

    /** What the exit led to. A negative code stands for none. */
    List<String> exit(int code, String stderr) {
        calls.clear();
        run.ended(code < 0 ? OptionalInt.empty() : OptionalInt.of(code), stderr, output(""));
        return List.copyOf(calls);
    }

    private CliOutput output(String prefix) {
        return (CliOutput) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {CliOutput.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("subAgent")) {
                        return output(arguments[0] + ": ");
                    }
                    String words = Stream.ofNullable(arguments)
                            .flatMap(Stream::of)
                            .map(Reports::word)
                            .collect(Collectors.joining(" | "));
                    calls.add((prefix + method.getName() + " " + words).strip());
                    return null;
                });
    }

    private static String word(Object argument) {
        return argument instanceof Usage usage
                ? "%d in, %d out, %d cached"
                                .formatted(usage.inputTokens(), usage.outputTokens(), usage.cacheReadTokens())
                        + usage.cost().map(cost -> ", $" + cost).orElse("")
                : argument.toString().replace('"', '\'');
    }
}
