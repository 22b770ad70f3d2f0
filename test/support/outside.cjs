// Preloaded into the CLI by tests whose scenes have to wait for the test, or to tell it something. A scene cannot reach
// files or the process by itself, so this gives each global scope an `outside`.
const fs = require("node:fs");
const vm = require("node:vm");

const { createContext } = vm;
const sleeper = new Int32Array(new SharedArrayBuffer(4));

const outside = {
  exists: (path) => fs.existsSync(path),
  write: (path, text = "") => fs.writeFileSync(path, text),
  append: (path, text) => fs.appendFileSync(path, text),
  env: (name) => process.env[name],
  sleep: (ms) => void Atomics.wait(sleeper, 0, 0, ms),
  pid: process.pid,
  ppid: process.ppid,
};

vm.createContext = (...values) => Object.defineProperty(createContext(...values), "outside", { value: outside });
