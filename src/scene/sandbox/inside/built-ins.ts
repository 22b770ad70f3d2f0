/**
 * Compiles WebAssembly at once behind the asynchronous calls: V8's own settle whenever its threads are done.
 * Returns a set that collects the memory of each instance.
 */
export function fixWebAssembly(): Set<WebAssembly.Memory> {
  const { Module, Memory } = WebAssembly;
  const memories = new Set<WebAssembly.Memory>();
  const Instance = new Proxy(WebAssembly.Instance, {
    construct(target, [module, imports = {}]: [WebAssembly.Module, WebAssembly.Imports]) {
      const instance = new target(module, imports);
      const imported = Module.imports(module).map(({ module, name }) => imports[module][name]);
      for (const part of [...imported, ...Object.values(instance.exports)])
        if (part instanceof Memory) memories.add(part);
      return instance;
    },
  });
  const compile = async (bytes: BufferSource) => new Module(bytes);
  const instantiate = async (source: BufferSource | WebAssembly.Module, imports?: WebAssembly.Imports) => {
    if (source instanceof Module) return new Instance(source, imports);
    const module = new Module(source as BufferSource);
    return { module, instance: new Instance(module, imports) };
  };
  const bytesOf = async (response: Response | Promise<Response>) => (await response).arrayBuffer();
  Object.assign(WebAssembly, {
    Instance,
    compile,
    instantiate,
    compileStreaming: async (response: Response) => compile(await bytesOf(response)),
    instantiateStreaming: async (response: Response, imports?: WebAssembly.Imports) =>
      instantiate(await bytesOf(response), imports),
  });
  return memories;
}

/** When garbage is collected differs from run to run, so code is never told of it. */
export function hideGarbageCollection(): void {
  Object.assign(globalThis, {
    WeakRef: class {
      constructor(readonly target: object) {}
      deref(): object {
        return this.target;
      }
    },
    FinalizationRegistry: class {
      register(): void {}
      unregister(): boolean {
        return false;
      }
    },
  });
}

const SHARED_CLASSES = [
  ...["Object", "Function", "Array", "Map", "Set", "Error", "TypeError", "RangeError", "ArrayBuffer", "DataView"],
  ...["Int8", "Uint8", "Uint8Clamped", "Int16", "Uint16", "Int32", "Uint32", "Float32", "Float64"].map(
    (kind) => `${kind}Array`,
  ),
];

/** The kit, the canvas and Node make their values in the outer realm. This lets `instanceof` know them in here. */
export function recogniseOuterValues(outer: object): void {
  const isInstance = Function.prototype[Symbol.hasInstance];
  for (const name of SHARED_CLASSES) {
    const [ours, theirs] = [Reflect.get(globalThis, name), Reflect.get(outer, name)];
    Object.defineProperty(ours, Symbol.hasInstance, {
      configurable: true,
      writable: true,
      value(value: unknown) {
        return isInstance.call(this, value) || (this === ours && isInstance.call(theirs, value));
      },
    });
  }
}
