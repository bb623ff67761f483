// Takes out of the wasm what no browser can use, and orders the rest to compress well.

import binaryen from "binaryen";

/** The wasm imports nothing, so a panic can only trap: its message has nowhere to go. */
const PANICS =
  /^_R.*(4core9panicking|3std9panicking|(unwrap|expect)_failed|slice_(error|index)_fail)/;

const { Features } = binaryen;
const FEATURES =
  Features.SIMD128 |
  Features.BulkMemory |
  Features.BulkMemoryOpt |
  Features.NontrappingFPToInt |
  Features.SignExt |
  Features.MutableGlobals;

/** A `core::panic::Location`: the address and length of a path, then a line and a column. */
const LOCATION_BYTES = 16;
const SOURCE_PATH = /^[ -~]+\.rs\0$/;
const MAX_PATH_BYTES = 300;

/**
 * Zeroes the places that panics would have named. Nothing else reads them.
 *
 * @param {Buffer} wasm
 */
function blankPanicLocations(wasm) {
  const module = binaryen.readBinary(wasm);
  // binaryen's types lack this method.
  const constants = Reflect.get(module, "getDataSegmentInfo")(module.getDataSegment(".rodata"));
  const [base, before] = [constants.offset, Buffer.from(constants.data)];
  const after = wasm.subarray(wasm.indexOf(before));
  for (let at = 0; at + LOCATION_BYTES <= before.length; at += 4) {
    const [start, length] = [before.readUInt32LE(at) - base, before.readUInt32LE(at + 4)];
    if (start < 0 || length > MAX_PATH_BYTES) continue;
    if (SOURCE_PATH.test(before.toString("latin1", start, start + length + 1))) {
      after.fill(0, at, at + LOCATION_BYTES).fill(0, start, start + length);
    }
  }
  return wasm;
}

/** @param {Uint8Array} wasm With the names of its functions. */
export function shrink(wasm) {
  const module = binaryen.readBinary(blankPanicLocations(Buffer.from(wasm)));
  module.setFeatures(FEATURES);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const found = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.getFunctionInfo(found).name)) {
      Reflect.get(binaryen, "Function").setBody(found, module.unreachable());
    }
  }
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // Small functions that are alike compress better than one large one.
  binaryen.setOneCallerInlineMaxSize(0);
  module.optimize();
  module.runPasses(["reorder-functions-by-name", "strip-producers", "strip-target-features"]);
  if (!module.validate()) throw new Error("the shrunken wasm is not valid");
  return module.emitBinary();
}
