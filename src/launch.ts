// Runs the command line's bundle, or on a thread the one that `workerData` names, and keeps V8's parse of it for the
// next run. That saves a twentieth of a short job. Node's own `enableCompileCache` does this only from Node 22.
import { accessSync, constants, readFileSync, writeFileSync } from "node:fs";
import { wrap } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";
import { workerData } from "node:worker_threads";
import { crc32 } from "node:zlib";

const filename = join(__dirname, `${workerData ?? "main"}.cjs`);
const source = readFileSync(filename);
const cacheFile = `${filename}.cache`;

/** V8 would run a cache that is damaged, or made from other code of this length, or by Node for another kind of CPU. */
const origin = crc32(`${process.arch} ${JSON.stringify([process.versions, process.config])}`, crc32(source));
const sealOf = (cache: Buffer): Buffer => Buffer.from(crc32(cache, origin).toString(16).padStart(8));

function readCache(): Buffer | undefined {
  try {
    const bytes = readFileSync(cacheFile);
    const cache = bytes.subarray(8);
    return sealOf(cache).equals(bytes.subarray(0, 8)) ? cache : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(script: Script): void {
  try {
    accessSync(__dirname, constants.W_OK);
    const cache = script.createCachedData();
    writeFileSync(cacheFile, Buffer.concat([sealOf(cache), cache]));
  } catch {
    // An installation that cannot be written to parses each time.
  }
}

const script = new Script(wrap(source.toString()), { filename, cachedData: readCache() });
script.runInThisContext()(exports, require, module, filename, __dirname);
if (script.cachedDataRejected !== false) writeCache(script);
