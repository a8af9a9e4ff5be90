package dev.tandem.benchmarks.tsc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Asks the TypeScript compiler, through Node.js. */
final class Oracle {
    private Oracle() {}

    /** Writes the compiler's answers for these paths of the repository to a file. */
    static void ask(Path typescript, Path repository, List<String> paths, Path answers)
            throws IOException, InterruptedException {
        Path script = Files.createTempFile("oracle", ".cjs");
        Path output = Files.createTempFile("oracle", ".jsonl");
        try (InputStream source = Oracle.class.getResourceAsStream("oracle.cjs")) {
            Files.copy(source, script, StandardCopyOption.REPLACE_EXISTING);
            Process node = new ProcessBuilder(
                            "node",
                            "--max-old-space-size=6000",
                            script.toString(),
                            typescript.toString(),
                            repository.toString())
                    .redirectOutput(output.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try (OutputStream input = node.getOutputStream()) {
                input.write(String.join("\0", paths).getBytes(UTF_8));
            }
            if (node.waitFor() != 0) {
                throw new IOException("The compiler stopped with status " + node.exitValue());
            }
            Files.move(output, answers, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.delete(script);
            Files.deleteIfExists(output);
        }
    }

    static List<Answer> read(Path answers) throws IOException {
        JsonMapper json = JsonMapper.builder()
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .build();
        try (MappingIterator<Answer> lines = json.readerFor(Answer.class).readValues(answers.toFile())) {
            return lines.readAll();
        }
    }
}
