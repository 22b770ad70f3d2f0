// Finds in node_modules what a page asks of a CDN.
import { dirname, join, resolve } from "node:path";
import { UsageError } from "../../../base/errors.js";
import { readText } from "../../../base/text.js";
import { isFile } from "../files.js";

export interface PackageRequest {
  name: string;
  /** As the address has it: exact, a range, a tag, or empty. */
  version: string;
  /** The path inside the package, or empty for its main file. */
  file: string;
  /** What `npm install` takes. */
  install: string;
}

export interface InstalledPackage {
  folder: string;
  manifest: Record<string, unknown> & { version: string };
}

/** Names at cdnjs and at Google's CDN that are not the npm package's in lower case. */
const CDN_NAMES: Record<string, string> = {
  "p5.js": "p5",
  "three.js": "three",
  "dat-gui": "dat.gui",
  "lodash.js": "lodash",
  "underscore.js": "underscore",
  "paper.js": "paper",
  "fabric.js": "fabric",
  "rough.js": "roughjs",
  "planck-js": "planck",
  d3js: "d3",
  threejs: "three",
  jqueryui: "jquery-ui",
};

const NPM_PATH = /^\/((?:@[\w.-]+\/)?\w[\w.-]*)(?:@([\w.^~-]+))?(?:\/(.*))?$/;

/** The package behind a CDN's address, if it is one. */
export function packageRequest({ hostname, pathname }: URL): PackageRequest | undefined {
  const request = (name: string, version = "", file = "", install = version ? `${name}@${version}` : name) => ({
    name,
    version,
    file: file.replace(/\/?\+esm$/, ""),
    install,
  });
  const npm = (path: string) => {
    const [, name, version, file] = NPM_PATH.exec(path.replaceAll("%5E", "^")) ?? [];
    return name ? request(name, version, file) : undefined;
  };
  if (["unpkg.com", "esm.sh", "esm.run", "cdn.skypack.dev"].includes(hostname)) return npm(pathname);
  if (hostname.endsWith(".jsdelivr.net")) {
    const [, owner, name, version, file] = /^\/gh\/([\w-]+)\/([\w.-]+)(?:@([\w.-]+))?\/(.*)$/.exec(pathname) ?? [];
    if (name)
      return request(
        name.toLowerCase(),
        version,
        file,
        `${name.toLowerCase()}@github:${owner}/${name}${version ? `#${version}` : ""}`,
      );
    return pathname.startsWith("/npm/") ? npm(pathname.slice(4)) : undefined;
  }
  if (hostname === "cdnjs.cloudflare.com" || hostname === "ajax.googleapis.com") {
    const [, name, version, file] = /^\/ajax\/libs\/(\w[\w.-]*)\/([\w.-]+)\/(.*)$/.exec(pathname) ?? [];
    // three.js numbers its releases r128 and so on.
    return name ? request(CDN_NAMES[name] ?? name.toLowerCase(), version.replace(/^r(\d+)$/, "0.$1"), file) : undefined;
  }
  const [, version] = (hostname === "code.jquery.com" && /^\/jquery-([\d.]*\d|latest)/.exec(pathname)) || [];
  return version ? request("jquery", version, "dist/jquery.min.js") : undefined;
}

/** Where Node would look for a package from `folder`, nearest first. */
export function moduleFolders(folder: string): string[] {
  const here = join(folder, "node_modules");
  return dirname(folder) === folder ? [here] : [here, ...moduleFolders(dirname(folder))];
}

export const majorOf = (version: string): string | undefined => /^[v^~]?(\d+)/.exec(version)?.[1];

/** The copies of a package that a page in `folder` can have. One named like `p5-v1` lets two versions live side by side. */
export function installedCopies({ name, version }: PackageRequest, folder: string): InstalledPackage[] {
  // npm installs where it is run, which need not be above the page.
  return [...moduleFolders(folder), ...moduleFolders(resolve("."))]
    .flatMap((modules) => [join(modules, name), join(modules, `${name}-v${majorOf(version)}`)])
    .filter((copy) => isFile(join(copy, "package.json")))
    .map((copy) => ({ folder: copy, manifest: JSON.parse(readText(join(copy, "package.json"))) }));
}

function findPackage(request: PackageRequest, folder: string): InstalledPackage | undefined {
  const major = majorOf(request.version);
  return installedCopies(request, folder).find(({ manifest }) => !major || majorOf(manifest.version) === major);
}

/** The same, or an error that gives the command to install it. `user` is the name of the file that needs it. */
export function needPackage(request: PackageRequest, folder: string, user: string): InstalledPackage {
  const found = findPackage(request, folder);
  if (found) return found;
  const { name, version, install } = request;
  const needs = `${user} needs ${name}${version && ` ${version}`}`;
  const [other] = installedCopies(request, folder);
  if (!other) throw new UsageError(`${needs}, which is not installed. Run: npm install ${install}`);
  throw new UsageError(
    `${needs}, but ${other.manifest.version} is installed. Run: npm install ${install}\n` +
      `Or, to keep both: npm install ${name}-v${majorOf(version)}@npm:${name}@${version}`,
  );
}

/** The file that a CDN would have served. cdnjs leaves out the folder, and jsDelivr makes up `.min` files. */
export function fileInPackage(
  { name, file }: PackageRequest,
  { folder, manifest }: InstalledPackage,
): string | undefined {
  const main = [manifest.jsdelivr, manifest.unpkg, manifest.browser, manifest.main, "index.js"];
  const asked = file || (name === "p5" ? "lib/p5.js" : (main.find((path) => typeof path === "string") as string));
  const plain = asked.replace(/\.min(\.\w+)$/, "$1");
  const minified = plain.replace(/(\.\w+)$/, ".min$1");
  // The plain p5 only adds checks of each call's arguments, which take most of its time.
  const spellings = name === "p5" ? [minified, plain] : [asked, plain, minified, `${asked}.js`];
  const places = ["", "dist", "build", "lib"].flatMap((inside) => spellings.map((path) => join(folder, inside, path)));
  return places.find(isFile);
}
