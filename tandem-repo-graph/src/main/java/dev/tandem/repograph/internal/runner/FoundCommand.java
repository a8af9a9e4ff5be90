package dev.tandem.repograph.internal.runner;

import dev.tandem.repograph.TestCommand;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

record FoundCommand(String directory, List<String> arguments, List<String> tests) implements TestCommand {
    private static final Pattern PLAIN = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./-]*");

    @Override
    public String commandLine() {
        String command = arguments.stream().map(FoundCommand::quoted).collect(Collectors.joining(" "));
        return directory.isEmpty() ? command : "(cd %s && %s)".formatted(quoted("./" + directory), command);
    }

    private static String quoted(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
