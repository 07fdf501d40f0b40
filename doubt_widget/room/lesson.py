"""Takes a room through the lesson's plan, one stop at a time."""

from __future__ import annotations

from doubt_widget.engine import DoubtError
from doubt_widget.errors import brief
from doubt_widget.room import board_protocol
from doubt_widget.room.options import PlanPlace, RoundSettings, Showing
from doubt_widget.room.plan import STEPS, Stop
from doubt_widget.room.state import RoomState
from doubt_widget.text import _

_STOPS = [(key, number) for key, step in STEPS.items() for number in range(len(step.stops))]


def go_to(state: RoomState, step: str | None, stop: int = 0) -> None:
    """Go to a step, to begin, repeat or skip to it. None leaves the plan."""
    if step is None:
        state.configure(plan=None, showing=None)
        return
    if step not in STEPS:
        raise DoubtError(f"The plan has no step {brief(step)}. Use {', '.join(STEPS)}.")
    kind, _ask, slide = STEPS[step].stops[stop]
    state.end()
    # Before a round, the board shows who is there, and the phones offer practice.
    showing = Showing("practice" if kind == "round" else kind, slide)
    state.configure(plan=PlanPlace(step, stop, state.rounds), showing=showing)


def go_on(state: RoomState, place: str) -> None:
    """Do what the main button says, unless the lesson has left `place` since it was pressed."""
    plan = _plan(state)
    if plan is None or place != _place(state, plan):
        return
    stage = _round_stage(state, plan)
    if stage == "ready":
        state.start(STEPS[plan.step].settings(state.options.settings), plan.step)
    elif stage == "playing":
        state.end()
    elif following := _neighbour(plan, 1):
        go_to(state, *following)


def go_back(state: RoomState, place: str) -> None:
    """Go to the stop before, unless the lesson has left `place` since the button was pressed."""
    plan = _plan(state)
    if not (plan and place == _place(state, plan) and (earlier := _neighbour(plan, -1))):
        return
    go_to(state, *earlier)
    played = PlanPlace(*earlier, state.rounds - 1)
    if _stop(played).kind == "round" and state.round and state.round.step == played.step:
        # Its results come back, so that its slides can be reached again with no new round.
        state.configure(plan=played, showing=None)


def coming_settings(state: RoomState) -> RoundSettings:
    """The settings of the round that a phone in the lobby will play next."""
    if state.round and state.round.may_deal:
        return state.round.settings
    if plan := _plan(state):
        for key, _stop in _STOPS[_STOPS.index((plan.step, plan.stop)) :]:
            if STEPS[key].round:
                return STEPS[key].settings(state.options.settings)
    return state.draft or state.options.settings


def on_board(state: RoomState) -> board_protocol.Plan:
    """The plan as the board shows it: its steps, and where the room is, if it has begun."""
    plan = _plan(state)
    steps: list[board_protocol.PlanStep] = [
        {"key": key, "title": _(step.title), "minutes": step.minutes} for key, step in STEPS.items()
    ]
    if plan is None:
        return {"steps": steps, "now": None}
    return {
        "steps": steps,
        "now": {
            "place": _place(state, plan),
            "step": plan.step,
            "ask": _ask(state, plan),
            "next": _next_label(state, plan),
            "ends_round": state.is_playing,
            "may_go_back": _neighbour(plan, -1) is not None and not state.is_playing,
        },
    }


def _plan(state: RoomState) -> PlanPlace | None:
    """The room's place in the plan, or None if it has none or this release's plan lacks it."""
    plan = state.options.plan
    return plan if plan and (plan.step, plan.stop) in _STOPS else None


def _stop(plan: PlanPlace) -> Stop:
    return STEPS[plan.step].stops[plan.stop]


def _neighbour(plan: PlanPlace, by: int) -> tuple[str, int] | None:
    index = _STOPS.index((plan.step, plan.stop)) + by
    return _STOPS[index] if 0 <= index < len(_STOPS) else None


def _round_stage(state: RoomState, plan: PlanPlace) -> str:
    """Whether the stop's round is "ready", "playing" or "over". A free round may be on too."""
    if state.is_playing:
        return "playing"
    is_due = _stop(plan).kind == "round" and state.rounds == plan.rounds_before
    return "ready" if is_due else "over"


def _place(state: RoomState, plan: PlanPlace) -> str:
    """Text that changes whenever the main button comes to mean something else."""
    return f"{plan.step} {plan.stop} {state.rounds} {_round_stage(state, plan)}"


def _ask(state: RoomState, plan: PlanPlace) -> str:
    is_over = _stop(plan).kind == "round" and _round_stage(state, plan) == "over"
    return _("The round is over.") if is_over else _(_stop(plan).ask)


def _next_label(state: RoomState, plan: PlanPlace) -> str | None:
    """The words on the plan's main button, or None when nothing is left to do."""
    stage, following = _round_stage(state, plan), _neighbour(plan, 1)
    if stage != "over":
        return _("Start the round") if stage == "ready" else _("End the round")
    if following is None:
        return None
    step, stop = following
    if step != plan.step:
        return _("Next: {step}").format(step=_(STEPS[step].title))
    if STEPS[step].stops[stop].kind == "guess":
        return _("Ask for guesses")
    return _("Next slide") if _stop(plan).kind == "slide" else _("Show the slide")
