// node assemble_site.mjs ROOT MODULE_FOLDER SITE: lays the web table out as the server serves it, beside its module.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [root, moduleFolder, site] = argv.slice(2);
const [web, local] = [join(site, "web"), join(site, "local")];
const copy = (from, to) => cpSync(from, to, { recursive: true });

for (const folder of [web, local]) rmSync(folder, { recursive: true, force: true });
copy(join(root, "clients/web"), web);
for (const game of readdirSync(join(root, "engine"))) {
  const drawing = join(root, "engine", game, "web");
  if (existsSync(drawing)) copy(drawing, join(web, game));
}
copy(moduleFolder, local);
rmSync(join(local, "package.json"));

const page = readFileSync(join(web, "index.html"), "utf8");
const script = 'src="web/main.js"';
if (!page.includes(script)) throw new Error(`clients/web/index.html has no ${script}`);
writeFileSync(join(site, "index.html"), page.replace(script, 'src="local/start.js"'));
rmSync(join(web, "index.html"));

const load = (name) => import(pathToFileURL(join(moduleFolder, name)).href);
const [{ champions }, { addChampion, answer }] = await Promise.all(["champions.js", "local_server.js"].map(load));
for (const game of Object.keys(champions)) await addChampion(game);
const { status, body } = await answer("v1/games");
if (status !== 200) throw new Error(body);
writeFileSync(join(local, "games.json"), body);
