/** The questions that a class answers with a slider: the quiz, and the guess at a slide. */

import { laurels } from "../cards/pictures";
import { Alarm } from "../common/alarm";
import { _ } from "../common/text";
import type { Figure } from "../protocol";
import { chanceSlider, guessQuestion, type SliderWords } from "../table/actions/guess";
import { type Child, fill, h, set, write } from "../ui/dom";
import type { Part } from "../ui/part";
import { entrance } from "./messages";
import type { PhonePrediction, PhoneQuiz } from "./protocol";
import { chances, quizClaim } from "./quiz";
import type { Session } from "./session";

/** How often a slider that is being dragged is sent, which stays under the limit on frames. */
const SEND_MS = 200;

interface Asked {
  /** It differs for each question. */
  key: unknown;
  yours: Figure | null;
}

/** A slider whose every move counts as the guess. Its button is for one who does not move it. */
function guessBox(
  session: Session,
  send: (chance: number) => void,
  signal: AbortSignal,
  words?: SliderWords,
): Part<Asked> {
  const stored = h("p.muted.stored", { role: "status" });
  const sending = new Alarm(signal);
  let asked: Asked | null = null;
  let isLocked = false;
  let isTouched = false;
  let wasSeated = true;

  function sendSoon(): void {
    if (!sending.rekey(true)) return;
    sending.after(SEND_MS, () => {
      sending.rekey(null);
      send(slider.chance());
    });
  }
  function change(locks: boolean): void {
    isLocked = locks;
    isTouched = true;
    if (locks) send(slider.chance());
    else sendSoon();
    if (asked) draw(asked);
  }
  const slider = chanceSlider(
    () => change(true),
    () => change(false),
    words,
  );

  function draw(now: Asked): void {
    if (now.key !== asked?.key) {
      sending.rekey(null);
      isLocked = false;
      isTouched = false;
      slider.reset(now.yours?.value);
    }
    asked = now;
    const isStored = now.yours?.value === slider.chance();
    // A move that was made as the link broke may never have arrived.
    if (session.isSeated && !wasSeated && isTouched && !isStored) sendSoon();
    wasSeated = session.isSeated;
    set(slider.lock, { disabled: isLocked && isStored });
    write(slider.lock, isLocked && isStored ? _("Locked in") : _("Lock in"));
    const chance = now.yours?.text;
    write(stored, chance ? _("You said {chance}. You can still change it.", { chance }) : "");
  }
  return { el: h("div.stack.guess-box", {}, slider.el, slider.lock, stored), draw };
}

function scores({ title, rules, place, score }: PhoneQuiz): Child[] {
  return [
    laurels(),
    h("h1", {}, title),
    h("p.muted", {}, rules),
    h("p.standing", {}, place),
    h("p", {}, score),
  ];
}

export function phoneQuiz(session: Session, signal: AbortSignal): Part<PhoneQuiz> {
  let step = 0;
  const title = h("h1");
  const claim = quizClaim();
  const send = (chance: number): void => session.send({ type: "quiz_guess", step, chance });
  const box = guessBox(session, send, signal);
  const asking = h("div.stack", {}, h("strong", {}, guessQuestion()), box.el);
  const told = h("div.stack", { role: "status" });
  const claims = h("div.phone-quiz", {}, title, claim.el, h("div.answer", {}, asking, told));
  const ending = h("div.entrance.baize", { role: "status" });

  function draw(quiz: PhoneQuiz): void {
    const { stage, open, yours, score } = quiz;
    step = quiz.step;
    claims.hidden = stage === "scores";
    ending.hidden = !claims.hidden;
    fill(ending, [claims.hidden, quiz.place, score], () => (claims.hidden ? scores(quiz) : []));
    write(title, `${quiz.title} · ${quiz.rules}`);
    claim.draw(quiz);
    box.draw({ key: step, yours });
    asking.hidden = !open;
    const next =
      stage === "asking" ? _("This claim is closed to guesses.") : _("Look at the board.");
    fill(told, [step, open, score], () =>
      open || claims.hidden ? [] : [chances(quiz, yours), h("p.muted", {}, score ?? next)],
    );
  }
  return { el: h("div.quiz-page", {}, claims, ending), draw };
}

export function prediction(session: Session, signal: AbortSignal): Part<PhonePrediction> {
  let slide = "";
  const question = h("p.standing");
  const send = (chance: number): void => session.send({ type: "predict", slide, chance });
  const box = guessBox(session, send, signal, {
    label: _("Your guess, in percent"),
    figure: (percent) => _("{percent}%", { percent }),
  });

  function draw(asked: PhonePrediction): void {
    slide = asked.slide;
    write(question, asked.question);
    box.draw({ key: slide, yours: asked.yours });
  }
  return { el: entrance(h("h1", {}, _("Guess the result")), question, box.el), draw };
}
