package dev.tandem.benchmarks.fuzz;

import dev.tandem.repograph.internal.language.data.DataFormats;
import dev.tandem.repograph.internal.language.facts.ByteRange;
import java.util.List;

/** Any config file or document is read without an exception, and its secrets are sorted ranges inside its text. */
public final class DataTarget {
    private DataTarget() {}

    static List<String> seeds() {
        return List.of(
                "a.json\n{\"db\": {\"password\": \"x\\\"y\", /* c */ \"urls\": [\"s://u:p@h\", 1,]}}",
                "a.yaml\n---\nbase: &b x\nenv:\n  - name: API_TOKEN\n    value: |\n      s\n  - {secret: *b} # token=t\n",
                "a.toml\n[[a.b]]\ntoken = \"\"\"\nx\"\"\"\nlist = [{k = 'v'}]\n",
                "a.properties\n! c\ndb.password : x\\\n  y\nargs=--secret z\n",
                "a.xml\n<?xml?><a><!-- <pass>x</pass> --><add key=\"pwd\" value='y'/><token><![CDATA[z]]></token></a>",
                "a.ini\n[db]\n; c\npassword = x\n  more\nflag\n",
                ".env\nexport A=\"x\ny\" # c\nB='z'\n",
                "a.sh\nexport TOKEN=\"x$(y)\" # c\ncurl -u a:b --password='z' \\\n  <<E\nPASS=w\nE\n",
                "Dockerfile\nENV API_KEY=x B=y\nARG SECRET z\nRUN PASSWORD='w' make\n",
                "a.md\n---\nt: x\n---\n# A *b*\n> - C\n>   ===\n```\n# no\n```\n",
                "a.rst\n===\n A\n===\n\nBé\n--\n");
    }

    public static void fuzzerTestOneInput(byte[] data) {
        Input input = Input.of(data);
        byte[] text = input.utf8();
        int end = 0;
        for (ByteRange secret :
                DataFormats.secrets(DataFormats.idFor(input.name()).orElse("text"), text)) {
            if (secret.start() < end || secret.end() < secret.start() || secret.end() > text.length) {
                throw new AssertionError(secret + " is out of order, or outside the text");
            }
            end = secret.end();
        }
    }
}
