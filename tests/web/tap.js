// An audio worklet that reports the loudest sample of each block that it is given.

registerProcessor(
  "tap",
  class extends AudioWorkletProcessor {
    process([[left = []]]) {
      this.port.postMessage(Math.max(0, ...left.map(Math.abs)));
      return true;
    }
  },
);
