package dev.tandem.benchmarks.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tandem.core.internal.files.Digests;
import dev.tandem.core.memory.FileMemoryStore;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStoreException;
import dev.tandem.core.message.Message;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.SessionQuery;
import dev.tandem.core.session.SessionStoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * Any session or memory log is read, or reported as damaged. Once recovered, it can be read and added to. A line that
 * starts with {@code +} is given its checksum, so that the fuzzer reaches the code behind that.
 */
public final class LogTarget {
    private static final Pattern UNSEALED = Pattern.compile("(?md)^\\+(.*)$");
    private static final MemoryScope SCOPE = MemoryScope.project("k");
    private static final String TIME = "2026-01-05T09:00:00Z";

    private LogTarget() {}

    static List<String> seeds() {
        String session = "+'format':'tandem-session','version':1,'id':'s','created':'T','agent':'a','title':''";
        return Input.json(
                        session + ",'parent_id':'p'}\n+'type':'title','title':'t'}\n+'type':'agent','agent':'b'}\n",
                        session + """
                                }
                                +'type':'message','position':0,'time':'T','role':'user','parts':[{'type':'text','text':'é'},\
                                {'type':'image','media_type':'image/png','base64':'AQID'}]}
                                +'type':'cut','request':0,'position':1}
                                """,
                        session + """
                                }
                                +'type':'message','position':0,'time':'T','role':'assistant','parts':[{'type':'reasoning',\
                                'text':'','format':'f','data':'d'},{'type':'tool_call','id':'c','name':'n','arguments':'{}'}]}
                                +'type':'message','position':1,'time':'T','role':'tool','parts':[{'type':'tool_result',\
                                'call_id':'c','output':'o','error':true}]}
                                {'crc':'0000""",
                        """
                        +'format':'tandem-memory','version':1,'scope':'project','key':'k'}
                        +'type':'memory','id':'5e5f2ce04b679def','created':'T','text':'Deploy with Helm'}
                        +'type':'vector','id':'5e5f2ce04b679def','model':'m','base64':'AACAPwAAAAAAAAAA'}
                        """)
                .stream()
                .map(seed -> seed.replace("\"T\"", '"' + TIME + '"'))
                .toList();
    }

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        String log = UNSEALED.matcher(new String(OddValues.into(data), ISO_8859_1))
                .replaceAll(line -> Matcher.quoteReplacement(sealed(line.group(1))));
        Path state = Scratch.empty("logs");
        if (log.contains("tandem-memory")) {
            String name = "storage/memory/project-" + Digests.hex(SCOPE.key(), 32) + ".jsonl";
            Scratch.write(state.resolve(name), log.getBytes(ISO_8859_1));
            useMemories(FileMemoryStore.open(state));
        } else {
            Scratch.write(state.resolve("storage/session/s.jsonl"), log.getBytes(ISO_8859_1));
            useSession(FileSessionStore.open(state));
        }
    }

    private static String sealed(String fields) {
        CRC32C crc = new CRC32C();
        crc.update(fields.getBytes(ISO_8859_1));
        return "{\"crc\":\"" + HexFormat.of().toHexDigits((int) crc.getValue()) + "\"," + fields;
    }

    private static void useSession(FileSessionStore store) throws IOException {
        store.list(SessionQuery.first(1));
        try {
            store.export("s", new StringBuilder());
        } catch (SessionStoreException e) {
            if (isNewer(e)) {
                return;
            }
            store.recover("s");
        }
        Message added = Message.user("more");
        long position = store.append("s", added);
        List<Message> messages = store.messages("s", 0);
        if (messages.size() != position + 1 || !messages.get((int) position).equals(added)) {
            throw new AssertionError("Message " + position + " is not the last of " + messages);
        }
    }

    private static void useMemories(FileMemoryStore store) {
        try {
            store.list(SCOPE);
        } catch (MemoryStoreException e) {
            if (isNewer(e)) {
                return;
            }
            store.recover(SCOPE);
        }
        store.put(SCOPE, "zebra");
        store.search(List.of(SCOPE), "deploy zebra", 5);
    }

    private static boolean isNewer(RuntimeException failure) {
        return String.valueOf(failure.getMessage()).contains("upgrade Tandem");
    }
}
