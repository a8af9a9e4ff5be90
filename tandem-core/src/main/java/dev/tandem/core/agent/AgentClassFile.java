package dev.tandem.core.agent;

import dev.tandem.core.internal.frontmatter.Field;
import dev.tandem.core.internal.frontmatter.FrontMatter;
import dev.tandem.core.internal.frontmatter.FrontMatter.Warning;
import dev.tandem.core.internal.frontmatter.FrontMatterException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The format of a class's {@code NAME.md}. */
final class AgentClassFile implements DocumentFormat<AgentClass> {
    private static final int MAX_ICON_CHARS = 16;
    private static final Set<String> KEYS = Set.of("name", "description", "icon", "color", "colour", "model", "skills");
    private static final Pattern PATH =
            Pattern.compile("(?i)(?:.*/)?(?!readme\\.)([^/]+)\\.(?:md|markdown)(?:\\.txt)?");
    private static final Pattern HEX = Pattern.compile("#?([0-9a-f]{6}|[0-9a-f]{3})");
    private static final Pattern UNQUOTED_HEX = Pattern.compile(":\\h*(#\\p{Alnum}+)");
    private static final Map<String, String> COLORS = new TreeMap<>(Map.of(
            "red",
            "#dc2626",
            "orange",
            "#ea580c",
            "yellow",
            "#ca8a04",
            "green",
            "#16a34a",
            "cyan",
            "#0891b2",
            "blue",
            "#2563eb",
            "purple",
            "#8b5cf6",
            "pink",
            "#db2777",
            "gray",
            AgentClass.DEFAULT_COLOR,
            "grey",
            AgentClass.DEFAULT_COLOR));

    private final Skills skills;

    AgentClassFile(Skills skills) {
        this.skills = skills;
    }

    @Override
    public Optional<String> nameOf(String path) {
        return DocumentFormat.nameBy(PATH, path);
    }

    @Override
    public Set<String> keys() {
        return KEYS;
    }

    @Override
    public Optional<AgentClass> read(String name, FrontMatter file, Document document, List<Warning> warnings)
            throws FrontMatterException {
        if (file.fields().isEmpty() && file.body().isEmpty()) {
            throw new FrontMatterException(1, "it is empty");
        }
        if (file.fields().isEmpty()) {
            warnings.add(new Warning(1, "it has no front matter between lines of ---, so all of it is instructions"));
        }
        String description = "";
        String icon = AgentClass.DEFAULT_ICON;
        String color = AgentClass.DEFAULT_COLOR;
        Map<String, String> models = Map.of();
        List<Skill> chosen = List.of();
        for (Field field : file.fields()) {
            switch (FrontMatter.fold(field.key())) {
                case "name" -> {}
                case "description" -> description = field.toString().strip();
                case "icon" -> icon = icon(field);
                case "color", "colour" -> color = color(field, file);
                case "model" -> models = models(field);
                case "skills" -> chosen = skills(field);
                default ->
                    warnings.add(new Warning(
                            field.line(),
                            "'%s' is ignored; the keys are %s".formatted(field.key(), new TreeSet<>(KEYS))));
            }
        }
        return Optional.of(new AgentClass(Catalogue.key(name), description, icon, color, models, chosen, file.body()));
    }

    private static String icon(Field field) throws FrontMatterException {
        String icon = field.text();
        if (icon.length() > MAX_ICON_CHARS || icon.chars().anyMatch(Character::isISOControl)) {
            throw field.expected("an emoji or a few letters");
        }
        return icon.isEmpty() ? AgentClass.DEFAULT_ICON : icon;
    }

    private static String color(Field field, FrontMatter file) throws FrontMatterException {
        // To YAML an unquoted #0a7 is a comment, but nobody means it as one.
        Matcher unquoted = UNQUOTED_HEX.matcher(file.lines().get(field.line() - 1));
        String written = field.isEmpty() && unquoted.find() ? unquoted.group(1) : field.text();
        String text = written.toLowerCase(Locale.ROOT);
        Matcher hex = HEX.matcher(text);
        if (hex.matches()) {
            return "#" + (hex.group(1).length() == 3 ? hex.group(1).replaceAll("\\w", "$0$0") : hex.group(1));
        }
        String named = text.isEmpty() ? AgentClass.DEFAULT_COLOR : COLORS.get(text);
        if (named == null) {
            throw field.error("%s is \"%s\"; expected #rrggbb, #rgb or one of %s"
                    .formatted(field.key(), written, COLORS.keySet()));
        }
        return named;
    }

    private static Map<String, String> models(Field field) throws FrontMatterException {
        Map<String, String> models = new HashMap<>();
        for (Field entry : field.isMap() ? field.entries() : List.of(field)) {
            String model = entry.text();
            if (model.startsWith("-") || model.chars().anyMatch(Character::isWhitespace)) {
                throw entry.expected("a model's name");
            }
            if (!model.isEmpty()) {
                models.put(field.isMap() ? Catalogue.key(entry.key()) : AgentClass.ANY_PROVIDER, model);
            }
        }
        return models;
    }

    private List<Skill> skills(Field field) throws FrontMatterException {
        try {
            return field.list().stream().map(skills::get).distinct().toList();
        } catch (AgentException e) {
            throw field.error("" + e.getMessage());
        }
    }
}
