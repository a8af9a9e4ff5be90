package dev.tandem.core.agent;

import dev.tandem.core.internal.frontmatter.Field;
import dev.tandem.core.internal.frontmatter.FrontMatter;
import dev.tandem.core.internal.frontmatter.FrontMatter.Warning;
import dev.tandem.core.internal.frontmatter.FrontMatterException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The format of {@code NAME/SKILL.md}. */
final class SkillFile implements DocumentFormat<Skill> {
    private static final Pattern PATH = Pattern.compile("(?i)(?:.*/)?([^/]+)/skill\\.md(?:\\.txt)?");
    private static final Pattern NAME = Pattern.compile("(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*");

    @Override
    public Optional<String> nameOf(String path) {
        return DocumentFormat.nameBy(PATH, path);
    }

    @Override
    public Set<String> keys() {
        return Set.of("name", "description", "allowed-tools", "compatibility", "license", "metadata", "version");
    }

    @Override
    public Optional<Skill> read(String name, FrontMatter file, Document document, List<Warning> warnings)
            throws FrontMatterException {
        if (file.body().isEmpty()) {
            throw new FrontMatterException(Math.max(1, file.bodyStart()), "it has no instructions");
        }
        String lowerName = name.toLowerCase(Locale.ROOT);
        if (!NAME.matcher(lowerName).matches()) {
            int line = file.get("name").map(Field::line).orElse(1);
            warnings.add(new Warning(line, "other products want a name of 1 to 64 letters, digits and inner hyphens"));
        }
        Optional<Field> field = file.get("description");
        String description = field.isPresent() ? field.get().toString().strip() : "";
        if (description.isEmpty()) {
            warnings.add(new Warning(1, "it has no description, so a model cannot tell when to use it"));
        }
        return Optional.of(new Skill(
                lowerName,
                description,
                file.body(),
                document.source(),
                document.file().map(Path::getParent)));
    }
}
