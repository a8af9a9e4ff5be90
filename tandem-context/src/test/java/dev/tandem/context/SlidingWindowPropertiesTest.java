package dev.tandem.context;

import static dev.tandem.context.Conversations.FOUR_CHARS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.memory.Memory;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.core.window.BudgetExceededException;
import dev.tandem.core.window.Cut;
import dev.tandem.core.window.Payload;
import dev.tandem.core.window.WindowRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

/** Plays generated conversations message by message, crashes and orphans included, and checks every payload. */
@PropertyDefaults(tries = 150)
class SlidingWindowPropertiesTest {
    private static final String SEED = "20240607";
    private static final int MEMORY_TOKENS = 120;
    private static final Message MARKER = Message.user(PayloadBuilder.OMISSION_MARKER);
    private static final List<ToolSpec> TOOLS = List.of(ToolSpec.of("read", "Reads a file.", "{\"type\":\"object\"}"));

    enum Kind {
        REQUEST,
        IMAGE,
        ANSWER,
        BLANK,
        ROUND,
        THOUGHT_ROUND,
        INTERRUPTED_ROUND,
        ORPHAN
    }

    record Step(Kind kind, String text, int calls) {}

    record Scenario(List<Step> steps, int window, List<Memory> memories) {}

    record Turn(WindowRequest request, Payload payload) {
        List<Message> sent() {
            return payload.request().messages();
        }

        List<Message> conversation() {
            return sent().stream()
                    .filter(message -> !message.equals(MARKER) && !isMemory(message) && !isRecap(message))
                    .toList();
        }
    }

    @Provide
    Arbitrary<Scenario> scenarios() {
        Arbitrary<String> texts = Combinators.combine(
                        Arbitraries.of("word ", "😀", "\n", "é\"<", "\uD83D "),
                        Arbitraries.of(0, 1, 3, 10, 10, 30, 30, 100, 400, 9000))
                .as(String::repeat);
        Arbitrary<Step> steps = Combinators.combine(Arbitraries.of(Kind.class), texts, Arbitraries.of(1, 1, 2, 3, 12))
                .as(Step::new);
        return Combinators.combine(
                        steps.list().ofMinSize(5).ofMaxSize(30),
                        Arbitraries.integers().between(60, 4000),
                        texts.map(Conversations::memory).list().ofMaxSize(4))
                .as(Scenario::new);
    }

    private static List<Message> messages(List<Step> steps) {
        List<Message> history = new ArrayList<>();
        for (Step step : steps) {
            String label = "#" + history.size() + " ";
            String brief = label + step.text().substring(0, Math.min(step.text().length(), 700));
            switch (step.kind()) {
                case REQUEST -> history.add(Message.user(brief));
                case IMAGE -> history.add(Message.user(TextPart.of(label), ImagePart.of("image/gif", tinyGif())));
                case ANSWER -> history.add(Message.assistant(label + step.text()));
                case BLANK -> history.add(Message.assistant(" "));
                case ORPHAN -> history.add(Conversations.result("orphan", brief));
                default -> addRound(step, label, history);
            }
        }
        return history;
    }

    private static byte[] tinyGif() {
        return new byte[] {'G', 'I', 'F', '8', '9', 'a', 1, 0, 1, 0};
    }

    private static void addRound(Step step, String label, List<Message> history) {
        List<Part> parts = new ArrayList<>(List.of(TextPart.of("")));
        if (step.kind() == Kind.THOUGHT_ROUND) {
            parts.add(ReasoningPart.of("", "test/1", "s".repeat(step.text().length() / 10)));
        }
        for (int i = 0; i < step.calls(); i++) {
            parts.add(ToolCallPart.of(label + i, "read", "{}"));
        }
        history.add(Message.of(Role.ASSISTANT, parts));
        for (int i = step.kind() == Kind.INTERRUPTED_ROUND ? 1 : 0; i < step.calls(); i++) {
            history.add(Conversations.result(label + i, step.text()));
        }
    }

    private static SlidingWindow window() {
        return SlidingWindow.of(FOUR_CHARS).withMemoryTokens(MEMORY_TOKENS);
    }

    private static WindowRequest.Builder request(Scenario scenario, int window, List<Message> history, Cut cut) {
        return WindowRequest.builder(window)
                .answerTokens(scenario.window() / 8)
                .system("Be brief.")
                .tools(TOOLS)
                .memories(scenario.memories())
                .recaps(at -> List.of(recap(at, 40), recap(at, 3)))
                .history(history)
                .cut(cut);
    }

