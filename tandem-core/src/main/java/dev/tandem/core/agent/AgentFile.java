package dev.tandem.core.agent;

import dev.tandem.core.internal.frontmatter.Field;
import dev.tandem.core.internal.frontmatter.FrontMatter;
import dev.tandem.core.internal.frontmatter.FrontMatter.Warning;
import dev.tandem.core.internal.frontmatter.FrontMatterException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The format of an agent's file. {@link Restrictions} reads the keys that limit its tools. */
record AgentFile(boolean trusted) implements DocumentFormat<Agent> {
    /** Notepad adds {@code .txt} unasked. */
    private static final Pattern SUFFIX = Pattern.compile("(?i)(\\.agent|\\.chatmode)?\\.(md|markdown)(\\.txt)?$");

    private static final Pattern COPILOT = Pattern.compile("(?i).*(\\.(agent|chatmode)\\.md|\\.github[/\\\\]agents.*)");

    @Override
    public Optional<String> nameOf(String path) {
        String file = path.substring(path.lastIndexOf('/') + 1);
        String stem = SUFFIX.matcher(file).replaceFirst("");
        boolean readme = stem.matches("(?i)readme([._-][a-z]{2}([_-][a-z]{2,4})?)?");
        return stem.equals(file) || stem.isBlank() || readme ? Optional.empty() : Optional.of(stem);
    }

    @Override
    public Set<String> keys() {
        return AgentKey.ALL_SPELLINGS;
    }

    @Override
    public Optional<Agent> read(String name, FrontMatter file, Document document, List<Warning> warnings)
            throws FrontMatterException {
        if (isSet(AgentKey.DISABLE, file, true)) {
            return Optional.empty();
        }
        if (file.fields().isEmpty() && file.body().isEmpty()) {
            throw new FrontMatterException(1, "it is empty");
        }
        new MisplacedKeys(file, warnings).check();
        Agent.Builder agent = Agent.builder(name)
                .source(document.source())
                .trusted(trusted)
                .prompt(prompt(file))
                .mode(mode(file))
                .hidden(isSet(AgentKey.HIDDEN, file, true));
        AgentKey.DESCRIPTION.read(file, field -> agent.description(field.isList() ? field.toString() : field.text()));
        AgentKey.MODEL.read(file, field -> model(field).ifPresent(agent::model));
        AgentKey.STEPS.read(file, field -> agent.maxSteps(steps(field)));
        AgentKey.TEMPERATURE.read(file, field -> agent.temperature(temperature(field)));
        AgentKey.SKILLS.read(file, field -> agent.skills(field.list().toArray(String[]::new)));
        new Restrictions(file, agent, warnings)
                .read(COPILOT.matcher(document.source()).matches());
        keepExtras(file, agent, warnings);
        return Optional.of(agent.build());
    }

    private static boolean isSet(AgentKey key, FrontMatter file, boolean value) throws FrontMatterException {
        Optional<Field> field = key.in(file);
        return field.isPresent() && field.get().bool() == value;
    }

    /** The {@code prompt} key, then the body. */
    private static String prompt(FrontMatter file) throws FrontMatterException {
        Optional<Field> field = AgentKey.PROMPT.in(file);
        if (field.isEmpty()) {
            return file.body();
        }
        if (field.get().toString().matches("(?s).*\\{(file|env):.*")) {
            throw field.get()
                    .error("{file:...} and {env:...} are not read; put the prompt's text below the front matter");
        }
        return (field.get().text() + "\n\n" + file.body()).strip();
    }

    private static AgentMode mode(FrontMatter file) throws FrontMatterException {
        Optional<Field> field = AgentKey.MODE.in(file);
        if (field.isEmpty()) {
            return isSet(AgentKey.USER_INVOCABLE, file, false)
                    ? AgentMode.SUBAGENT
                    : isSet(AgentKey.DISABLE_MODEL_INVOCATION, file, true) ? AgentMode.PRIMARY : AgentMode.ALL;
        }
        return switch (FrontMatter.fold(field.get().toString())) {
            case "primary" -> AgentMode.PRIMARY;
            case "subagent" -> AgentMode.SUBAGENT;
            case "all" -> AgentMode.ALL;
            default -> throw field.get().expected("primary, subagent or all");
        };
    }

    private static Optional<String> model(Field field) throws FrontMatterException {
        return (field.isList() ? field.list() : List.of(field.text()))
                .stream()
                        .findFirst()
                        .filter(model -> !model.isEmpty()
                                && !model.toLowerCase(Locale.ROOT).equals("inherit"));
    }

    private static int steps(Field field) throws FrontMatterException {
        if (field.integer() < 1) {
            throw field.expected("1 or more");
        }
        return field.integer();
    }

    private static double temperature(Field field) throws FrontMatterException {
        if (field.number() < 0) {
            throw field.expected("0 or more");
        }
        return field.number();
    }

    private static void keepExtras(FrontMatter file, Agent.Builder agent, List<Warning> warnings) {
        for (Field field : file.fields()) {
            String key = FrontMatter.fold(field.key());
            if (AgentKey.FOREIGN.contains(key) || !AgentKey.ALL_SPELLINGS.contains(key)) {
                agent.extra(field.key(), field.toString());
            }
            if (key.equals("hooks")) {
                warnings.add(new Warning(field.line(), "hooks are not run, so any check that they make is not made"));
            }
        }
    }
}
