package dev.tandem.repograph.internal.language.ruby;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Fixture;
import org.junit.jupiter.api.Test;

class RubyTest {
    @Test
    void findsDefinitionsWithOwnersAndLines() {
        Fixture fixture = Fixture.of("""
                //- shop.rb
                module Shop
                  RATE = 0.2
                  Missing = Class.new(StandardError)
                  class Web::Cart < Base
                    attr_accessor :owner, :items
                    def self.empty; end
                    def total=(value)
                    end
                    alias sum total
                    define_method(:clear) { }
                    class << self
                      def build = new
                    end
                  end
                end
                def helper(a, b: 1); end
                """).checkDefinitions("shop.rb", """
                MODULE Shop 1-15
                CONSTANT Shop.RATE 2-2
                CLASS Shop.Missing 3-3
                CLASS Shop.Web.Cart 4-14
                FIELD Shop.Web.Cart.owner 5-5
                FIELD Shop.Web.Cart.items 5-5
                METHOD Shop.Web.Cart.empty 6-6
                METHOD Shop.Web.Cart.total= 7-8
                METHOD Shop.Web.Cart.sum 9-9
                METHOD Shop.Web.Cart.clear 10-10
                METHOD Shop.Web.Cart.build 12-12
                FUNCTION helper 16-16
                """);
        assertThat(fixture.signatures("shop.rb"))
                .contains("RATE", "class Web::Cart < Base", "attr_accessor :items", "def helper(a, b: 1)");
    }

    @Test
    void requiresFollowTheLoadPath() {
        Fixture.of("""
                //- lib/shop.rb
                require 'json'
                require 'shop/cart'
                require_relative 'shop/tax'
                require File.expand_path('../shop/tax', __FILE__)
                autoload :Money, 'money'
                //- lib/shop/cart.rb
                //- lib/shop/json.rb
                //- lib/shop/tax.rb
                //- gems/money/lib/money.rb
                """).checkImports("lib/shop.rb", """
                shop/cart -> lib/shop/cart.rb
                ./shop/tax -> lib/shop/tax.rb
                ./shop/tax -> lib/shop/tax.rb
                money -> gems/money/lib/money.rb (inferred)
                """);
    }

    @Test
    void constantsResolveThroughNestingAndAncestors() {
        Fixture.of("""
                //- lamp.rb
                class Lamp; end
                //- home/lamp.rb
                module Home
                  class Lamp; end
                  class Base
                    LIMIT = 1
                  end
                end
                //- home/room.rb
                module Home
                  class Room < Base
                    def parts = [Lamp, ::Lamp, LIMIT]
                  end
                end
                """).checkLinks("home/room.rb", Relation.REFERENCES, """
                Home.Room.parts -> home/lamp.rb:2 Home.Lamp
                Home.Room.parts -> lamp.rb:1 Lamp
                Home.Room.parts -> home/lamp.rb:4 Home.Base.LIMIT
                """);
    }

    @Test
    void callsFollowMixinsReopenedClassesAndInstanceVariables() {
        Fixture.of("""
                //- lamp.rb
                class Lamp
                  def initialize; end
                  def turn_on; end
                end
                //- more.rb
                class Lamp
                  def dim; end
                end
                module Lit
                  def enter; end
                end
                module Listed
                  def all; end
                end
                //- room.rb
                class Room
                  include Lit
                  extend Listed
                  attr_reader :lamp
                  def turn_on; end
                  def enter(guest)
                    @lamp ||= Lamp.new
                    @lamp.turn_on
                    lamp.dim
                    self.class.all
                    guest.dim
                    super
                  end
                end
                """).checkCalls("room.rb", """
                        Room.enter -> lamp.rb:2 Lamp.initialize
                        Room.enter -> lamp.rb:3 Lamp.turn_on
                        Room.enter -> room.rb:4 Room.lamp
                        Room.enter -> more.rb:2 Lamp.dim
                        Room.enter -> more.rb:8 Listed.all
                        Room.enter -> more.rb:2 Lamp.dim (inferred)
                        Room.enter -> more.rb:5 Lit.enter
                        """).checkLinks("room.rb", Relation.EXTENDS, """
                        Room -> more.rb:4 Lit
                        Room -> more.rb:7 Listed
                        Room.enter -> more.rb:5 Lit.enter
                        """);
    }

    @Test
    void aModuleOpenedInManyFilesCastsNoDoubtOnItsClasses() {
        Fixture.of("""
                //- a.rb
                module Shop; class Cart; end; end
                //- b.rb
                module Shop; end
                def helper; end
                //- c.rb
                Shop::Cart.new
                helper
                """).checkCalls("c.rb", """
                <file> -> a.rb:1 Shop.Cart
                <file> -> b.rb:2 helper (inferred)
                """);
    }

    @Test
    void cyclesEnd() {
        Fixture.of("""
                //- a.rb
                class A < B
                  extend A
                  def run = missing + Gone + A.lost + stop
                end
                class B < A
                  def stop; end
                end
                """).checkCalls("a.rb", "A.run -> a.rb:6 B.stop");
    }

    @Test
    void aSyntaxErrorLosesOnlyTheBrokenPart() {
        Fixture broken = Fixture.of("""
                //- a.rb
                class Lamp
                  def broken
                    x = = 3 )
                  end
                  def on; end
                end
                def after; end
                """);
        assertThat(broken.definitions("a.rb")).contains("METHOD Lamp.on 5-5", "FUNCTION after 7-7");
    }
}
