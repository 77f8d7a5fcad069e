// The moves of Play that are open at any time, and Undo among them.

import { focusHome } from "dom.js";
import { wasTapped } from "keyboard.js";
import { canLeave } from "position.js";

const NO_EDIT = { changing: undefined, rescoring: undefined, draft: "", composing: null, fault: null, typed: "" };

/** Each is null where it cannot be done. */
export function moves({ tree, place, position, state, go, update }) {
  const isBegun = position.history.length > 0 || place.guess;
  const isEditing = state.typed || (state.changing ?? state.rescoring) !== undefined;
  const cancel = () => update(isEditing ? { ...NO_EDIT, wasTapped } : { refused: null });
  const canCancel = isEditing || state.refused;
  const undo = () => {
    const { refused, ...earlier } = place.past.at(-1) ?? stepBefore(place, position);
    go({ ...earlier, past: place.past.slice(0, -1) }, { refused, isUndone: true });
  };
  const edit = (changes) => {
    update({ ...NO_EDIT, ...changes });
    focusHome();
  };
  return {
    // What is half done is the last thing done, so it goes first.
    undo: canCancel ? cancel : isBegun || place.past.length ? undo : null,
    cancel: canCancel ? cancel : null,
    restart: isBegun ? () => go({ history: [], guess: null }) : null,
    change: canLeave(tree) ? (changing) => edit({ changing }) : null,
    rescore: (rescoring) => edit({ rescoring }),
    mend: (history, guess = null) => {
      go({ history, guess });
      focusHome();
    },
  };
}

/** A link tells only of its turns, so Undo goes back through those: a guess of one's own, or else a reply. */
function stepBefore(place, { history, previous }) {
  if (place.guess) return { guess: null };
  return { history: history.slice(0, -1), guess: previous.isOpen && ownGuess(previous, history.at(-1)[0]) };
}

/** The guess, unless it is the one that the page would play. */
export const ownGuess = (position, guess) => (guess === position.hint.guess ? null : guess);
