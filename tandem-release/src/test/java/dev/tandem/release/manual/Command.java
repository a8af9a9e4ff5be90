package dev.tandem.release.manual;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One command line of a shell block. */
record Command(String page, String text) {
    /** What a test does with a command. Each kind that is not run gives the reason. */
    enum Kind {
        /** Runs, on the zip's engine. */
        RUN("(\\w+=\\$\\()?((bin/)?tandem-engine|curl|cat) .*|(export|cd) [^&;]*"),
        /** Takes minutes, and needs other projects' repositories. */
        BENCHMARK("(\\w+=\\S+ )*benchmarks/run\\b.*"),
        /** Would run this very test again. */
        MAVEN("mvn .*"),
        /** Builds the project, or installs programs. */
        CI("(source )?\\.ci/.*"),
        /** Downloads or installs something. */
        INSTALL("(\\(cd \\S+ && )?(git clone|npm|pnpm|apt-get|micromamba|unzip) .*");

        private final Pattern pattern;

        Kind(String pattern) {
            this.pattern = Pattern.compile(pattern);
        }
    }

    /** In a {@code console} block, the lines without a prompt are output. */
    static List<Command> in(Block block) {
        boolean console = block.language().equals("console");
        return block.text()
                .replaceAll("\\\\\n *", "")
                .lines()
                .filter(line -> console ? line.startsWith("$ ") : !line.isBlank() && !line.startsWith("#"))
                .map(line -> new Command(block.page(), console ? line.substring(2) : line))
                .toList();
    }

    static Stream<Command> inBlocks() {
        return Block.all().stream().filter(Block::isShell).flatMap(block -> in(block).stream());
    }

    Kind kind() {
        return Stream.of(Kind.values())
                .filter(kind -> kind.pattern.matcher(text).matches())
                .findFirst()
                .orElseThrow(() -> new AssertionError(this + " is of no kind that Command.Kind knows"));
    }

    /** Its words, without a comment, quoted text, leading variables or the brackets of a synopsis. */
    List<String> words() {
        return List.of(text.replaceAll("\"[^\"]*\"|'[^']*'", "TEXT")
                .replaceFirst(" +#.*", "")
                .replaceFirst("^(\\w+=\\S+ )*(source )?", "")
                .replaceAll("[\\[\\]]", "")
                .split(" +"));
    }

    List<String> longFlags() {
        return words().stream()
                .filter(word -> word.matches("--\\w.*"))
                .map(flag -> flag.replaceFirst("=.*", ""))
                .toList();
    }

    /** The checkout's launcher would start a build, so the zip's stands in for it. */
    String script() {
        return text.replace("bin/tandem-engine", "tandem-engine");
    }
}
