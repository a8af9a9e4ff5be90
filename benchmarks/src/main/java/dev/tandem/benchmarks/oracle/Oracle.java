package dev.tandem.benchmarks.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Asks a compiler through a script, which reads paths that end in NUL and prints an {@link Answer} a line. */
public final class Oracle {
    private Oracle() {}

    /**
     * Writes the compiler's answers for every file of a repository.
     *
     * @param command makes the command from the path of a copy of the script
     */
    public static void ask(URL script, Function<String, List<String>> command, Sources sources, Path answers)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("oracle");
        Path copy = folder.resolve(RepoPaths.name(script.getPath()));
        Path output = folder.resolve("answers.jsonl");
        try (InputStream source = script.openStream()) {
            Files.copy(source, copy);
            Process compiler = new ProcessBuilder(command.apply(copy.toString()))
                    .redirectOutput(output.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try (OutputStream input = compiler.getOutputStream()) {
                input.write(IntStream.range(0, sources.size())
                        .mapToObj(sources::path)
                        .collect(Collectors.joining("\0"))
                        .getBytes(UTF_8));
            }
            if (compiler.waitFor() != 0) {
                throw new IOException("The compiler stopped with status " + compiler.exitValue());
            }
            Files.move(output, answers, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            for (Path made : List.of(copy, output, folder)) {
                Files.deleteIfExists(made);
            }
        }
    }

    public static List<Answer> read(Path answers) throws IOException {
        JsonMapper json = JsonMapper.builder()
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .build();
        try (MappingIterator<Answer> lines = json.readerFor(Answer.class).readValues(answers.toFile())) {
            return lines.readAll();
        }
    }
}
