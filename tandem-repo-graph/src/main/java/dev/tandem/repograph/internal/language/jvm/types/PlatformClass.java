package dev.tandem.repograph.internal.language.jvm.types;

import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.jvm.types.Type.Variable;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A class in one of the {@link PlatformClasses}'s tables. Its lines are parsed when they are asked for. */
final class PlatformClass extends JvmClass {
    private final String packageName;
    private final String paragraph;
    private final String simpleName;
    private final String name;
    private final Map<String, List<Member>> methods = new ConcurrentHashMap<>();
    private final Lazy<Header> header = Lazy.racing(this::readHeader);

    private record Header(List<Variable> typeParameters, List<Declared> supertypes) {}

    PlatformClass(String packageName, String paragraph) {
        this.packageName = packageName;
        this.paragraph = paragraph;
        simpleName = new Signatures(this, paragraph, paragraph.indexOf(' ') + 1).word();
        name = packageName + "." + simpleName;
    }

    String packageName() {
        return packageName;
    }

    String simpleName() {
        return simpleName;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isInterface() {
        return paragraph.startsWith("interface");
    }

    @Override
    public boolean isFinal() {
        return paragraph.startsWith("final");
    }

    @Override
    public List<Variable> typeParameters() {
        return header.get().typeParameters();
    }

    @Override
    public List<Declared> supertypes() {
        return header.get().supertypes();
    }

    private Header readHeader() {
        Signatures line = new Signatures(this, paragraph, paragraph.indexOf(' ') + 1 + simpleName.length());
        return new Header(line.typeParameters(), line.supertypes());
    }

    @Override
    public List<Member> declaredMethods(String wanted) {
        List<Member> known = methods.get(wanted);
        if (known == null) {
            known = members(wanted, "(<");
            // The tables outlive every repository, so names that they lack are not remembered.
            if (!known.isEmpty()) {
                methods.put(wanted, known);
            }
        }
        return known;
    }

    @Override
    public List<String> abstractMethodNames() {
        return paragraph
                .lines()
                .filter(line -> line.endsWith(" abstract"))
                .map(line -> new Signatures(this, line, 1).word())
                .toList();
    }

    @Override
    public List<Member> constructors() {
        return declaredMethods("new");
    }

    @Override
    public List<Member> declaredFields(String wanted) {
        return members(wanted, " ");
    }

    @Override
    public @Nullable JvmClass declaredClass(String wanted) {
        return PlatformClasses.find(packageName, simpleName + "$" + wanted);
    }

    private List<Member> members(String wanted, String followers) {
        String start = "\n " + wanted;
        List<Member> members = new ArrayList<>(0);
        for (int at = paragraph.indexOf(start); at >= 0; at = paragraph.indexOf(start, at + 1)) {
            int end = at + start.length();
            if (end < paragraph.length() && followers.indexOf(paragraph.charAt(end)) >= 0) {
                members.add(new Signatures(this, paragraph, end).member());
            }
        }
        return members;
    }
}
