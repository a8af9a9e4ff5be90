package dev.tandem.testkit.model;

import dev.tandem.core.model.Model;

class ScriptedModelTest extends ModelContract {
    @Override
    protected Model model(Script script) {
        return ScriptedModel.of(script);
    }
}
