package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.resolve.NameIn;
import dev.tandem.repograph.internal.language.systems.StaticValue;
import dev.tandem.repograph.internal.language.systems.StaticValue.Module;
import dev.tandem.repograph.internal.language.systems.StaticValue.Symbols;
import dev.tandem.repograph.internal.language.systems.SystemsFlags;
import dev.tandem.repograph.internal.language.systems.Unknown;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.List;

/** Finds the {@code macro_rules!} that a macro call names. */
final class RustMacros {
    private static final int MAX_NAMESAKES = 64;

    private final RustEvaluator evaluator;
    private final ModuleTree modules;
    private final Memo.Table<NameIn, List<Scope>> namesakes;

    RustMacros(RustEvaluator evaluator, ModuleTree modules) {
        this.evaluator = evaluator;
        this.modules = modules;
        namesakes = evaluator.memo.table(List.of());
    }

    /** Without a path or an import, what a file sees depends on the order of its crate's modules, so it is a guess. */
    StaticValue named(Term path) {
        String name = path.lastName();
        int file = path.file();
        List<Scope> macros = namesakes.get(
                new NameIn(file, name),
                () -> evaluator
                        .definitionsNamed(name, file, file)
                        .filter(each -> each.has(SystemsFlags.MACRO))
                        .limit(MAX_NAMESAKES)
                        .toList());
        if (macros.isEmpty()) {
            return Unknown.VALUE;
        }
        Scope module = ModuleTree.around(path.scope());
        Term written = path.op() == Op.NAME ? module.term(name).orElse(path) : path;
        if (written.op() == Op.MEMBER) {
            return evaluator.type(written.operand(0)) instanceof Module from
                    ? inCrateOf(from.scope(), macros).atMost(from.confidence())
                    : Unknown.VALUE;
        }
        return Symbols.oneOf(macros.stream().filter(each -> each.file() == file).toList(), null)
                .or(() -> inCrateOf(module, macros).atMost(Confidence.INFERRED));
    }

    private StaticValue inCrateOf(Scope module, List<Scope> macros) {
        Scope root = modules.root(module);
        return Symbols.oneOf(
                macros.stream()
                        .filter(each -> modules.root(ModuleTree.around(each)).equals(root))
                        .toList(),
                null);
    }
}
