// Measures every quantum on the audio thread, where a blocked page cannot hide a gap.

const worklet = /** @type {any} */ (globalThis);
const trueClock = Date.now;

/** @returns {never} */
function brokenClock() {
  throw new Error("the clock is broken");
}

class Tap extends worklet.AudioWorkletProcessor {
  /** @type {{ clockMs: number, power: number }[]} */
  quanta = [];

  constructor() {
    super();
    // All the processors of a context share one `Date`.
    this.port.onmessage = (/** @type {MessageEvent} */ { data }) => {
      if (data === "take") this.port.postMessage(this.quanta.splice(0));
      else if (data === "throw") Date.now = brokenClock;
      else Date.now = () => trueClock() + data;
    };
  }

  /** @param {Float32Array[][]} inputs */
  process(inputs) {
    const left = inputs[0]?.[0] ?? new Float32Array(1);
    const power = left.reduce((sum, sample) => sum + sample ** 2, 0) / left.length;
    this.quanta.push({ clockMs: trueClock(), power });
    return true;
  }
}

worklet.registerProcessor("tap", Tap);
