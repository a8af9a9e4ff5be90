package dev.tandem.repograph.internal.language.python;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Fixture;
import org.junit.jupiter.api.Test;

class PythonLinksTest {
    @Test
    void importsFollowSourceRootsAndDots() {
        Fixture.of("""
                //- pyproject.toml
                //- src/shop/__init__.py
                //- src/shop/json.py
                //- src/shop/tax.py
                //- src/shop/web/__init__.py
                //- src/shop/web/views.py
                import json
                import shop.tax
                from .. import tax, VERSION
                from ..tax import rate
                from . import forms
                from ..json import *
                //- src/shop/web/forms.py
                //- tests/test_tax.py
                from shop import tax
                import requests
                """)
                .checkImports("src/shop/web/views.py", """
                        shop.tax -> src/shop/tax.py
                        ..tax -> src/shop/tax.py
                        ..VERSION -> src/shop/__init__.py
                        ..tax.rate -> src/shop/tax.py
                        .forms -> src/shop/web/forms.py
                        ..json -> src/shop/json.py
                        """)
                .checkImports("tests/test_tax.py", "shop.tax -> src/shop/tax.py");
    }

    @Test
    void callsGoThroughAliasesReExportsAndNamespacePackages() {
        Fixture.of("""
                //- shop/__init__.py
                from .tax import rate as tax_rate
                from .money import *
                from . import money
                //- shop/tax.py
                def rate(): pass
                //- shop/money.py
                def cents(): pass
                //- plugins/pay/card.py
                def charge(): pass
                //- app.py
                import shop.tax, plugins.pay.card
                from shop import tax_rate as other, cents
                def main(rate):
                    other()
                    cents()
                    shop.tax.rate()
                    shop.money.cents()
                    plugins.pay.card.charge()
                    rate()
                """).checkCalls("app.py", """
                main -> shop/tax.py:1 rate
                main -> shop/money.py:1 cents
                main -> shop/tax.py:1 rate
                main -> shop/money.py:1 cents
                main -> plugins/pay/card.py:1 charge
                """);
    }

    @Test
    void selfAndSuperFollowTheMethodResolutionOrder() {
        Fixture.of("""
                //- a.py
                class Base:
                    def save(self): pass
                class Left(Base): pass
                class Right(Base):
                    def save(self): pass
                class Both(Left, Right):
                    def save(self):
                        super().save()
                    @classmethod
                    def make(cls):
                        cls().save()
                """).checkCalls("a.py", """
                        Both.save -> a.py:5 Right.save
                        Both.make -> a.py:6 Both
                        Both.make -> a.py:7 Both.save
                        """).checkLinks("a.py", Relation.EXTENDS, """
                        Left -> a.py:1 Base
                        Right -> a.py:1 Base
                        Right.save -> a.py:2 Base.save
                        Both -> a.py:3 Left
                        Both -> a.py:4 Right
                        Both.save -> a.py:5 Right.save
                        """);
    }

    @Test
    void receiversAreTypedByAnnotationsAssignmentsAndReturns() {
        Fixture.of("""
                //- lamp.py
                class Lamp:
                    def __init__(self): pass
                    def turn_on(self): pass
                    def __enter__(self): return self
                //- room.py
                from lamp import Lamp
                class Room:
                    spares: dict[str, "Lamp"]
                    def __init__(self, lamps: Optional[List[Lamp]]):
                        self.lamps = lamps
                    def turn_on(self): pass
                    @property
                    def first(self): return self.lamps[0]
                    def enter(self):
                        self.first.turn_on()
                        for name, lamp in self.spares.items(): lamp.turn_on()
                        [each.turn_on() for each in self.lamps]
                        with Lamp() as lit: lit.turn_on()
                """).checkCalls("room.py", """
                Room.enter -> lamp.py:3 Lamp.turn_on
                Room.enter -> lamp.py:3 Lamp.turn_on
                Room.enter -> lamp.py:3 Lamp.turn_on
                Room.enter -> lamp.py:2 Lamp.__init__
                Room.enter -> lamp.py:3 Lamp.turn_on
                """);
    }

    @Test
    void aGuessSaysSo() {
        Fixture.of("""
                //- a.py
                import os
                class Lamp:
                    def dim(self): pass
                    def on(self): pass
                    def get(self): pass
                class Fan:
                    def on(self): pass
                def use(thing, cold):
                    thing.dim()
                    thing.get()
                    os.path.dim()
                    device = Lamp()
                    if cold:
                        device = Fan()
                        device.on()
                    device.on()
                """).checkCalls("a.py", """
                use -> a.py:3 Lamp.dim (inferred)
                use -> a.py:2 Lamp
                use -> a.py:6 Fan
                use -> a.py:7 Fan.on
                use -> a.py:7 Fan.on (ambiguous)
                """);
    }

    @Test
    void noGuessLeadsToAStandIn() {
        Fixture.of("""
                //- app.py
                def run(body):
                    body.rewind()
                    body.drain()
                //- tests/fakes.py
                class Fake:
                    def rewind(self): pass
                //- other.py
                def make():
                    class Local:
                        def drain(self): pass
                """).checkCalls("app.py", "");
    }

    @Test
    void aMethodDoesNotSeeItsClassesNames() {
        Fixture.of("""
                //- a.py
                def load(): pass
                class Store:
                    def load(self):
                        load()
                """).checkCalls("a.py", "Store.load -> a.py:1 load");
    }

    @Test
    void cyclesEnd() {
        Fixture.of("""
                //- a.py
                from b import *
                from b import loop, B
                class A(B):
                    def run(self): self.missing(); loop(); nowhere(); self.stop()
                //- b.py
                from a import *
                from a import loop, A
                class B(A):
                    def stop(self): pass
                """).checkCalls("a.py", "A.run -> b.py:4 B.stop");
    }
}
