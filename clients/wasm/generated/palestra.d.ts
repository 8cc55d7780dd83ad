// What Emscripten's palestra.js holds, for tsc.
export default function createModule(options: object): Promise<object>;