    private static void play(Scenario scenario, Consumer<Turn> check) {
        SlidingWindow window = window();
        List<Message> all = messages(scenario.steps());
        Cut cut = Cut.NONE;
        for (int size = 1; size <= all.size(); size++) {
            List<Message> history = new ArrayList<>(all.subList(0, size));
            boolean midRound = size < all.size() && all.get(size).role() == Role.TOOL;
            if (midRound || history.stream().noneMatch(message -> message.role() == Role.USER)) {
                continue;
            }
            WindowRequest request =
                    request(scenario, scenario.window(), history, cut).build();
            try {
                Payload payload = window.build(request);
                assertThat(history).isEqualTo(all.subList(0, size));
                check.accept(new Turn(request, payload));
                cut = payload.cut();
            } catch (BudgetExceededException e) {
                checkRefusal(scenario, history, cut, e);
            }
        }
    }

    /** A refusal is only right if the request itself is too large, and the tokens that it asks for must be enough. */
    private static void checkRefusal(Scenario scenario, List<Message> history, Cut cut, BudgetExceededException e) {
        assertThat(e.neededTokens()).isGreaterThan(e.availableTokens());
        Message live = live(history);
        assertThat(e.neededTokens())
                .isLessThan(live.text().length() / 4 + (live.parts().size() > 1 ? 340 : 70));
        int enough = (int) (scenario.window() + e.neededTokens() - e.availableTokens());
        assertThat(window().build(request(scenario, enough, history, cut).build())
                        .request()
                        .messages())
                .isNotEmpty();
    }

    private static Message live(List<Message> history) {
        return history.stream()
                .filter(message -> message.role() == Role.USER)
                .reduce((first, second) -> second)
                .orElseThrow();
    }

    private static boolean isMemory(Message message) {
        return message.text().startsWith("<recalled_memory>");
    }

    /** Grows with the cut, as a real one does. */
    private static String recap(Cut cut, int wordsPerMessage) {
        return "<recap> " + cut + " file".repeat(wordsPerMessage * (int) cut.position());
    }

    private static boolean isRecap(Message message) {
        return message.text().startsWith("<recap>");
    }

    private static String content(Part part) {
        if (part instanceof ToolResultPart result) {
            return result.output();
        }
        return part instanceof ToolCallPart call ? call.argumentsJson() : part instanceof TextPart t ? t.text() : "";
    }

    private static String mended(String text) {
        return text.replaceAll("\\p{Cs}", "\uFFFD");
    }

    @Property(seed = SEED)
    void everythingCountsAndRoomIsKeptForTheAnswer(@ForAll("scenarios") Scenario scenario) {
        play(scenario, turn -> {
            int recounted = FOUR_CHARS.count("Be brief." + "read" + "Reads a file." + "{\"type\":\"object\"}");
            for (Message message : turn.sent()) {
                recounted += 4;
                for (Part part : message.parts()) {
                    recounted += part instanceof ImagePart ? 260 : FOUR_CHARS.count(content(part));
                }
            }
            assertThat(turn.payload().tokens().total()).isBetween(recounted, scenario.window() - scenario.window() / 8);
        });
    }

    @Property(seed = SEED)
    void theLiveRequestIsPresentAndTheUserSpeaksFirst(@ForAll("scenarios") Scenario scenario) {
        play(scenario, turn -> {
            assertThat(turn.sent().get(0).role()).isEqualTo(Role.USER);
            assertThat(live(turn.sent()).text())
                    .isEqualTo(mended(live(turn.request().history()).text()));
        });
    }

    @Property(seed = SEED)
    void callsAndResultsStayTogether(@ForAll("scenarios") Scenario scenario) {
        play(scenario, turn -> {
            List<String> open = new ArrayList<>();
            for (Message message : turn.sent()) {
                if (message.role() != Role.TOOL) {
                    assertThat(open).isEmpty();
                }
                message.toolCalls().forEach(call -> open.add(call.id()));
                message.toolResults()
                        .forEach(result ->
                                assertThat(open.remove(result.callId())).isTrue());
            }
            assertThat(open).isEmpty();
        });
    }

