// The values that the engine gives. Later releases may add fields to any of them.
export {};
