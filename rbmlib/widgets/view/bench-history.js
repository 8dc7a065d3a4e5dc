// Undo and redo, on a machine's { past, now, future }. All the changes of one gesture are a single step.

const MAX_STEPS = 200;

const stepped = (machine, now) => ({ ...machine, past: [...machine.past, machine.now].slice(-MAX_STEPS), now, future: [] });
const undone = ({ past, now, future, ...rest }) => ({ ...rest, past: past.slice(0, -1), now: past.at(-1), future: [...future, now] });
const redone = ({ past, now, future, ...rest }) => ({ ...rest, past: [...past, now], now: future.at(-1), future: future.slice(0, -1) });

const historyKey = ({ past, now, future }) => JSON.stringify([past, [now], future].map((states) => states.map(stateKey)));

// A gesture lasts while a key or a pointer is down: a held arrow key is one, and so is a drag.
function gestures() {
  let current = null;
  const listeners = Object.entries({
    keydown: (event) => event.repeat || (current = {}),
    pointerdown: () => (current = {}),
    // The click that takes her out of a field first enters what she typed, which is a step of its own.
    focusout: (event) => event.target.type === "text" && (current &&= {}),
    keyup: () => (current = null),
    // A slider under a finger may report once more as the finger lifts, so wait for that.
    pointerup() {
      const ending = current;
      setTimeout(() => current === ending && (current = null));
    },
  });
  for (const listener of listeners) addEventListener(...listener, true);
  return {
    current: () => current,
    stop: () => listeners.forEach((listener) => removeEventListener(...listener, true)),
  };
}
