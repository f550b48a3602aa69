"""A game played straight on its rules, so that a test can stage any position and name every card and roll."""

from companion.engine.prompts import Answer, Choose, Roll
from companion.engine.rules import Setup
from companion.engine.words import Player


class Staged:
    def __init__(self, rules, players, **setup):
        self.rules, self.players, self.events = rules, tuple(map(Player, range(players))), []
        self.state = rules.start(Setup(self.players, **setup))
        self.world = self.state.world

    @property
    def prompts(self):
        return self.rules.prompts(self.state)

    @property
    def prompt(self):
        return next(iter(self.prompts), None)

    @property
    def offered(self):
        prompt = self.prompt
        return [option.id for option in (prompt.instead if isinstance(prompt, Roll) else prompt.options)]

    @property
    def log(self):
        return self.log_of(None)

    def log_of(self, viewer):
        return [event.text.spell(self.players) for event in self.events if event.is_seen_by(viewer)]

    def view(self, viewer=None):
        return self.rules.view(self.state, viewer)

    def reply(self, prompt, *values):
        values = tuple(map(str, values))
        assert not isinstance(prompt, Choose | Roll) or prompt.accepts(values), f"{values} is not offered at {prompt}"
        self.events += self.rules.apply(self.state, Answer.to(prompt, *values))
        return self

    def answer(self, *values):
        """Answer one prompt after another, with a value each."""
        for value in values:
            self.reply(self.prompt, value)
        return self

    def roll(self, *faces):
        return self.reply(self.prompt, *faces)

    def adjust(self, key, option=None):
        adjustment = next(each for each in self.rules.adjustments(self.state) if each.key == key)
        return self.reply(adjustment, adjustment.options[0].id if option is None else option)
