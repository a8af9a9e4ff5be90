package dev.tandem.providers.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.fleet.CliDriver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OddCountsTest {
    private static List<String> turn(CliDriver driver, String line) {
        Reports reports = new Reports(driver, Reports.request(Reports.agent(), Map.of()));
        List<String> calls = new ArrayList<>(reports.read(line));
        calls.addAll(reports.exit(0, ""));
        return calls;
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, Long.MAX_VALUE})
    void aCountThatCannotBeRightDoesNotLoseTheEndOfATurn(long count) {
        Map.of(
                        new BuiltInCli.Claude(),
                        "{'type':'result','usage':{'input_tokens':N,'cache_read_input_tokens':N}}",
                        new BuiltInCli.Codex(),
                        "{'type':'turn.completed','usage':{'input_tokens':N,'cached_input_tokens':N}}",
                        new BuiltInCli.OpenCode(),
                        "{'type':'step_finish','part':{'reason':'stop','tokens':{'input':9,'output':N,'reasoning':N}}}")
                .forEach((driver, line) -> assertThat(turn(driver, line.replace("N", "" + count)))
                        .last()
                        .asString()
                        .startsWith("turnEnded COMPLETED"));
    }
}
