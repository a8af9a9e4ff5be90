package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.base.NameSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The formats that are not source code, and the file names that have them. */
enum Format {
    JSON(
            "json",
            "*.json *.jsonc *.json5 *.jsonl *.webmanifest *.tfstate *.code-workspace .babelrc .eslintrc .jshintrc"
                    + " .prettierrc .swcrc .dockercfg composer.lock pipfile.lock flake.lock bun.lock deno.lock"),
    YAML("yaml", "*.yaml *.yml *.kubeconfig kubeconfig .clang-format .clang-tidy .gemrc"),
    TOML("toml", "*.toml cargo.lock poetry.lock uv.lock pipfile"),
    PROPERTIES("properties", "*.properties .yarnrc"),
    XML(
            DataFormats.XML,
            "*.xml *.pom *.config *.csproj *.fsproj *.vbproj *.vcxproj *.props *.targets *.nuspec *.pubxml *.plist"
                    + " *.resx *.publishsettings"),
    INI(
            "ini",
            "*.ini *.cfg *.cnf *.conf *.tfvars *.service .npmrc .pypirc .editorconfig .gitconfig .gitmodules"
                    + " .coveragerc .flake8 .pylintrc pylintrc .s3cfg .boto credentials"),
    ENV("env", "*.env .envrc .flaskenv .dev.vars .secrets"),
    /** Settings among commands or expressions. They give no keys, but their secrets are found. */
    RECIPE("recipe", "dockerfile containerfile *.dockerfile *.tf *.hcl"),
    /** Shell scripts, whose secrets are found. A host's language may claim their files. */
    SHELL(DataFormats.SHELL, ""),
    /** SQL scripts and templates, whose files a host's language may claim too. */
    SQL(DataFormats.SQL, ""),
    TEMPLATE(DataFormats.TEMPLATE, ""),
    /** A file that is secret from its first byte to its last. */
    KEY_FILE(
            "key",
            "*.pem *.key *.p8 *.pk8 *.ppk *.jwk .netrc _netrc .pgpass pgpass.conf .htpasswd htpasswd"
                    + " .git-credentials .vault-token .vault_pass"),
    MARKDOWN("markdown", "*.md *.markdown *.mdx *.mdown *.mkd"),
    RST("rst", "*.rst *.rest"),
    /** Anything else, source code included. */
    TEXT("text", "");

    /** Endings that mark a copy or a template of a file, and leave its format as it was. */
    private static final Set<String> COPY_SUFFIXES = NameSet.of("""
            example sample template tmpl tpl j2 erb in dist default local dev development prod production staging
            test bak backup old orig
            """);

    /** The names of shells, which are also the extensions of their scripts. */
    static final Set<String> SHELLS = NameSet.of("sh bash zsh ksh dash ash csh tcsh");

    private static final Set<String> SHELL_FILES =
            NameSet.of(".bashrc .bash_profile .bash_aliases .profile .zshrc .zshenv .zprofile .cshrc");

    private static final Set<String> TEMPLATES = NameSet.of("""
            html htm xhtml ftl ftlh jsp jspx vm mustache hbs handlebars peb jte jinja jinja2 njk twig ejs pug tmpl gohtml
            """);
    private static final int MAX_COPY_SUFFIXES = 3;
    private static final Map<String, Format> BY_PATTERN = new HashMap<>();
    private static final Map<String, Format> BY_ID = new HashMap<>();

    static {
        for (Format format : values()) {
            BY_ID.put(format.id, format);
            for (String pattern : NameSet.of(format.patterns)) {
                BY_PATTERN.put(pattern, format);
            }
        }
    }

    private final String id;
    private final String patterns;

    Format(String id, String patterns) {
        this.id = id;
        this.patterns = patterns;
    }

    String id() {
        return id;
    }

    static Format ofId(String id) {
        return BY_ID.getOrDefault(id, TEXT);
    }

    static Optional<Format> ofPath(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        if (name.startsWith(".env.") || name.startsWith(".env-") || name.startsWith(".env_")) {
            return Optional.of(ENV);
        }
        if (name.endsWith("~")) {
            name = name.substring(0, name.length() - 1);
        }
        for (int stripped = 0; stripped <= MAX_COPY_SUFFIXES; stripped++) {
            int dot = name.lastIndexOf('.');
            Format format = BY_PATTERN.get(name);
            if (format == null && dot >= 0) {
                format = BY_PATTERN.get("*" + name.substring(dot));
            }
            if (format != null) {
                return Optional.of(format);
            }
            if (dot < 0) {
                return isSshKey(name) ? Optional.of(KEY_FILE) : Optional.empty();
            }
            if (!COPY_SUFFIXES.contains(name.substring(dot + 1))) {
                break;
            }
            name = name.substring(0, dot);
        }
        return Optional.empty();
    }

    /** For a name in lower case that no format or language has claimed. */
    static Format ofUnclaimed(String name) {
        if (name.startsWith("dockerfile.") || name.startsWith("dockerfile-") || name.startsWith("containerfile.")) {
            return RECIPE;
        }
        int dot = name.lastIndexOf('.');
        String original = dot > 0 && COPY_SUFFIXES.contains(name.substring(dot + 1)) ? name.substring(0, dot) : name;
        int extension = original.lastIndexOf('.') + 1;
        String ending = extension > 0 ? original.substring(extension) : "";
        if (SHELL_FILES.contains(original) || SHELLS.contains(ending)) {
            return SHELL;
        }
        if (ending.equals("sql") || ending.equals("ddl")) {
            return SQL;
        }
        return TEMPLATES.contains(ending) || (dot > 0 && TEMPLATES.contains(name.substring(dot + 1))) ? TEMPLATE : TEXT;
    }

    private static boolean isSshKey(String name) {
        return name.startsWith("id_rsa")
                || name.startsWith("id_dsa")
                || name.startsWith("id_ecdsa")
                || name.startsWith("id_ed25519");
    }
}
