package dev.tandem.core.agent;

import dev.tandem.core.agent.internal.ToolNames;
import dev.tandem.core.internal.frontmatter.Field;
import dev.tandem.core.internal.frontmatter.FrontMatter;
import dev.tandem.core.internal.frontmatter.FrontMatter.Warning;
import dev.tandem.core.internal.frontmatter.FrontMatterException;
import dev.tandem.core.internal.text.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Looks for a restriction that the author meant and the parser did not see: one that is misspelt, indented under
 * another key, or outside the fences. Loading such a file would give its agent tools that it was meant to lack.
 */
final class MisplacedKeys {
    private static final Pattern RESTRICTING_KEY =
            Pattern.compile("allow|permit|enable|only|restrict|den[yi]|exclude|block|disable|forbid|banned");
    private static final Pattern KEY_LINE =
            Pattern.compile("(\\h*+(?:- )?)[\"']?(\\p{L}[\\p{L}_ -]{0,40}?)[\"']?\\h*+[:=：].*");

    private static final Pattern KEY_IN_LINE = Pattern.compile(
            "(?i)((?:(?:disallowed|denied|allowed)[-_]?)?tools|permissions?|permissionMode|readonly):\\h*+(?:[\\[{]|(?:true|plan|deny|none)\\b|(\\w+))");

    private final FrontMatter file;
    private final List<Warning> warnings;

    MisplacedKeys(FrontMatter file, List<Warning> warnings) {
        this.file = file;
        this.warnings = warnings;
    }

    void check() throws FrontMatterException {
        for (Field field : file.fields()) {
            if (!AgentKey.ALL_SPELLINGS.contains(FrontMatter.fold(field.key()))) {
                checkUnknown(field);
            }
            if (field.isMalformed()) {
                checkJoinedLines(field);
            }
        }
        checkSwallowedLines();
        checkBody();
    }

    private void checkUnknown(Field field) throws FrontMatterException {
        String key = FrontMatter.fold(field.key());
        Optional<AgentKey> meant = missingRestrictionLike(key);
        if (meant.isPresent()) {
            throw field.error("unknown key '%s'; did you mean '%s'?"
                    .formatted(field.key(), meant.get().spellings().get(0)));
        }
        if (ToolNames.STANDARD.contains(key) && field.toString().matches("(?is)false|no|off|deny|ask|\\{.*")) {
            throw field.error("'" + field.key() + "' restricts nothing here; indent it under 'tools' or 'permission'");
        }
        if (RESTRICTING_KEY.matcher(key).find() && (key.contains("tool") || key.contains("permis"))) {
            throw field.error(
                    "unknown key '%s' restricts nothing; use 'tools' or 'disallowedTools'".formatted(field.key()));
        }
        boolean nearKnown = AgentKey.ALL_SPELLINGS.stream().anyMatch(known -> Spelling.within(2, key, known));
        boolean namesTools = Field.split(field.toString().replaceAll("[\\[\\]{}:]", ",")).stream()
                .anyMatch(word -> ToolNames.STANDARD.contains(FrontMatter.fold(word)));
        if (nearKnown || namesTools || key.contains("tool") || key.contains("permis")) {
            warnings.add(new Warning(field.line(), "unknown key '" + field.key() + "' has no effect"));
        }
    }

    /** Pasting can join lines, as in {@code mode: primarytools: [read]}. */
    private void checkJoinedLines(Field field) throws FrontMatterException {
        Matcher key = KEY_IN_LINE.matcher(file.linesOf(field).get(0));
        while (key.find()) {
            boolean restricts = key.group(2) == null || ToolNames.isKnown(key.group(2));
            if (restricts && isMissingRestriction(key.group(1))) {
                throw field.error("'%s' is read as part of '%s', so it restricts nothing; put it on its own line"
                        .formatted(key.group(1), field.key()));
            }
        }
    }

    /** The restricting key that this one is, or is close to, if the file lacks it. */
    private Optional<AgentKey> missingRestrictionLike(String key) throws FrontMatterException {
        for (AgentKey restriction : AgentKey.RESTRICTING) {
            boolean alike = restriction.spellings().stream()
                    .map(FrontMatter::fold)
                    .anyMatch(spelling -> Spelling.within(spelling.length() > 8 ? 2 : 1, key, spelling));
            if (alike) {
                return restriction.in(file).isPresent() ? Optional.empty() : Optional.of(restriction);
            }
        }
        return Optional.empty();
    }

    private void checkSwallowedLines() throws FrontMatterException {
        for (Field owner : file.fields()) {
            int end = owner.line() + file.linesOf(owner).size();
            // An MCP server has tools of its own, and so has a map of tools or permissions.
            boolean nests = owner.isMap()
                    && (FrontMatter.fold(owner.key()).equals("mcpservers")
                            || AgentKey.TOOLS.isSpelt(owner.key())
                            || AgentKey.PERMISSION.isSpelt(owner.key()));
            for (int line = owner.line() + 1; line < end && !nests; line++) {
                Matcher key = KEY_LINE.matcher(file.lines().get(line - 1));
                if (key.matches()
                        && missingRestrictionLike(FrontMatter.fold(key.group(2)))
                                .isPresent()) {
                    throw new FrontMatterException(
                            line,
                            "'%s' is read as part of '%s', so it restricts nothing; check its indent, spelling and colon"
                                    .formatted(key.group(2), owner.key()));
                }
            }
        }
    }

    /** A key where front matter could have been meant is an error. Further down it may be prose, so it is a warning. */
    private void checkBody() throws FrontMatterException {
        boolean inCode = false;
        boolean atTop = true;
        boolean begun = false;
        for (int index = file.bodyStart(); index < file.lines().size(); index++) {
            String line = file.lines().get(index);
            inCode ^= begun && line.strip().matches("(```|~~~).*");
            atTop = line.matches("-{3,}\\h*") ? file.bodyStart() == 0 || atTop : atTop && !(begun && line.isBlank());
            begun |= !line.isBlank();
            Matcher key = KEY_LINE.matcher(line);
            if (inCode || !key.matches() || !key.group(1).isEmpty() || !isMissingRestriction(key.group(2))) {
                continue;
            }
            String message = "'%s' restricts nothing here; put it between two --- lines at the top of the file"
                    .formatted(key.group(2));
            if (atTop) {
                throw new FrontMatterException(index + 1, message);
            }
            warnings.add(new Warning(index + 1, message));
        }
    }

    private boolean isMissingRestriction(String key) throws FrontMatterException {
        return missingRestrictionLike(FrontMatter.fold(key))
                .filter(restriction -> restriction.isSpelt(key))
                .isPresent();
    }
}
