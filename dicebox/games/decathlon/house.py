"""The Decathlon's house rules, as `dicebox.spec.contracts.RuleMaker` describes them."""

from dicebox.games.decathlon.differences import differences, name, summary
from dicebox.games.decathlon.editor import edit, keeping
from dicebox.games.decathlon.house_rulebook import chapter
from dicebox.games.decathlon.rules.house import Lines, read_rules
from dicebox.games.decathlon.text import event_name

__all__ = ["chapter", "differences", "edit", "keeping", "name", "programme", "summary"]


def programme(rules: Lines) -> dict[str, str]:
    return {event: event_name(event) for event in read_rules(rules).programme}
