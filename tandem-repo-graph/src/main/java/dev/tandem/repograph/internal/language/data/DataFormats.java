package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.facts.ByteRange;
import dev.tandem.repograph.internal.language.facts.ConfigKey;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.FrameworkFacts;
import dev.tandem.repograph.internal.language.facts.Heading;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/**
 * Reads config files and documents, and finds the secrets in any file. No input makes it throw.
 *
 * <p>The config scanners are our own because a validating parser stops at the first error, and the secrets after that
 * error must still be found. They only mark out names and values, so no entity, alias or include is ever expanded.
 */
public final class DataFormats {
    /** The id of shell scripts, unless a host's language claims them. */
    public static final String SHELL = "shell";

    public static final String SQL = "sql";
    public static final String TEMPLATE = "template";
    public static final String XML = "xml";

    private DataFormats() {}

    /** The format of the file at this path, whatever its letter case. */
    public static Optional<String> idFor(String path) {
        return Format.ofPath(path).map(Format::id);
    }

    /** The format of a file that is no language's, by its name in lower case; that of plain text if there is none. */
    public static String idForUnclaimed(String fileName) {
        return Format.ofUnclaimed(fileName).id();
    }

    /** Whether a host's language may have this id, or take the files that have it. */
    public static boolean isClaimable(String id) {
        return EnumSet.of(Format.TEXT, Format.SHELL, Format.SQL, Format.TEMPLATE)
                .contains(Format.ofId(id));
    }

    public static boolean hasKeys(String id) {
        return EnumSet.range(Format.JSON, Format.ENV).contains(Format.ofId(id));
    }

    /** The text with spaces in the place of its secrets. */
    public static String blanked(byte[] utf8, List<ByteRange> secrets) {
        return new Text(utf8).blank(secrets);
    }

    /** Whether a language with these extensions is that of shell scripts, whose secrets are then found as theirs are. */
    public static boolean isShell(List<String> extensions) {
        return !Collections.disjoint(Format.SHELLS, extensions);
    }

    /** The config keys, headings and secrets of UTF-8 text with LF line ends. An unknown id is plain text. */
    public static FileFacts read(String id, byte[] utf8) {
        Text text = new Text(utf8);
        Ranges secrets = new Ranges();
        PrivateKeyBlocks.find(text, secrets);
        Format format = Format.ofId(id);
        CredentialLiterals.find(text, !format.id().equals(id), secrets);
        List<ConfigKey> keys = List.of();
        List<Heading> headings = List.of();
        switch (format) {
            case TEXT, SHELL, SQL, TEMPLATE -> {
                if (format == Format.SHELL || ShellSecrets.hasShebang(text)) {
                    ShellSecrets.find(text, secrets);
                }
            }
            case KEY_FILE -> secrets.add(0, text.length());
            case RECIPE -> {
                InlineSecrets.find(new ConfigTree(text), secrets);
                ShellSecrets.find(text, secrets);
            }
            case MARKDOWN -> headings = MarkdownHeadings.read(text.blank(secrets.merged()));
            case RST -> headings = RstHeadings.read(text.blank(secrets.merged()));
            default -> {
                ConfigTree tree = scan(format, text);
                ConfigSecrets.find(tree, secrets);
                InlineSecrets.find(tree, secrets);
                keys = ConfigKeys.list(tree, secrets.merged());
            }
        }
        return new FileFacts(
                List.of(), List.of(), keys, headings, secrets.merged(), FrameworkFacts.NONE, FileFacts.NONE.uses());
    }

    /** The ranges that must never be indexed or quoted, sorted and disjoint. The id may be any language's. */
    public static List<ByteRange> secrets(String id, byte[] utf8) {
        return read(id, utf8).secrets();
    }

    private static ConfigTree scan(Format format, Text text) {
        ConfigTree tree = new ConfigTree(text);
        switch (format) {
            case JSON -> new FlowScanner(tree, FlowScanner.Dialect.JSON, tree.root(), text.length()).scan(0);
            case YAML -> new YamlScanner(tree).scan();
            case TOML -> TomlScanner.scan(tree);
            case XML -> XmlScanner.scan(tree);
            case PROPERTIES -> PropertiesScanner.scan(tree);
            case INI -> IniScanner.scan(tree);
            case ENV -> EnvScanner.scan(tree);
            default -> throw new IllegalArgumentException(format + " is not a config format");
        }
        return tree;
    }
}
