// Measures every quantum on the audio thread, where a blocked page cannot hide a gap.

const worklet = /** @type {any} */ (globalThis);

class Tap extends worklet.AudioWorkletProcessor {
  /** @type {{ clockMs: number, power: number }[]} */
  quanta = [];

  constructor() {
    super();
    this.port.onmessage = () => this.port.postMessage(this.quanta.splice(0));
  }

  /** @param {Float32Array[][]} inputs */
  process(inputs) {
    const left = inputs[0]?.[0] ?? new Float32Array(1);
    const power = left.reduce((sum, sample) => sum + sample ** 2, 0) / left.length;
    this.quanta.push({ clockMs: Date.now(), power });
    return true;
  }
}

worklet.registerProcessor("tap", Tap);
