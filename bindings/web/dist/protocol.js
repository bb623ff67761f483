// What passes between the page, the worklet and the wasm. Types only, as the worklet imports it.
export {};
