// Runs the command line's bundle, or on a thread the one that `workerData` names, and keeps V8's parse of it for the
// next run. That saves a tenth of a short job. Node's own `enableCompileCache` does the same, but only from Node 22.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { wrap } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";
import { threadId, workerData } from "node:worker_threads";
import { crc32 } from "node:zlib";

const filename = join(__dirname, `${workerData ?? "main"}.cjs`);
const source = readFileSync(filename);
// V8 refuses a cache from another version of itself, but of the source it checks only the length.
const cache = `${filename}.${crc32(source)}.cache`;
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(wrap(source.toString()), { filename, cachedData });
script.runInThisContext()(exports, require, module, filename, __dirname);

if (script.cachedDataRejected !== false) {
  const draft = `${filename}.${process.pid}-${threadId}.cache`;
  try {
    writeFileSync(draft, script.createCachedData());
    renameSync(draft, cache);
  } catch {
    // An installation that cannot be written to parses each time.
  }
}
