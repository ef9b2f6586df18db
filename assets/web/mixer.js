// The audio worklet. It runs the mixer of a second instance of the program: see src/audio/speakers/worklet.rs.

/**
 * @typedef {object} MixerExports
 * @property {WebAssembly.Memory} memory
 * @property {(rate: number) => void} mixer_open
 * @property {(packetBytes: number) => number} mixer_reserve
 * @property {() => void} mixer_receive
 * @property {() => number} mixer_mix
 */

/**
 * The program's imports reach the page, which a worklet cannot. The mixer calls none of them.
 * @param {WebAssembly.Module} program
 * @returns {WebAssembly.Imports}
 */
function refusingImports(program) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module, name } of WebAssembly.Module.imports(program)) {
    imports[module] ??= {};
    imports[module][name] = () => {
      throw new Error(`the mixer called ${name}`);
    };
  }
  return imports;
}

class Mixer extends AudioWorkletProcessor {
  /** @param {{ processorOptions: { program: WebAssembly.Module } }} options */
  constructor({ processorOptions: { program } }) {
    super();
    const instance = new WebAssembly.Instance(program, refusingImports(program));
    this.exports = /** @type {MixerExports} */ (instance.exports);
    this.exports.mixer_open(sampleRate);
    this.port.onmessage = (event) => this.receive(event.data);
  }

  /** @param {Uint8Array} packet */
  receive(packet) {
    const address = this.exports.mixer_reserve(packet.length) >>> 0;
    new Uint8Array(this.exports.memory.buffer).set(packet, address);
    this.exports.mixer_receive();
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   * @returns {boolean}
   */
  process(_inputs, [[left, right]]) {
    const address = this.exports.mixer_mix() >>> 0;
    const frames = new Float32Array(this.exports.memory.buffer, address, 2 * left.length);
    for (let at = 0; at < left.length; at++) {
      left[at] = frames[2 * at];
      right[at] = frames[2 * at + 1];
    }
    return true;
  }
}

registerProcessor("mixer", Mixer);