    @Property(seed = SEED)
    void aResultIsWholeOrSaysThatItWasShortened(@ForAll("scenarios") Scenario scenario) {
        play(scenario, turn -> {
            List<ToolResultPart> stored = turn.request().history().stream()
                    .flatMap(message -> message.toolResults().stream())
                    .toList();
            List<ToolResultPart> changed = turn.sent().stream()
                    .flatMap(message -> message.toolResults().stream())
                    .filter(sent -> stored.stream()
                            .anyMatch(original -> original.callId().equals(sent.callId())
                                    && !original.output().equals(sent.output())
                                    && (original.output().length()
                                                    != sent.output().length()
                                            || !mended(original.output()).equals(sent.output()))))
                    .toList();
            assertThat(changed).allMatch(result -> result.output().contains("characters omitted"));
            assertThat(turn.payload().shortenedResults()).isGreaterThanOrEqualTo(changed.size());
        });
    }

    @Property(seed = SEED)
    void noTextIsBlankOrHoldsHalfAPair(@ForAll("scenarios") Scenario scenario) {
        play(
                scenario,
                turn -> turn.sent().forEach(message -> {
                    assertThat(message.parts()).isNotEmpty();
                    for (Part part : message.parts()) {
                        assertThat(UTF_8.newEncoder().canEncode(content(part))).isTrue();
                        assertThat(part instanceof TextPart text && text.text().isBlank())
                                .isFalse();
                    }
                }));
    }

    @Property(seed = SEED)
    void theMarkerIsThereExactlyWhenSomethingWasOmitted(@ForAll("scenarios") Scenario scenario) {
        play(scenario, turn -> {
            List<Message> history = turn.request().history();
            Cut cut = turn.payload().cut();
            List<Message> kept = new ArrayList<>(history.subList((int) cut.position(), history.size()));
            if (cut.request() < cut.position()) {
                kept.add(0, history.get((int) cut.request()));
            }
            int omitted = history.size() - kept.size();

            assertThat(turn.payload().omittedMessages()).isEqualTo(omitted);
            assertThat(turn.sent().lastIndexOf(MARKER)).isEqualTo(omitted > 0 ? 0 : -1);
            assertThat(speakers(turn.conversation())).isEqualTo(speakers(kept));
        });
    }

    @Property(seed = SEED)
    void aRecapFollowsTheMarkerAndIsThatOfThePayloadsOwnCut(@ForAll("scenarios") Scenario scenario) {
        play(scenario, turn -> {
            List<String> offered = turn.request().recaps(turn.payload().cut());
            turn.sent().stream().filter(message -> isRecap(message)).forEach(recap -> {
                assertThat(turn.sent()).startsWith(MARKER, recap);
                assertThat(offered).contains(recap.text());
                assertThat(FOUR_CHARS.count(recap.text())).isLessThan((int) (0.35 * scenario.window()));
            });
            if (turn.payload().omittedMessages() > 0 && scenario.window() > 3500) {
                assertThat(turn.sent())
                        .anyMatch(message -> isRecap(message) || offered.get(1).length() > 1000);
            }
        });
    }

    private static List<String> speakers(List<Message> messages) {
        return messages.stream()
                .filter(message ->
                        !message.text().isBlank() || !message.toolCalls().isEmpty())
                .map(message -> message.role() + " "
                        + message.toolCalls().stream().map(ToolCallPart::id).toList())
                .toList();
    }

    @Property(seed = SEED)
    void memoryComesLateQuotedAndWithinItsBudget(@ForAll("scenarios") Scenario scenario) {
        play(scenario, turn -> {
            List<Message> recalls =
                    turn.sent().stream().filter(message -> isMemory(message)).toList();
            int offered = scenario.memories().size() - turn.payload().omittedMemories();
            assertThat(recalls).hasSize(Math.min(offered, 1));
            for (Message recall : recalls) {
                assertThat(turn.sent().get(turn.sent().indexOf(recall) + 1)).isEqualTo(live(turn.sent()));
                assertThat(FOUR_CHARS.count(recall.text())).isLessThanOrEqualTo(MEMORY_TOKENS);
                List<String> lines = recall.text().lines().toList();
                assertThat(lines.subList(2, lines.size() - 1))
                        .hasSize(offered)
                        .allMatch(line -> line.matches("\"([^\"<\\\\]|\\\\.)*+\""));
            }
        });
    }

    @Property(seed = SEED)
    void theSameInputGivesTheSameOutputFromAnyStartingPosition(@ForAll("scenarios") Scenario scenario) {
        play(scenario, turn -> {
            List<Message> history = turn.request().history();
            Cut cut = turn.request().cut();
            WindowRequest partial = request(scenario, scenario.window(), history, cut)
                    .history(history.subList((int) cut.request(), history.size()), cut.request())
                    .build();
            assertThat(window().build(partial)).isEqualTo(turn.payload());
        });
    }
}
