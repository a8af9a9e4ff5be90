package dev.tandem.core.fleet;

import dev.tandem.core.model.Usage;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Drives stand-in programs that print a verb and its argument on each line. They get the session to resume as $1. */
record LineDriver(String id, boolean manyTurns) implements CliDriver {
    static final LineDriver CHAT = new LineDriver("chat", true);
    static final LineDriver ONCE = new LineDriver("once", false);

    @Override
    public CliRun run(CliRequest request) {
        return new CliRun() {
            private String lastText = "";

            @Override
            public List<String> arguments() {
                return request.sessionId().stream().toList();
            }

            @Override
            public boolean servesManyTurns() {
                return manyTurns;
            }

            @Override
            public String prompt(String text) {
                return manyTurns ? text.replace('\n', ' ') + "\n" : text;
            }

            @Override
            public Optional<String> interrupt() {
                return manyTurns ? Optional.of("INTERRUPT\n") : Optional.empty();
            }

            @Override
            public String answer(String approvalId, String argumentsJson, boolean allow) {
                return "%s %s %s\n".formatted(allow ? "ALLOW" : "DENY", approvalId, argumentsJson);
            }

            @Override
            public void read(String line, CliOutput out) {
                String[] words = line.split(" ", 2);
                String rest = words.length > 1 ? words[1].replace('|', '\n') : "";
                switch (words[0]) {
                    case "session" -> out.session(rest);
                    case "begin" -> out.turnStarted();
                    case "delta" -> out.textDelta(rest);
                    case "text" -> {
                        lastText = rest;
                        out.text(rest);
                    }
                    case "tool" -> out.toolStarted(rest, "shell", "{}");
                    case "result" -> out.toolFinished(rest, "output of " + rest, false);
                    case "wrote" -> out.fileChanged(rest, FileChange.CREATED);
                    case "used" -> out.contextUsed(Long.parseLong(rest));
                    case "cost" -> out.usage(Usage.of(1, 1).withCost(new BigDecimal(rest)));
                    case "total" -> out.usage(Usage.of(1, 1), new BigDecimal(rest));
                    case "window" -> out.contextWindow(Long.parseLong(rest));
                    case "ask" -> out.approvalRequested(rest, "shell", "{\"n\":1}");
                    case "warn" -> out.warning(rest);
                    case "done" -> out.turnEnded(TurnOutcome.COMPLETED, lastText, "");
                    case "own" -> out.ownTurnEnded(TurnOutcome.COMPLETED, lastText, "");
                    case "failed" -> out.turnEnded(TurnOutcome.FAILED, "", rest);
                    case "lost" -> out.sessionLost();
                    case "config" -> out.misconfigured(rest);
                    default -> out.unrecognized(line);
                }
            }
        };
    }
}
