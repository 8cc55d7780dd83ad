// What only JavaScript can get wrong. test_npm_package.py runs it in a project that has a copy of the package.
import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { deal, open, openPolicy, PalestraError } from "palestra";

const view = { rules: {}, seat: 1, mano: 0, scores: [3, 7], hand: ["6b", "5b", "2o"], moves: ["0:4c"] };
const championFile = (name) => `node_modules/palestra/champions/${name}.safetensors`;
const moves = (player, seeds) => seeds.map((seed) => player.act(view, { seed }).move);
const seeds = Array.from({ length: 60 }, (_, index) => index);
const failure = (code, message) => (error) => {
  assert.ok(error instanceof PalestraError, error.stack);
  assert.equal(error.code, code);
  assert.match(error.message, message);
  return true;
};

test("players that are never closed give their memory back when collected", async (context) => {
  const instantiate = context.mock.method(WebAssembly, "instantiate"); // this is the first test to load the module
  await open("truco");
  const { memory } = (await instantiate.mock.calls[0].result).exports;
  const sizes = [];
  for (let round = 0; round < 4; ++round) {
    await Promise.all(seeds.map(() => open("truco")));
    sizes.push(memory.buffer.byteLength);
    globalThis.gc();
    await setTimeout(10);
  }
  assert.ok(sizes[3] < 2 * sizes[0], `${sizes}`);
});

test("a champion that cannot be read, or is damaged, is loaded by the next call", async () => {
  const file = championFile("mus");
  const whole = readFileSync(file);
  renameSync(file, "aside");
  await assert.rejects(open("mus"), failure("unavailable", /mus\.safetensors/));
  await open("mus", "medio");
  writeFileSync(file, whole.subarray(0, 1000));
  await assert.rejects(open("mus"), failure("bad_policy", /./));
  renameSync("aside", file);
  await open("mus");
});

test("with rules, only their champion is read", async () => {
  renameSync(championFile("clash_ladder"), "aside");
  await open("clash", "champion", { rules: {} });
  await assert.rejects(open("clash", "champion", { rules: { rule_set: "ladder" } }), failure("unavailable", /ladder/));
  renameSync("aside", championFile("clash_ladder"));
});

test("a seed may be a number or a bigint, and all its bits count", async () => {
  const player = await open("truco", "random");
  assert.deepEqual(moves(player, seeds), moves(player, seeds.map(BigInt)));
  assert.notDeepEqual(moves(player, seeds), moves(player, seeds.map((seed) => seed + 2 ** 32)));
  assert.ok(new Set(moves(player, seeds.map((seed) => BigInt(seed) + 2n ** 62n))).size > 2);
  assert.ok(new Set(moves(player, seeds.map(() => undefined))).size > 2);
  for (const seed of [-1, 0.5, Number.NaN, 2n ** 63n, "7"]) {
    assert.throws(() => player.act(view, { seed }), failure("bad_argument", /'seed' must be a whole number/));
    assert.throws(() => player.explain(view, { seed }), failure("bad_argument", /'seed' must be a whole number/));
    await assert.rejects(deal("truco", { seed }), failure("bad_argument", /'seed' must be a whole number/));
  }
  assert.notEqual((await deal("truco")).record(), (await deal("truco")).record());
});

test("values of the wrong kind never reach C", async () => {
  const [player, match] = [await open("truco"), await deal("truco", { seed: 1 })];
  await assert.rejects(open(1024), failure("bad_argument", /'game' must be text/));
  await assert.rejects(open("truco\0x"), failure("bad_argument", /zero byte/));
  await assert.rejects(openPolicy("policy.safetensors"), failure("bad_argument", /'bytes'/));
  await assert.rejects(deal("truco", { target: 15 }), failure("bad_argument", /'target' is not among the options/));
  assert.throws(() => player.act(view, 7), failure("bad_argument", /'options' must be an object/));
  for (const seat of ["0", 0.5, 2 ** 32, undefined, 2]) assert.throws(() => match.view(seat), failure("bad_argument", /seat/));
  const cyclic = { ...view };
  cyclic.rules = cyclic;
  assert.throws(() => player.act(cyclic), failure("bad_json", /'view'/));
});

test("neither many errors nor a growing memory harm a player", async () => {
  const player = await open("truco");
  const before = moves(player, seeds);
  const nested = JSON.parse(`${"[".repeat(500)}${"]".repeat(500)}`);
  assert.throws(() => player.act({ ...view, moves: nested }), failure("bad_json", /nested more than 16 deep/));
  assert.throws(() => player.act({ ...view, hand: "ñ".repeat(2 ** 20) }), failure("bad_argument", /larger than/));
  for (let count = 0; count < 20_000; ++count) assert.throws(() => player.act({ ...view, hand: ["9z"] }), PalestraError);
  await assert.rejects(openPolicy(new Uint8Array(100 << 20)), failure("bad_policy", /./));
  assert.deepEqual(moves(player, seeds), before);
});

test("bytes may be any view of a buffer", async () => {
  const file = readFileSync(championFile("truco"));
  const padded = new Uint8Array(file.length + 6);
  padded.set(file, 3);
  const expected = moves(await open("truco", "champion:easy:bold"), seeds);
  for (const bytes of [file, padded.slice(3, -3).buffer, new DataView(padded.buffer, 3, file.length)]) {
    assert.deepEqual(moves(await openPolicy(bytes, { level: "easy", style: "bold" }), seeds), expected);
  }
});

test("an illegal move changes nothing", async () => {
  const match = await deal("truco", { seed: 1 });
  const [seat] = match.status().due;
  const before = match.show(seat);
  assert.throws(() => match.play(seat, "quiero"), failure("illegal_move", /./));
  assert.throws(() => match.play(1 - seat, "truco"), failure("illegal_move", /not the turn/));
  assert.deepEqual(match.show(seat), before);
});

test("what is closed says so, and may be closed again", async () => {
  const [player, other, match] = [await open("truco"), await open("truco"), await deal("truco")];
  for (const each of [player, match, player, match]) each.close();
  assert.throws(() => player.act(view), failure("bad_argument", /the player is closed/));
  assert.throws(() => match.status(), failure("bad_argument", /the match is closed/));
  other.act(view);
});

test("a worker plays as the main thread does", async () => {
  const code = `import { parentPort, workerData } from "node:worker_threads";
    import { open } from "palestra";
    parentPort.postMessage((await open("truco")).act(workerData, { seed: 7 }));`;
  writeFileSync("worker.mjs", code);
  const worker = new Worker("./worker.mjs", { workerData: view });
  const answer = await new Promise((resolve, reject) => worker.on("message", resolve).on("error", reject));
  assert.deepEqual(answer, (await open("truco")).act(view, { seed: 7 }));
});
