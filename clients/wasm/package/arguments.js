// Checks what C could not: JavaScript would turn a value of the wrong kind into an address, or into another number.
import { PalestraError } from "./error.js";

function refuse(name, wanted, value) {
  const shown = typeof value === "object" && value !== null ? "an object" : `'${String(value).slice(0, 60)}'`;
  return new PalestraError("bad_argument", `'${name}' must be ${wanted}, not ${shown}`);
}

export function text(value, name) {
  if (typeof value !== "string" || value.includes("\0")) throw refuse(name, "text with no zero byte", value);
  return value;
}

export function seatNumber(value) {
  if (typeof value !== "number" || (value | 0) !== value) throw refuse("seat", "a whole number", value);
  return value;
}

/** One that is drawn has 53 bits, so that JavaScript reads it back exactly from a record. */
export function seedOrRandom(value) {
  if (value === undefined || value === null) return crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n;
  const whole = typeof value === "bigint" || Number.isSafeInteger(value);
  if (whole && value >= 0 && value < 2n ** 63n) return BigInt(value);
  throw refuse("seed", `a whole number from 0 to ${2n ** 63n - 1n}, and from 2^53 on a bigint`, value);
}

export function bytes(value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw refuse("bytes", "an ArrayBuffer or a view of one", value);
}

/** Refuses a key that is not `known`, if those are given. */
export function options(value, known) {
  if (typeof value !== "object" || value === null) throw refuse("options", "an object", value);
  const unknown = known && Object.keys(value).find((key) => !known.includes(key));
  if (unknown) throw new PalestraError("bad_argument", `'${unknown}' is not among the options: ${known.join(", ")}`);
  return value;
}

/** JSON would write these as null, which counts as absent. As text, they are refused by name. */
const nonFiniteAsText = (_key, value) => (typeof value === "number" && !Number.isFinite(value) ? `${value}` : value);

export function json(value, name) {
  if (typeof value === "bigint") return String(value);
  try {
    return JSON.stringify(value, nonFiniteAsText) ?? "null";
  } catch (cause) {
    const reason = /** @type {Error} */ (cause).message;
    throw new PalestraError("bad_json", `'${name}' cannot be written as JSON: ${reason}`, { cause });
  }
}

/** An object in JSON, whose members may be of type `bigint`. */
export function request(members) {
  const given = Object.entries(members).filter(([, value]) => value !== undefined);
  return `{${given.map(([key, value]) => `${JSON.stringify(key)}:${json(value, key)}`).join(",")}}`;
}
