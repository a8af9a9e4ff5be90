package dev.tandem.repograph.scan;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a file is for, as far as its path tells. */
public enum Role {
    SOURCE,
    /** Code that is named as a test. */
    TEST,
    /** Anything else in a folder of tests: helpers, fixtures, expected output. */
    TEST_SUPPORT,
    /** Examples, demos and benchmarks. */
    EXAMPLE,
    DOC,
    CONFIG,
    VENDORED,
    GENERATED,
    /** Text in no language that is parsed: templates, styles, scripts, data. */
    OTHER;

    private static final Set<String> TEST_FOLDERS = words(
            "test tests __tests__ spec specs testdata test-data fixtures __fixtures__ __mocks__ __snapshots__ "
                    + "e2e cypress androidtest testfixtures integrationtest integration-test integration-tests unittests");
    private static final Set<String> EXAMPLE_FOLDERS = words(
            "example examples _examples sample samples demo demos playground tutorial tutorials bench benches benchmark benchmarks");
    private static final Set<String> DOC_FOLDERS = words("doc docs documentation");
    private static final Set<String> VENDOR_FOLDERS = words(
            "vendor vendors _vendor vendored third_party third-party thirdparty 3rdparty node_modules bower_components site-packages extern");
    private static final Set<String> GENERATED_FOLDERS = words("generated __generated__ generated-sources dist");

    private static final Set<String> DOC_ENDINGS = words("md markdown mdx rst adoc asciidoc txt rdoc");
    private static final Set<String> CONFIG_ENDINGS =
            words("json jsonc json5 yaml yml toml properties xml ini cfg conf env gradle mod");
    private static final Pattern DOC_NAME =
            Pattern.compile("(readme|changelog|changes|licen[cs]e|notice|authors|contributing|copying)([-_].*)?");
    private static final Pattern GENERATED_NAME = Pattern.compile(
            ".*([.-]min\\.(js|mjs|css)|\\.(js|css)\\.map|\\.lock"
                    + "|-lock\\.(json|yaml)|\\.pb\\.(go|cc|h)|_pb2(_grpc)?\\.py|\\.(g|designer)\\.cs|[._]generated\\.\\w+)|go\\.sum");

    /** Names that the language's test runner picks up, wherever the file lies. */
    private static final Pattern TEST_NAME = Pattern.compile(
            ".*[._-](test|spec)\\.(go|[cm]?[jt]sx?|rb|py)|.*_(unit)?test\\.(c|cc|cpp|rs)|test_.*\\.(py|rb|c|cc|cpp)|tests\\.(py|rs)");

    /** Names that mark a test in a folder of tests, or where the layout does not say. */
    private static final Pattern TEST_CLASS = Pattern.compile(".*[a-zA-Z0-9](Tests?|TestCase)\\.\\w+");

    private static final Pattern LIKELY_TEST =
            Pattern.compile("(?i:(unit)?test(?!.?(util|helper|support|base))).*|.*(IT|Spec|_tests)\\.\\w+");

    /** Below these folders come Java packages, whose names say nothing of a file's role. */
    private static final Pattern PACKAGE_ROOT = Pattern.compile("(^|/)src/(main/)?(java|kotlin|scala|com|org)/");

    public static Role of(String path, boolean isCode) {
        int slash = path.lastIndexOf('/');
        String name = path.substring(slash + 1);
        String lower = name.toLowerCase(Locale.ROOT);
        String folder = path.substring(0, slash + 1).toLowerCase(Locale.ROOT);
        var packageRoot = PACKAGE_ROOT.matcher(folder);
        boolean production = packageRoot.find();
        String[] folders = (production ? folder.substring(0, packageRoot.start()) : folder).split("/", -1);

        if (anyOf(folders, VENDOR_FOLDERS)) {
            return VENDORED;
        }
        if (anyOf(folders, GENERATED_FOLDERS) || GENERATED_NAME.matcher(lower).matches()) {
            return GENERATED;
        }
        boolean amongTests = anyOf(folders, TEST_FOLDERS) || folder.contains(".tests/") || folder.contains(".test/");
        if (isCode
                && (TEST_NAME.matcher(lower).matches()
                        || ((amongTests || !production)
                                && TEST_CLASS.matcher(name).matches())
                        || (amongTests && LIKELY_TEST.matcher(name).matches()))) {
            return TEST;
        }
        if (amongTests || lower.equals("conftest.py")) {
            return TEST_SUPPORT;
        }
        String ending = lower.substring(lower.lastIndexOf('.') + 1);
        boolean buildList = lower.equals("cmakelists.txt") || lower.matches("requirements.*\\.txt");
        if (!isCode
                && !buildList
                && (DOC_ENDINGS.contains(ending) || DOC_NAME.matcher(lower).matches())) {
            return DOC;
        }
        if (anyOf(folders, EXAMPLE_FOLDERS) || (!production && anyOf(folders, DOC_FOLDERS))) {
            return isCode || anyOf(folders, EXAMPLE_FOLDERS) ? EXAMPLE : DOC;
        }
        if (isCode) {
            return SOURCE;
        }
        return buildList || CONFIG_ENDINGS.contains(ending) || lower.startsWith(".") ? CONFIG : OTHER;
    }

    public boolean isTesting() {
        return this == TEST || this == TEST_SUPPORT;
    }

    private static boolean anyOf(String[] folders, Set<String> names) {
        for (String folder : folders) {
            if (names.contains(folder)) {
                return true;
            }
        }
        return false;
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" "));
    }
}
