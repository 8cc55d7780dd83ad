// Starts a WebAssembly module, and passes text and bytes to its C functions.
import { PalestraError } from "./error.js";
import { readFile, unavailable } from "./files.js";

const encoder = new TextEncoder();

/** `create` is Emscripten's factory. The binary is read here, so that a failure is an ordinary rejection. */
export async function instantiate(create, url) {
  const bytes = await readFile(url);
  const compiled = await WebAssembly.compile(bytes).catch((cause) => Promise.reject(unavailable(url, cause)));
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports, receive) =>
      WebAssembly.instantiate(compiled, imports).then((instance) => receive(instance, compiled), reject);
    create({ instantiateWasm }).then(resolve, reject);
  });
}

export function allocate(module, size) {
  const address = size < 2 ** 31 ? module._malloc(size) : 0;
  if (address === 0) throw new PalestraError("failed", `the module has no room for ${size} more bytes`);
  return address;
}

/** Calls a C function. Text and bytes are copied in for the call, and followed by a zero. */
export function callWithCopies(module, name, args) {
  const addresses = [];
  const copied = (value) => {
    if (typeof value === "string") return copied(encoder.encode(value));
    if (!(value instanceof Uint8Array)) return value;
    const address = allocate(module, value.length + 1);
    addresses.push(address);
    module.HEAPU8.set(value, address); // only now, since a memory that grows has a new HEAPU8
    module.HEAPU8[address + value.length] = 0;
    return address;
  };
  try {
    return module[`_${name}`](...args.map(copied));
  } finally {
    for (const address of addresses) module._free(address);
  }
}
