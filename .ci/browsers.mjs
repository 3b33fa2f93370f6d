// Checks the pages against MDN's compatibility data. `tsc` holds the JavaScript language itself to ES2023.
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import data from "@mdn/browser-compat-data/forLegacyNode";
import { parse, walk } from "css-tree";

const OLDEST = { safari: 16, safari_ios: 16, chrome: 110, chrome_android: 110, firefox: 121, firefox_android: 121 };
// A browser that lacks one of these has no use for it.
const OPTIONAL = new Set(["-webkit-tap-highlight-color", "text-size-adjust", "forced-color-adjust", "cursor"]);
// iOS has these from 16.4, and only on the Home Screen. `obstacle` in notifications.js looks for them first.
const PUSH = new Set([
  "Notification",
  "applicationServerKey",
  "getNotifications",
  "getSubscription",
  "pushManager",
  "requestPermission",
  "showNotification",
]);
const USES_PUSH = ["notifications.js", join("worker", "service-worker.js")];

const FOLDERS = ["site", "server", "app"].map((folder) => join("src/spadille", folder));
const { css, api, javascript } = data;

/** The browsers that lack a feature. A prefixed form counts if `has` finds it beside the plain one. */
function lacking(feature, has = () => false) {
  const works = (version) => (way) =>
    Number.parseFloat(String(way.version_added).replace("≤", "")) <= version &&
    !(Number.parseFloat(way.version_removed) <= version || way.flags || way.alternative_name) &&
    (!way.prefix || has(way.prefix));
  const support = feature?.__compat?.support;
  return Object.keys(OLDEST).filter((name) => support && ![support[name]].flat().some(works(OLDEST[name])));
}

/** Every entry in a tree of features, by name. */
function byName(tree, depth, found = new Map()) {
  for (const [key, feature] of Object.entries(tree)) {
    if (key === "__compat") continue;
    const name = key.replace(/_(static|event)$/, "");
    if (feature.__compat) found.set(name, [...(found.get(name) ?? []), feature]);
    if (depth > 1) byName(feature, depth - 1, found);
  }
  return found;
}

const functions = byName(css.types, 3);
const members = byName(api, 2, byName(javascript.builtins, 2));

/** A name may belong to several features. It passes if any of them does. */
const lackingAll = (features = [undefined]) =>
  features.map((one) => lacking(one)).sort((a, b) => a.length - b.length)[0];

function unitFeature(unit) {
  const family = { cq: "container_query_length_units", dv: "viewport_percentage_units_dynamic" }[unit.slice(0, 2)];
  return css.types.length[family ?? unit];
}

function usesInStyles(text) {
  const uses = [];
  walk(parse(text, { parseCustomProperty: true }), function ({ type, name, property, unit }) {
    if (OPTIONAL.has(property)) return walk.skip;
    if (type === "Declaration") {
      const has = (prefix) => this.block.children.some((other) => other.property === prefix + property);
      uses.push([property, lacking(css.properties[property], has)]);
    }
    if (type === "Identifier") uses.push([name, lacking(css.properties[this.declaration?.property]?.[name])]);
    if (type === "Function") uses.push([`${name}()`, lackingAll(functions.get(name))]);
    if (type === "Dimension") uses.push([unit, lacking(unitFeature(unit))]);
    if (type === "Atrule") uses.push([`@${name}`, lacking(css["at-rules"][name])]);
    if (type === "Feature") uses.push([name, lacking(css["at-rules"].media[name.replace(/^(min|max)-/, "")])]);
    if (type.startsWith("Pseudo")) uses.push([`:${name}`, lacking(css.selectors[name])]);
    if (type === "NestingSelector") uses.push(["&", lacking(css.selectors.nesting)]);
  });
  return uses;
}

/** Classes, members and calls, by name alone. A lower-case word, such as `hand`, is too often one of ours. */
function usesInScript(text) {
  const names = text.match(/(?<=[\w)\]?]\.|^\s*\.)\w+|\w+(?=\()|\b[A-Z]\w+(?=\.\w)/gm) ?? [];
  return names.filter((name) => /[A-Z]/.test(name)).map((name) => [name, lackingAll(members.get(name))]);
}

const files = FOLDERS.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
for (const file of files) {
  const find = { ".css": usesInStyles, ".js": usesInScript }[extname(file)];
  for (const [name, browsers] of new Map(find?.(readFileSync(file, "utf8")).filter((use) => use[1].length))) {
    if (USES_PUSH.some((one) => file.endsWith(one)) && PUSH.has(name)) continue;
    // The app uses a page's own worker where there is no shared one.
    if (file.endsWith("python.js") && name === "SharedWorker") continue;
    console.error(`${file}: ${name} is not in ${browsers.map((one) => `${one} ${OLDEST[one]}`).join(", ")}`);
    process.exitCode = 1;
  }
}
