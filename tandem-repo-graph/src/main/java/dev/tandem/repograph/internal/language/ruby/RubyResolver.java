package dev.tandem.repograph.internal.language.ruby;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.Located;
import dev.tandem.repograph.internal.language.script.ScriptEvaluator;
import dev.tandem.repograph.internal.language.script.ScriptResolver;
import java.util.Optional;
import java.util.Set;

/** Links Ruby files. */
final class RubyResolver extends ScriptResolver {
    /** The methods of objects, modules, strings, arrays and hashes. */
    private static final Set<String> STANDARD_METHODS = NameSet.of("""
            all? any? call clear close compact concat count delete dig each each_key each_pair each_value
            each_with_index empty? end_with? eql? fetch filter find first flat_map flatten format group_by gsub hash
            include? index inject inspect instance_of? is_a? join key? keys kind_of? lambda last length loop map map! match
            match? max merge merge! message method min name nil? p pop print private proc protected public push puts
            read reduce reject replace require respond_to? reverse select select! send shift size slice sort sort_by split
            start_with? strip sub sum to_a to_f to_h to_i to_s to_str to_sym uniq unshift update values warn write zip
            """);

    private final LoadPath loadPath;
    private final Constants constants;

    RubyResolver(Project project) {
        super(project, STANDARD_METHODS);
        loadPath = new LoadPath(project.sources());
        constants = new Constants(project);
    }

    @Override
    protected Optional<Located> locate(int file, String target) {
        return loadPath.find(file, target);
    }

    @Override
    protected ScriptEvaluator newEvaluator(int file) {
        return new RubyEvaluator(constants, file);
    }
}
