"""What the widget and the page both draw of a match that is played by tapping."""

from collections.abc import Iterable
from typing import Any

from dicebox.core.language import _
from dicebox.pages.form_html import OpenForm
from dicebox.pages.forms import Form
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.play.outcomes import Action
from dicebox.play.taps import Taps


def action_button(action: Action, look: str = "", content: Content = None) -> Html:
    """Given `content`, such as an icon, the label is for a screen reader."""
    return tag(
        f"button{look}",
        content or action.label,
        type="button",
        disabled=action.refusal is not None,
        data_do=action.id,
        data_action=action.id,
        aria_label=action.label if content else None,
    )


def scene_panel(taps: Taps, actions: Iterable[Action], own_fields: Content) -> Content:
    """A hero's further fields, and the forms of the scene, folded away."""
    own = [action for action in actions if action.group == "scene"]
    forms = list(map(_inline, own))
    if not (forms or own_fields):
        return None
    match = taps.match
    summary = _("Dice and notes") if match.allows_other_pools else _("Notes")
    summary = _("Dice, notes, foes and heroes") if match.directs else summary
    # A game master who has no turn to play came for these.
    is_open = match.directs and not match.people
    # After the scene's end it stays only for a note that was being written.
    look = flags(idle=own and all(action.refusal for action in own))
    return tag(f"details.more{look}", tag("summary", summary), own_fields, forms, open=is_open)


def _inline(action: Action) -> Html:
    if action.opens and isinstance(form := action.work(), Form):
        return OpenForm(form, action.id).inline()
    return tag("div.fields", action_button(action, ".button"))


def replay_bar(taps: Taps) -> dict[str, Any]:
    """The slider's settings."""
    count = len(taps.match.game.history)
    shown = count if taps.replayed is None else taps.replayed
    return {
        "at": shown,
        "of": count,
        "label": _("Move {number} of {count}", number=shown, count=count),
        "names": [_("Previous move"), _("Replay"), _("Next move")],
    }
