// Preloaded into a render by cores.ts. It writes what each task cost in CPU time to the file named by TASK_RECORD.
const childProcess = require("node:child_process");
const { readFileSync, writeFileSync } = require("node:fs");
const threads = require("node:worker_threads");

/** CPU seconds of a process or one of its threads, and of the children that it has waited for. */
function cpuOf(path) {
  const [user, system, childUser, childSystem] = readFileSync(`/proc/${path}/stat`, "utf8")
    .split(") ")[1]
    .split(" ")
    .slice(11, 15)
    .map(Number);
  return { own: (user + system) / 100, children: (childUser + childSystem) / 100 };
}

const mainThread = () => cpuOf(`self/task/${process.pid}`).own;
const record = { loads: [], tasks: [] };

function mark(name) {
  const { own, children } = cpuOf("self");
  record[name] = { seconds: performance.now() / 1000, cpu: own + children, mainThread: mainThread() };
}

/** Follows one worker. `read` gives its CPU time so far, in which `children` is ffmpeg's. */
function follow(read) {
  const worker = record.loads.push(0) - 1;
  let [task, before] = [undefined, { own: 0, children: 0 }];
  return {
    loaded() {
      before = read();
      record.loads[worker] = before.own;
    },
    sent({ name, input } = {}) {
      if (name !== "drawChunk" && name !== "serveSegment") return;
      if (!record.drawing) mark("drawing");
      if (worker === 0) before = read();
      task = { worker, name, ...(input.segment ?? input.chunk), segments: input.segments };
    },
    answered() {
      if (!task) return;
      const now = read();
      record.tasks.push({ ...task, draw: now.own - before.own, encode: now.children - before.children });
      [task, before] = [undefined, now];
      mark("joining");
    },
  };
}

if (threads.isMainThread && !process.send) {
  threads.Worker = class extends threads.Worker {
    #follower = follow(() => ({ ...cpuOf("self"), own: cpuOf("self").own - mainThread() }));

    constructor(...values) {
      super(...values);
      this.on("message", this.#follower.answered);
    }

    postMessage(request) {
      this.#follower.sent(request);
      super.postMessage(request);
    }
  };

  const { fork } = childProcess;
  childProcess.fork = (...values) => {
    const child = fork(...values);
    const [follower, send] = [follow(() => cpuOf(child.pid)), child.send.bind(child)];
    child.once("message", follower.loaded).on("message", ({ reply }) => reply && follower.answered());
    child.send = (command, done) => {
      follower.sent(command.request);
      return send(command, done);
    };
    return child;
  };

  process.on("exit", () => {
    mark("end");
    writeFileSync(process.env.TASK_RECORD, JSON.stringify(record));
  });
}
