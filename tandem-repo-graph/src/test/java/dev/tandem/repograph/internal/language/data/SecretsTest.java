package dev.tandem.repograph.internal.language.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tandem.repograph.internal.language.Fixture;
import dev.tandem.repograph.internal.language.facts.ByteRange;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In each sample every "HIDE" must be blanked, and every "keep" must stay. */
class SecretsTest {
    private static final String BEGIN = "-----BEGIN RSA PRIVATE KEY-----";
    private static final String END = "-----END RSA PRIVATE KEY-----";
    private static final String BODY = "HIDE".repeat(16);

    static Stream<Arguments> samples() {
        return Stream.of(
                arguments(
                        "env",
                        "keep=HIDE # HIDE\nexport keep2='HIDE\nHIDE=HIDE'\n# keep\n#keep=HIDE\nHIDE+x\nabcHIDE="),
                arguments("env", "keep=\"HIDE\nkeep2=\"HIDE\"\nkeep3: HIDE\nkeep4=HIDE\\\nHIDE=1"),
                arguments("key", "machine HIDE login HIDE"),
                arguments(
                        "recipe",
                        "ENV keep_PASSWORD HIDE HIDE\nenv\tAPI_KEY \"HIDE\" \\\n  HIDE\nENV PORT keep\nONBUILD ENV TOKEN HIDE\n# ENV TOKEN HIDE\nRUN keep"),
                arguments(
                        "shell",
                        "export keep_TOKEN=HIDE; keep\nPASSWORD='HIDE HIDE'HIDE keep\nSECRET=\"HIDE\nHIDE\"\nPORT=keep\nTOKENS=(HIDE HIDE) keep"),
                arguments(
                        "shell",
                        "TOKEN=$keep\nPASSWORD=\"${keep}\"\nSECRET=$(keep --now)\nPASS=\"$(keep)\" PW=`keep`\ngrep \"token=\" keep\n[ $pwd == keep ]"),
                arguments(
                        "shell",
                        ": ${DB_PASSWORD:=HIDE} keep\nPASSWORD=${A:-HIDE}\nPW=$2a$HIDE\nPW='$HIDE'\nsetenv TOKEN HIDE\nA=${B:-keep}"),
                arguments(
                        "shell",
                        "curl -H 'Authorization: Bearer HIDE' -d '{\"password\":\"HIDE\",\"a\":\"keep\"}' https://keep:HIDE@keep\nx --token \\\n HIDE --api-key=HIDE --name keep"),
                arguments(
                        "shell",
                        "cat <<END\npassword: HIDE HIDE\nuser: keep\nEND\ncurl -d \"{\\\"token\\\": \\\"HIDE\\\"}\"\nkeep"),
                arguments("text", "#!/usr/bin/env bash\nTOKEN=HIDE\n"),
                arguments("python", "#!/usr/bin/env python\ntoken=keep\n"),
                arguments(
                        "recipe",
                        "FROM keep\nENV DB_PASSWORD=HIDE\nRUN keep --token HIDE keep\nsecret = \"HIDE\"\nregion = \"keep\""),
                arguments("json", "{\"é\":\"keep\",\"apiKey\":\"a\\\"HIDE\",\"n\":\"keep\",\"pwd\":1,\"b\":\"keep\"}"),
                arguments("json", "{\"secrets\": {\"keep\": [\"HIDE\", {\"keep\": \"HIDE\"}]}, \"a\": \"keep\"}"),
                arguments(
                        "json",
                        "[{\"value\": \"HIDE\", \"name\": \"keep_TOKEN\"}, {\"key\": \"keep\", \"value\": \"keep\"}]"),
                arguments("json", "{\"auth\": {\"mode\": \"keep\"}, \"x\": {\"auth\": \"HIDE\", \"key\": \"HIDE\"}}"),
                arguments("json", "{\n// \"password\": \"HIDE\",\n/* \"token\": [\n  \"HIDE\"\n] */ \"a\": \"keep\"}"),
                arguments(
                        "json",
                        "{\"password\": \"HIDE\"HIDE:HIDE\",\n\"token\" \"HIDE\",\n\"secret: \"HIDE\",\n\"a\": \"keep\"}"),
                arguments("json", "{\"a\":\"x,\"password\":\"HIDE\",\"token\":\"HIDE\"}"),
                arguments(
                        "json",
                        "{\"db\": \"Server=keep;Password=HIDE\", \"a\": \"{\\\"token\\\":\\\"HIDE\\\"}\", \"b\": \"keep\"}"),
                arguments(
                        "json", "{\"args\": [\"--api-key\", \"HIDE\", \"keep\"], \"run\": \"x --password HIDE keep\"}"),
                arguments("yaml", "password: |\n  HIDE\n\n  HIDE: x\na: keep\ntokens:\n- HIDE\n- keep: HIDE\nb: keep"),
                arguments(
                        "yaml",
                        "secret: HIDE\n  HIDE\ntoken: 'it''s\n  HIDE'\npwd: !HIDE\npass: {keep: HIDE}\na: keep"),
                arguments(
                        "yaml",
                        "env:\n  - name: keep_PASSWORD\n    value: HIDE\n  - name: A\n    value: keep\n  - B_TOKEN=HIDE\n  - C=keep"),
                arguments("yaml", "data:\n  keep: HIDE\nkind: Secret\n---\nkind: ConfigMap\ndata:\n  a: keep"),
                arguments("yaml", "a: &x HIDE\nb: &y keep\npassword: *x\nc: *y"),
                arguments(
                        "yaml",
                        "# credentials:\n#   user: HIDE\n# keep\na: keep # token: HIDE\nf: |\n  secret:\n    HIDE\n  b: keep"),
                arguments("yaml", "a: [\npassword:HIDE\n\ttoken: HIDE\n? secret\n: HIDE\nb: keep"),
                arguments(
                        "yaml",
                        "url: postgres://keep:HI/HIDE@HIDE@keep/db\nb: http://keep:80/@keep\nc: https://HIDEHIDEHIDEHIDE@keep"),
                arguments(
                        "toml",
                        "password = \"\"\"\nHIDE = 1\n\"\"\"\na = 'keep'\nb = {token = 'HIDE', c = 'keep'}\n[secrets]\nkeep = [\n 'HIDE',\n]"),
                arguments("toml", "a = 'keep'\npassword = \"\"\"HIDE\\"),
                arguments("toml", "password = \"\"\"HIDE\\\\\\\"\"\"\nHIDE = 1\\\\\"\"\"\na = 'keep'"),
                arguments(
                        "toml",
                        "a = ['keep',\n[credentials]\nkeep = 'HIDE'\n[b]\n# api_key = 'HIDE'\ntoken: HIDE\nc = 'keep'"),
                arguments(
                        "properties",
                        "db.password=HIDE\\\n  HIDE\napi.key HIDE\n#a.token:HIDE\na=keep\nu=jdbc:x://keep?password=HIDE"),
                arguments(
                        "ini",
                        "//keep/:_authToken=HIDE\n_auth=HIDE\nregistry=keep\n[a]\npassword:\n  HIDE\nrequirepass HIDE\nb=keep"),
                arguments("xml", "<a><password>HIDE<![CDATA[HIDE]]></password><b token='HIDE' c='keep'>keep</b></a>"),
                arguments(
                        "xml",
                        "<a><add value='HIDE' key='keepPassword'/><add key='keep' value='keep'/><s name='api_key'>HIDE</s></a>"),
                arguments(
                        "xml",
                        "<a><p><name>keep.secret</name><value>HIDE</value></p><!-- <token>HIDE</token> <pwd> --><b>keep</b></a>"),
                arguments(
                        "xml",
                        "<dict><key>keepToken</key><string>HIDE</string><key>keep</key><string>keep</string></dict>"),
                arguments(
                        "xml",
                        "<!DOCTYPE a [<!ENTITY pwd 'HIDE'>]><a><pass>a<HIDE</pass><b secret='HIDE\n<c>keep</c></a>"),
                arguments(
                        "markdown",
                        "# keep\n" + BEGIN + "\nProc-Type: 4,ENCRYPTED\n\n" + BODY + "\nHIDE\n====\n" + END + "\nkeep"),
                arguments(
                        "java",
                        "keep(\"" + BEGIN + "\\n\"\n  + \"" + BODY + "\\n\"\n  + \"HIDE\\n" + END + "\"); keep();"),
                arguments("text", BEGIN + "\n" + BODY + "\nHIDE==\n\nkeep this"),
                arguments("text", BEGIN + "\nHIDEHIDE\n" + END),
                arguments(
                        "java", "a.replace(\"" + BEGIN + "\", keep).replace(\"" + END + "\", keep); password = keep;"),
                arguments("text", "-----BEGIN CERTIFICATE-----\n" + "keep".repeat(16) + "\n-----END CERTIFICATE-----"));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void hidesSecretsAndNothingElse(String id, String sample) {
        byte[] utf8 = sample.getBytes(UTF_8);
        FileFacts facts = DataFormats.read(id, utf8);
        String blanked = new Text(utf8).blank(DataFormats.secrets(id, utf8));

        assertThat(blanked).doesNotContain("HIDE");
        assertThat(blanked.split("keep", -1)).as(blanked).hasSameSizeAs(sample.split("keep", -1));
        assertThat(facts.configKeys() + " " + facts.headings()).doesNotContain("HIDE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ci/Deploy.SH", "env.sh.example", ".bashrc", "run.zsh", "Dockerfile.alpine"})
    void scriptsAreKnownByName(String path) {
        assertThat(Fixture.of(Map.of(path, "TOKEN=x")).facts(path).secrets()).containsExactly(new ByteRange(6, 7));
    }

    @Test
    void findsSecretsPastTheKeyLimit() {
        String many =
                IntStream.range(0, 5000).mapToObj(i -> "k" + i + ": keep\n").collect(Collectors.joining());

        assertThat(DataFormats.read("yaml", many.getBytes(UTF_8)).configKeys()).hasSize(ConfigKeys.MAX_KEYS);
        hidesSecretsAndNothingElse("yaml", many + "password: HIDE");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PGPASSWORD",
                "clientSecret",
                "APIKey",
                "STRIPE_KEY",
                "x-api-key",
                "db.pass",
                "npmtoken",
                "client-key-data",
                "Authorization",
                "secret.timeout",
                "password2",
                "DB_PWD",
                "slack_webhook_url"
            })
    void namesOfSecrets(String name) {
        assertThat(new SecretNames().isSecret(name)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "author",
                "tokenizer",
                "max_tokens",
                "passwordMinLength",
                "keywords",
                "sort_key",
                "bypass",
                "publicKey",
                "auth.provider",
                "monkey",
                "token_ttl",
                "path"
            })
    void namesOfOrdinarySettings(String name) {
        assertThat(new SecretNames().isSecret(name)).isFalse();
    }
}
